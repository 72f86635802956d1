#include <sinew/runtime/stage/world.hpp>

#include "runtime/stage/ground.hpp"

namespace sinew {

std::optional<GroundPoint> World::find_ground(const glm::dvec3& from, double depth) const noexcept {
    const double ground = ground_height(from.x, from.z);
    const bool is_near = ground >= from.y - depth;
    const double reach = is_near ? from.y - ground : depth;
    if (const std::optional<WorldHit> hit =
            reach > 0.0 ? detail::cast_landmarks(*this, {from, -detail::world_up * reach}) : std::nullopt) {
        return GroundPoint{from - detail::world_up * (reach * hit->share), glm::vec3{hit->normal}};
    }
    if (is_near) {
        return GroundPoint{{from.x, ground, from.z}, glm::vec3{detail::ground_normal(*this, from.x, from.z)}};
    }
    return std::nullopt;
}

}  // namespace sinew
