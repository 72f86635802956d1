#pragma once

#include "readers/blockbench/cube.hpp"
#include "readers/blockbench/values.hpp"

#include <map>

namespace sinew::detail::blockbench::java {

/// The side of a block, and what UVs span whatever the image's size.
inline constexpr float block_size = 16.0F;

struct Element {
    std::string name{};
    Cube cube{};                             ///< Its faces have no texture yet.
    std::array<std::string, 6> variables{};  ///< Each face's texture variable, without its `#`.
};

/// For each texture variable, a location, or `#` and another variable.
using Variables = std::map<std::string, std::string, std::less<>>;

/// What one model says, or what it and its parents say together. Empty members are inherited.
struct ModelFile {
    std::string parent{};
    Variables variables{};
    std::vector<Element> elements{};
    bool is_sprite = false;  ///< In place of elements, it is the images of `layer0` and up, made solid.
    std::string render_type{};
    std::string credit{};
};

/// The part of the image that lies where the face does, seen from outside the block.
[[nodiscard]] glm::vec4 default_uv(const Cube& cube, std::size_t face);

[[nodiscard]] ModelFile read_model_file(json::Value root, Budget& budget);

}  // namespace sinew::detail::blockbench::java
