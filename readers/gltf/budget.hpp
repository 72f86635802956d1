#pragma once

#include "readers/io/budget.hpp"
#include "readers/json/json.hpp"

namespace sinew::detail::gltf {

/// Accessors can be shared or have no data at all, and meshes can be instanced, so all is claimed here
/// before any is decoded.
class Budget : public detail::Budget {
public:
    using detail::Budget::Budget;

    void claim_bytes(std::uint64_t bytes, json::Value place) {
        claim(bytes, [&] { return place.path(); });
    }

    void claim_vertices(std::uint64_t vertices, json::Value place) {
        vertices_ += vertices;
        if (vertices_ > limits().max_vertices) {
            check_limit(vertices_, limits().max_vertices, "vertices", "max_vertices", place.path());
        }
    }

private:
    std::uint64_t vertices_ = 0;
};

}  // namespace sinew::detail::gltf
