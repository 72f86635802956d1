#pragma once

#include <sinew/core/index.hpp>
#include <sinew/core/transform.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sinew {

/// A shape on a bone that keeps the tails of springs out. Its places are in the bone's frame.
struct Collider {
    enum class Kind : std::uint8_t {
        sphere,   ///< About `position`.
        capsule,  ///< From `position` to `end`.
        plane,    ///< Through `position`. Tails stay on the side of `normal`.
    };

    std::string name{};
    BoneIndex bone{};  ///< None: fixed in model space.
    Kind kind = Kind::sphere;
    glm::vec3 position{0.0F};
    glm::vec3 end{0.0F};
    glm::vec3 normal{0.0F, 0.0F, 1.0F};  ///< The builder normalises it.
    float radius = 0.0F;                 ///< Metres in model space, whatever the bone's scale.
    bool inside = false;                 ///< A sphere or capsule keeps tails in, not out.
};

/// A bone that swings. Each step moves its tail by the last step's motion times `1 - drag`, and by
/// the step's length times its two pulls, then turns the bone to point at it.
struct SpringJoint {
    BoneIndex bone{};
    glm::vec3 tail{0.0F};     ///< The point that swings, in the bone's frame. At the origin, nothing does.
    float stiffness = 1.0F;   ///< The pull along the bone's animated direction, in metres a second.
    glm::vec3 gravity{0.0F};  ///< The other pull, in metres a second along the world's axes.
    float drag = 0.5F;        ///< 0 to 1.
    float radius = 0.0F;      ///< Of the tail, against colliders, in metres.
};

/// Bones that swing without a physics engine, such as a lock of hair.
struct Spring {
    std::string name{};
    std::vector<SpringJoint> joints{};  ///< In any order. A bone is a joint of at most one spring.
    std::vector<ColliderIndex> colliders{};
    BoneIndex center{};  ///< If any, this bone's motion carries the tails along without swinging them.
};

}  // namespace sinew
