#pragma once

#include <sinew/core/index.hpp>
#include <sinew/core/transform.hpp>
#include <sinew/core/turn.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sinew {

/// Euler angles in radians from a bone's rest, about its own axes. The builder sorts each pair.
struct AngleLimits {
    glm::vec3 min{0.0F};
    glm::vec3 max{0.0F};
};

/// A bone that a chain or a closure may turn.
struct IkLink {
    BoneIndex bone{};
    std::optional<AngleLimits> limits{};
    float max_step = 3.14159265F;  ///< The most it turns in one iteration, in radians.
};

inline constexpr std::uint32_t max_ik_iterations = 256;

enum class IkSolver : std::uint8_t {
    /// Cyclic coordinate descent, for any number of links.
    ccd,
    /// The exact answer for two links, such as a shin and a thigh. It keeps the plane that they bend in,
    /// unless there is a pole, and ignores limits, steps and iterations.
    two_bone,
    /// Points the effector's `aim_axis` at the goal. The links share the turn, and may include the effector.
    aim,
    /// Damped least squares. The chains of one turn that share links are solved together. It ignores steps,
    /// `starts_from_rest` and `keeps_effector_rotation`.
    least_squares,
};

/// Turns the links until the effector is at the goal. The pose has a weight for each chain, which
/// switches it.
struct IkChain {
    std::string name{};  ///< What a clip's switch names.
    BoneIndex goal{};    ///< None: it is idle until the host gives it a place.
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
    /// For two bones, 0 to 1: the last share of their length, over which they straighten gradually.
    float softness = 0.0F;
    glm::vec3 aim_axis{0.0F, 0.0F, 1.0F};  ///< In the effector's frame. The builder normalises it.
};

/// Two branches of the skeleton that must meet at a point, as in a linkage or with two hands on one staff.
/// It is solved by least squares, with the chains of its turn that share its links, and holds while they pull.
/// If it is closed at rest, it stays assembled the same way round. The pose has a weight for each closure.
struct Closure {
    /// A point in a bone's frame.
    struct End {
        BoneIndex bone{};
        glm::vec3 point{0.0F};
    };

    std::string name{};
    End first{};
    End second{};
    std::vector<IkLink> links{};  ///< What may turn: each is one end's bone or an ancestor of it, and not the other's.
    std::uint32_t iterations = 40;  ///< At most `max_ik_iterations`.
    float tolerance = 1e-5F;        ///< The gap at which it stops, in metres.
    bool enabled = true;
    Turn turn{};
};

/// Keeps an upright character's feet on the host's `Terrain`, at the height above it that they are animated
/// to have above 0. The hips come down as far as the lowest foot. The pose has a weight for it.
struct FootPlacement {
    struct Leg {
        IkChainIndex chain{};     ///< Its effector is the ankle. It needs no goal bone, and runs before physics.
        BoneIndex foot{};         ///< Tilts with the ground. None: the effector.
        float toe_length = 0.0F;  ///< Metres ahead of the ankle where the ground is also felt, so toes clear a step.
    };

    BoneIndex hips{};  ///< It carries the legs and the body.
    std::vector<Leg> legs{};
    float max_step = 0.5F;    ///< The furthest that a foot goes up or down, in metres.
    float max_tilt = 0.7F;    ///< Radians.
    float smoothing = 0.04F;  ///< The seconds in which a foot makes up most of a change of ground. 0: at once.
};

}  // namespace sinew
