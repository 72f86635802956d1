#pragma once

#include <sinew/core/bodies.hpp>
#include <sinew/core/gaze.hpp>
#include <sinew/core/ik.hpp>
#include <sinew/core/index.hpp>
#include <sinew/core/springs.hpp>
#include <sinew/core/transform.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sinew {

enum class InheritSpace : std::uint8_t {
    local,  ///< How far the source has moved from its rest, relative to its parent.
    model,  ///< How far it has moved in model space, with all that its ancestors give it.
};

/// A bone takes a share of another's motion, on top of its own. It sees the source's keys, morphs
/// and inheritance of this frame wherever the source stands, and the IK solved before its turn.
/// A bone has at most one.
struct Inheritance {
    BoneIndex bone{};
    BoneIndex source{};
    float rotation = 0.0F;     ///< The share. It may be negative or above 1.
    float translation = 0.0F;  ///< Likewise.
    InheritSpace space = InheritSpace::local;
    Turn turn{};
};

/// A bone turns from its rest about one axis only. A bone has at most one.
struct FixedAxis {
    enum class Mode : std::uint8_t {
        /// Keys, morphs, inheritance and IK all lose what is not about the axis.
        project,
        /// A posed rotation keeps its angle and takes this axis. The rig may still turn it freely.
        redirect_keys,
    };

    BoneIndex bone{};
    glm::vec3 axis{1.0F, 0.0F, 0.0F};  ///< In the bone's own frame. The builder normalises it.
    Mode mode = Mode::project;
};

/// Sets a bone's rotation from another bone, in place of its own: `weight` of the way from its rest to
/// the result. A bone has at most one, and they may not loop. Within a turn, sources are solved first.
struct Constraint {
    enum class Kind : std::uint8_t {
        copy,  ///< It turns from its rest about its own axes as the source does about the source's.
        roll,  ///< It takes only the part of the source's turn that is about its `axis`.
        aim,   ///< The least turn from its rest that points its `axis` at the source.
    };

    BoneIndex bone{};
    BoneIndex source{};
    Kind kind = Kind::copy;
    glm::vec3 axis{1.0F, 0.0F, 0.0F};  ///< In the bone's own frame. The builder normalises it.
    float weight = 1.0F;               ///< 0 to 1.
    Turn turn{};
};

/// Holds a bone's place at a point of another bone, as a foot that is not its shin's child needs. It keeps
/// its own rotation.
struct Pin {
    BoneIndex bone{};
    BoneIndex source{};                ///< Not the bone or a descendant of it.
    std::optional<glm::vec3> point{};  ///< In the source's frame. Absent: where the bone is in the bind pose.
    float weight = 1.0F;               ///< 0 to 1.
    Turn turn{};
};

/// A named frame that rides a bone, such as a grip or a muzzle. It moves as a vertex bound to that bone alone does.
struct Anchor {
    enum class Space : std::uint8_t {
        bone,
        mesh,  ///< Where the vertices are before skinning, so the bone's first inverse bind applies.
    };

    std::string name{};
    BoneIndex bone{};  ///< None: fixed in model space.
    Transform offset{};
    Space space = Space::bone;  ///< Of the offset.
};

/// A named volume on a bone, for rays and overlaps. It is scaled with the bone.
struct HitShape {
    std::string name{};
    BoneIndex bone{};  ///< None: fixed in model space.
    Shape shape = Shape::sphere;
    glm::vec3 size{0.1F};
    RigidTransform offset{};  ///< In the bone's frame, as is the size.
};

/// How a skeleton moves beyond its keys. Plain data that any model can be given.
struct Rig {
    std::vector<Inheritance> inheritances{};
    std::vector<FixedAxis> fixed_axes{};
    std::vector<IkChain> ik_chains{};
    std::vector<RigidBody> bodies{};
    std::vector<Joint> joints{};
    PhysicsSettings physics{};
    std::vector<Anchor> anchors{};
    std::vector<Constraint> constraints{};
    std::vector<Spring> springs{};
    std::vector<Collider> colliders{};
    std::optional<Gaze> gaze{};
    std::vector<Closure> closures{};
    std::vector<Pin> pins{};
    std::optional<FootPlacement> foot_placement{};
    std::vector<HitShape> hit_shapes{};
};

}  // namespace sinew
