#pragma once

#include "tests/support/expect.hpp"

#include <sinew/runtime/stage/mesh_world.hpp>

#include <array>
#include <vector>

namespace sinew::test {

inline void add_block(MeshWorld& world, const glm::vec3& low, const glm::vec3& high, const Placement& placement = {}) {
    std::vector<glm::vec3> corners(8);
    for (unsigned corner = 0; corner < 8; ++corner) {
        corners[corner] = {(corner & 1U) != 0 ? high.x : low.x, (corner & 2U) != 0 ? high.y : low.y,
                           (corner & 4U) != 0 ? high.z : low.z};
    }
    const std::array<VertexIndex, 36> indices{0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                              2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    must(world.add(corners, indices, placement));
}

}  // namespace sinew::test
