#pragma once

#include <sinew/core/bodies.hpp>

#include <optional>
#include <span>

/// @file
/// The host's world, as a character's rig feels it. Everything here is in world space. An instance with a `HostSpace`
/// takes it in those conventions: read the host's unit for metres, and its up for +Y, along which capsules lie.

namespace sinew {

/// A shape of the host's that pushes bodies and springs, and isn't pushed back.
struct WorldCollider {
    Shape shape = Shape::sphere;
    glm::vec3 size{0.1F};  ///< As for a `RigidBody`.
    glm::dvec3 position{0.0};
    glm::quat rotation = no_rotation;
};

/// A point of the ground, with the way that is up there.
struct GroundPoint {
    glm::dvec3 position{0.0};
    glm::vec3 normal{0.0F, 1.0F, 0.0F};
};

/// The host's ground, on which feet are placed. Characters that share one may call it at the same time.
class SINEW_API Terrain {
public:
    virtual ~Terrain() = default;

    /// The first ground straight below `from`, within `depth` metres.
    [[nodiscard]] virtual std::optional<GroundPoint> find_ground(const glm::dvec3& from,
                                                                 double depth) const noexcept = 0;
};

/// Any number of characters may share one, and the host may change it between their frames.
struct Surroundings {
    /// Metres a second squared. Absent: as each rig says. A spring's own pull is turned and scaled as this
    /// is from 9.8 downwards.
    std::optional<glm::vec3> gravity{};
    glm::vec3 wind{0.0F};  ///< The air's velocity, in metres a second.
    /// A plane that bodies and springs stay above. It ignores those that lie below the character's feet at rest.
    std::optional<GroundPoint> ground{};
    std::span<const WorldCollider> colliders{};
    const Terrain* terrain = nullptr;  ///< For `Rig::foot_placement`. Null: feet stay as they are animated.
};

}  // namespace sinew
