#include <sinew/runtime/ragdoll.hpp>

#include "runtime/rotations.hpp"
#include "runtime/shapes/body_parts.hpp"
#include "runtime/shapes/solid.hpp"
#include "src/rebuild.hpp"

#include <bit>

namespace sinew {
namespace detail {
namespace {

/// A group in which none of the model's own bodies collides. They lie in the same flesh as the ragdoll's.
std::uint32_t free_group(const Rig& rig, Report& report) {
    std::uint32_t taken = 0;
    for (const RigidBody& body : rig.bodies) {
        taken |= body.groups & body.collides_with;
    }
    if (taken == UINT32_MAX) {
        report.warn(Code::invalid_rig, "rigid bodies", "they use every group, so the ragdoll may collide with them");
        return 1U;
    }
    return std::bit_floor(~taken);
}

/// Mass goes by volume, but a solver can't hold a heavy body by a much lighter one.
std::vector<float> share_mass(std::span<const BodyPart> parts, float mass) {
    constexpr float greatest_ratio = 4.0F;
    std::vector<float> masses(parts.size());
    std::ranges::transform(parts, masses.begin(), [](const BodyPart& part) { return part.fit.volume(); });
    const float least = std::ranges::max(masses) / greatest_ratio;
    float sum = 0.0F;
    for (float& share : masses) {
        share = std::max(share, least);
        sum += share;
    }
    for (float& share : masses) {
        share = share / sum * mass;
    }
    return masses;
}

RigidBody body_of(const BodyPart& part, float mass, std::uint32_t group) {
    return {.name = std::string{to_string(part.role)},
            .bone = part.bone,
            .mode = BodyMode::drives_bone,
            .shape = part.fit.shape,
            .size = part.fit.size,
            .rest = part.fit.place,
            .mass = mass,
            .linear_damping = 0.05F,
            .angular_damping = 0.9F,
            .friction = 0.8F,
            .groups = group,
            .collides_with = group,
            .is_ragdoll = true};
}

/// A person's limits, for a joint whose angles are 0 where the person's are `at_rest`. They always allow the rest.
JointAxes limits_of(const Anatomy& kind, const glm::vec3& at_rest) {
    constexpr float narrowest = 1e-3F;  // In a range that rounding can't tell from none, Bullet loses one stop.
    const glm::vec3 bound = glm::radians(glm::vec3{170.0F, 80.0F, 170.0F});
    JointAxes limits;
    for (int axis = 0; axis < 3; ++axis) {
        const float min = std::clamp(glm::radians(kind.least[axis]) - at_rest[axis], -bound[axis], 0.0F);
        const float max = std::clamp(glm::radians(kind.most[axis]) - at_rest[axis], 0.0F, bound[axis]);
        if (max - min > narrowest) {
            limits.min[axis] = min;
            limits.max[axis] = max;
        }
    }
    return limits;
}

/// With the frame turned by the outermost of the rest's angles, shifted limits are exact unless the rest also
/// twists the limb.
Joint joint_of(const BodyPart& part, BodyIndex index, const BodyPart& parent) {
    const glm::quat socket = parent.rest.rotation * part.axes;
    const glm::vec3 at_rest = rotation_to_euler(glm::conjugate(socket) * part.rest.rotation * part.axes);
    return {.name = std::string{to_string(part.role)},
            .first = part.parent,
            .second = index,
            .rest = {part.rest.position, socket * euler_to_rotation({0.0F, 0.0F, at_rest.z})},
            .angular = limits_of(part.anatomy, at_rest),
            .bodies_collide = false};
}

/// Whether a part of a leg is paired with the trunk or with its own leg. Their limits keep those apart, and
/// contacts would only wedge a stubby leg against a stop.
bool are_leg_and_its_carrier(const BodyPart& first, const BodyPart& second) {
    const auto is_right = [](const BodyPart& part) { return part.role != part.anatomy.role; };
    const bool is_same_leg = first.anatomy.lie == Lie::down && is_right(first) == is_right(second);
    return second.anatomy.lie == Lie::down && (first.role < BoneRole::head || is_same_leg);
}

bool overlap_at_rest(const BodyPart& first, const BodyPart& second) {
    constexpr double margin = 1.05;
    const auto solid = [&](const Fit& fit) {
        return Solid{fit.shape, fit.size, axes_of(fit.place.rotation) * margin, fit.place.position};
    };
    return overlap(solid(first.fit), solid(second.fit));
}

Joint free_joint(const Ragdoll& ragdoll, BodyIndex first, BodyIndex second) {
    const JointAxes free{.min = glm::vec3{1.0F}, .max = glm::vec3{-1.0F}};
    return {.name = concat(ragdoll.bodies[first].name, " passes ", ragdoll.bodies[second].name),
            .first = first,
            .second = second,
            .rest = ragdoll.bodies[second].rest,
            .linear = free,
            .angular = free,
            .bodies_collide = false};
}

Ragdoll generate(const Humanoid& humanoid, const RagdollOptions& options, Report& report) {
    if (!std::isnormal(options.mass) || options.mass < 0.0F) {
        fail(Code::invalid_argument, "options", concat("the mass is ", options.mass, ", but must be positive"));
    }
    const std::vector<BodyPart> parts = find_body_parts(HumanoidPlan::of(humanoid), options.left_out);
    const std::vector<float> masses = share_mass(parts, options.mass);
    const std::uint32_t group = free_group(humanoid.model().rig(), report);
    Ragdoll ragdoll;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const BodyPart& part = parts[index];
        ragdoll.bodies.push_back(body_of(part, masses[index], group));
        if (part.parent.valid()) {
            ragdoll.joints.push_back(joint_of(part, BodyIndex{index}, parts[part.parent]));
        }
    }
    for (std::size_t second = 0; second < parts.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            if (parts[second].parent != BodyIndex{first} && (are_leg_and_its_carrier(parts[first], parts[second]) ||
                                                             overlap_at_rest(parts[first], parts[second]))) {
                ragdoll.joints.push_back(free_joint(ragdoll, BodyIndex{first}, BodyIndex{second}));
            }
        }
    }
    return ragdoll;
}

}  // namespace
}  // namespace detail

Result<Ragdoll> make_ragdoll(const Humanoid& humanoid, const RagdollOptions& options) {
    return detail::guarded(detail::Report{},
                           [&](detail::Report& report) { return detail::generate(humanoid, options, report); });
}

Result<ModelPtr> with_ragdoll(const Humanoid& humanoid, const RagdollOptions& options) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        ModelBuilder model = humanoid.model().edit();
        Rig& rig = model.rig;
        if (std::ranges::any_of(rig.bodies, &RigidBody::is_ragdoll)) {
            detail::fail(Code::invalid_argument, "rigid bodies", "the model has a ragdoll already");
        }
        Ragdoll ragdoll = detail::generate(humanoid, options, report);
        for (Joint& joint : ragdoll.joints) {
            joint.first = BodyIndex{rig.bodies.size() + joint.first};
            joint.second = BodyIndex{rig.bodies.size() + joint.second};
            rig.joints.push_back(std::move(joint));
        }
        rig.bodies.insert(rig.bodies.end(), ragdoll.bodies.begin(), ragdoll.bodies.end());
        return report.take(detail::rebuild(std::move(model)));
    });
}

}  // namespace sinew
