#pragma once

#include <sinew/runtime/surroundings.hpp>

#include <optional>

namespace sinew {

/// A sphere or an upright capsule on its way through the world.
struct Sweep {
    glm::dvec3 from{0.0};    ///< Of its centre.
    glm::dvec3 motion{0.0};  ///< Where it goes, from there.
    double radius = 0.0;     ///< 0: a ray.
    double half_axis = 0.0;  ///< From a capsule's centre to that of either cap. 0: a sphere.
};

/// Where a sweep first touches something.
struct WorldHit {
    double share = 0.0;                ///< Of the motion that is free, 0 to 1.
    glm::dvec3 normal{0.0, 1.0, 0.0};  ///< Of unit length: the way in which the contact pushes the shape.
};

/// The host's world, with +Y up: landmarks, ground and water. It is also a `Terrain`, so feet can be planted on it.
/// Characters that share one may call it at the same time.
class SINEW_API World : public Terrain {
public:
    /// The first landmark in the way, from either side of its faces. A shape that already touches one is stopped by
    /// it only if it moves further in. A hit whose share or normal is out of range counts as none.
    [[nodiscard]] virtual std::optional<WorldHit> cast(const Sweep& sweep) const noexcept = 0;

    /// All beneath it is solid. Minus infinity where there is no ground.
    [[nodiscard]] virtual double ground_height(double x, double z) const noexcept = 0;

    /// The height of the water's surface, if there is any.
    [[nodiscard]] virtual std::optional<double> water_level() const noexcept { return std::nullopt; }

    /// The higher of the ground and the first landmark beneath.
    [[nodiscard]] std::optional<GroundPoint> find_ground(const glm::dvec3& from, double depth) const noexcept override;
};

}  // namespace sinew
