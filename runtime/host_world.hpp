#pragma once

#include <sinew/core/conventions.hpp>
#include <sinew/runtime/frame_data.hpp>
#include <sinew/runtime/surroundings.hpp>

#include <memory_resource>
#include <vector>

// The host's world, brought into Sinew's space. Everything behind `RigSolver` knows only that.

namespace sinew::detail {

[[nodiscard]] inline Placement to_host(const HostSpace& space, const Placement& placement) noexcept {
    return {space.place_to_host(placement.position), space.rotation_to_host(placement.rotation), placement.scale};
}

[[nodiscard]] inline Placement from_host(const HostSpace& space, const Placement& placement) noexcept {
    return {space.place_from_host(placement.position), space.rotation_from_host(placement.rotation), placement.scale};
}

[[nodiscard]] WorldCollider from_host(const HostSpace& space, const WorldCollider& collider) noexcept;

/// A copy of the host's surroundings in Sinew's space.
class ConvertedSurroundings final : Terrain {
public:
    ConvertedSurroundings(const HostSpace& space, std::pmr::memory_resource* memory) noexcept
        : space_(space), colliders_(memory) {}

    /// The result lasts until the next call. It allocates only for a longer list of colliders than before.
    [[nodiscard]] const Surroundings& convert(const Surroundings& given) noexcept;

private:
    [[nodiscard]] std::optional<GroundPoint> find_ground(const glm::dvec3& from, double depth) const noexcept override;

    HostSpace space_;
    const Terrain* terrain_ = nullptr;
    std::pmr::vector<WorldCollider> colliders_;
    Surroundings converted_;
};

}  // namespace sinew::detail
