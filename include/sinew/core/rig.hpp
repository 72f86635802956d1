#pragma once

#include <sinew/core/bodies.hpp>
#include <sinew/core/gaze.hpp>
#include <sinew/core/index.hpp>
#include <sinew/core/springs.hpp>
#include <sinew/core/transform.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sinew {

/// When a rule is solved. Rules run by `after_physics`, then by layer, then by the index of their
/// bone, which for an IK chain is its goal.
struct Turn {
    std::int32_t layer = 0;
    bool after_physics = false;
};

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

/// Euler angles from a bone's rest, about its own axes. The builder sorts each pair.
struct AngleLimits {
    glm::vec3 min{0.0F};
    glm::vec3 max{0.0F};
};

struct IkLink {
    BoneIndex bone{};
    std::optional<AngleLimits> limits{};
    float max_step = 3.14159265F;  ///< The most it turns in one iteration.
};

inline constexpr std::uint32_t max_ik_iterations = 256;

enum class IkSolver : std::uint8_t {
    /// Cyclic coordinate descent, for any number of links.
    ccd,
    /// The exact answer for two links, such as a shin and a thigh. It keeps the plane that they bend in,
    /// unless there is a pole, and ignores limits, steps and iterations.
    two_bone,
};

/// Turns the links until the effector is at the goal. The pose has a weight for each chain, which
/// switches it.
struct IkChain {
    std::string name{};  ///< What a clip's switch names.
    BoneIndex goal{};
    BoneIndex effector{};
    std::vector<IkLink> links{};    ///< Ancestors of the effector, usually the nearest first.
    std::uint32_t iterations = 40;  ///< At most `max_ik_iterations`.
    float tolerance = 1e-5F;        ///< The gap at which it stops, in metres.
    bool enabled = true;            ///< Where no clip or host says otherwise.
    Turn turn{};
    IkSolver solver = IkSolver::ccd;
    BoneIndex pole{};                      ///< For two bones, if any: their joint bends towards it.
    bool starts_from_rest = false;         ///< The links' own rotations are discarded first.
    bool keeps_effector_rotation = false;  ///< The effector keeps the model-space rotation that it had.
};

/// A named frame that rides a bone, such as a grip or a muzzle.
struct Anchor {
    std::string name{};
    BoneIndex bone{};    ///< None: fixed in model space.
    Transform offset{};  ///< In the bone's frame.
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
};

}  // namespace sinew
