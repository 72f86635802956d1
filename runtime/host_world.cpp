#include "runtime/host_world.hpp"

#include "runtime/memory.hpp"

#include <glm/common.hpp>

namespace sinew::detail {
namespace {

glm::vec3 vector_from_host(const HostSpace& space, const glm::vec3& vector) noexcept {
    return space.place_from_host(glm::dvec3{vector});
}

std::optional<GroundPoint> from_host(const HostSpace& space, const std::optional<GroundPoint>& ground) noexcept {
    if (!ground) {
        return std::nullopt;
    }
    return GroundPoint{space.place_from_host(ground->position), space.direction_from_host(ground->normal)};
}

}  // namespace

WorldCollider from_host(const HostSpace& space, const WorldCollider& collider) noexcept {
    // Only a box's sizes lie along axes.
    const glm::vec3 size = collider.shape == Shape::box ? space.direction_from_host(collider.size) : collider.size;
    return {collider.shape, glm::abs(size) / static_cast<float>(space.conventions().units_per_metre),
            space.place_from_host(collider.position), space.rotation_from_host(collider.rotation)};
}

const Surroundings& ConvertedSurroundings::convert(const Surroundings& given) noexcept {
    colliders_.clear();
    for (const WorldCollider& collider : given.colliders) {
        try_insert(colliders_, colliders_.end(), from_host(space_, collider));
    }
    terrain_ = given.terrain;
    converted_.gravity = given.gravity ? std::optional{vector_from_host(space_, *given.gravity)} : std::nullopt;
    converted_.wind = vector_from_host(space_, given.wind);
    converted_.ground = from_host(space_, given.ground);
    converted_.colliders = colliders_;
    converted_.terrain = terrain_ != nullptr ? this : nullptr;
    return converted_;
}

std::optional<GroundPoint> ConvertedSurroundings::find_ground(const glm::dvec3& from, double depth) const noexcept {
    return from_host(space_,
                     terrain_->find_ground(space_.place_to_host(from), depth * space_.conventions().units_per_metre));
}

}  // namespace sinew::detail
