#pragma once

#include "readers/blockbench/flipbooks.hpp"

namespace sinew::detail::blockbench::java {

/// How an image is cut into frames, and how they play.
struct Animation {
    glm::uvec2 grid{1U};                  ///< Frames across and down.
    std::vector<MaterialFrame> frames{};  ///< In the order of playing. None: the image is still.
    std::vector<ShownFrame> order{};      ///< Each of those, with its time.
};

/// Reads the `.mcmeta` file of an image of that many pixels.
[[nodiscard]] Animation read_mcmeta(json::Value root, const glm::uvec2& pixels, Budget& budget);

}  // namespace sinew::detail::blockbench::java
