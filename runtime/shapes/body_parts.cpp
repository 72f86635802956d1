#include "runtime/shapes/body_parts.hpp"

#include "runtime/dynamics/rigid_transforms.hpp"
#include "runtime/rotations.hpp"

namespace sinew::detail {
namespace {

/// The bone of a part, with its rotation in the T-pose. The upper chest stands in for the chest, and in a body
/// with no trunk, whatever carries the limbs does for the hips.
std::pair<BoneIndex, glm::quat> bone_of(const HumanoidPlan& plan, BoneRole role) {
    using enum BoneRole;
    if (role == hips && std::ranges::none_of(std::array{hips, spine, chest, upper_chest},
                                             [&](BoneRole trunk) { return plan.has(trunk); })) {
        if (!plan.carrier.bone.valid() || plan.roles[plan.carrier.bone] != none) {
            fail(Code::invalid_rig, "skeleton",
                 "a ragdoll needs a trunk, but no bone is its hips, spine or chest; name one in a RoleCorrection");
        }
        return {plan.carrier.bone, plan.carrier.frame.rotation};
    }
    const BoneRole present = role == chest && !plan.has(chest) ? upper_chest : role;
    return {plan.bones[present], plan.joints[present].rotation};
}

/// The nearest part above the role, or else the first.
BodyIndex part_above(std::span<const BodyPart> parts, BoneRole role) {
    for (role = role_above(role); role != BoneRole::none; role = role_above(role)) {
        if (const auto found = std::ranges::find(parts, role, &BodyPart::role); found != parts.end()) {
            return BodyIndex{static_cast<std::size_t>(found - parts.begin())};
        }
    }
    return parts.empty() ? BodyIndex{} : BodyIndex{0};
}

std::vector<BodyPart> list_parts(const HumanoidPlan& plan) {
    std::vector<BodyPart> parts;
    for (const BoneRole role : body_roles) {
        const auto kind = std::ranges::find(anatomy, as_left(role), &Anatomy::role);
        const auto [bone, t_rotation] = bone_of(plan, role);
        if (kind != anatomy.end() && bone.valid()) {
            const glm::mat4& rest = plan.model->skeleton().rest_matrices()[bone];
            parts.push_back({.role = role,
                             .bone = bone,
                             .anatomy = *kind,
                             .axes = joint_axes(kind->lie, role != kind->role),
                             .rest = {rest[3], rotation_of(rest) * glm::conjugate(t_rotation)}});
        }
    }
    return parts;
}

/// For each bone, how far it hangs below the body itself, as props, hair and cloth do. The body's bones are those
/// with a role, those on the way to one, and those that share such a bone's turn.
std::vector<int> steps_from_body(const HumanoidPlan& plan) {
    const Skeleton& skeleton = plan.model->skeleton();
    std::vector<bool> is_body(skeleton.size());
    for (const BoneRole role : body_roles) {
        for (BoneIndex bone = plan.bones[role]; bone.valid() && !is_body[bone]; bone = skeleton[bone].parent) {
            is_body[bone] = true;
        }
    }
    for (const Inheritance& rule : plan.model->rig().inheritances) {
        is_body[rule.bone] = is_body[rule.bone] || is_body[rule.source];
    }
    std::vector<int> steps(skeleton.size());
    for (const BoneIndex bone : skeleton.depth_order()) {
        const BoneIndex parent = skeleton[bone].parent;
        steps[bone] = is_body[bone] || !parent.valid() ? 0 : steps[parent] + 1;
    }
    return steps;
}

/// The vertices of one bone, from a part's joint in the T-pose.
struct Patch {
    Points points{};
    int steps = 0;  ///< Up to the nearest bone of the body itself.
};

/// The patches nearest to the body, and whatever lies close about those, as a helmet does and a sword doesn't.
Points snug_points(std::span<const Patch> patches) {
    constexpr float slack = 1.4F;
    const int nearest = std::ranges::min_element(patches, {}, &Patch::steps)->steps;
    Points points;
    for (const Patch& patch : patches) {
        if (patch.steps == nearest) {
            points.insert(points.end(), patch.points.begin(), patch.points.end());
        }
    }
    const Fit box = fit_along(points, Shape::box, no_rotation);
    const auto is_close = [&](const glm::vec3& point) {
        return glm::all(glm::lessThanEqual(glm::abs(point - box.place.position), slack * box.size));
    };
    for (const Patch& patch : patches) {
        if (patch.steps != nearest && std::ranges::all_of(patch.points, is_close)) {
            points.insert(points.end(), patch.points.begin(), patch.points.end());
        }
    }
    return points;
}

/// What reaches further from a hand than its arm is long is something that it holds.
bool is_held(const HumanoidPlan& plan, const BodyPart& part, const Patch& patch) {
    const auto arm = std::ranges::find(arms, part.role, &Limb::end);
    return arm != arms.end() && std::ranges::any_of(patch.points, [&](const glm::vec3& point) {
               return glm::length(point) > glm::distance(plan.t_pose.places[arm->upper], plan.t_pose.places[arm->end]);
           });
}

/// Gives each part its points, if it has any. A bone with too few to have a shape gives none.
void share_mesh(const HumanoidPlan& plan, std::span<const SectionIndex> left_out, std::span<BodyPart> parts) {
    constexpr std::size_t fewest_points = 4;
    std::vector<BoneIndex> bones(parts.size());
    std::ranges::transform(parts, bones.begin(), &BodyPart::bone);
    const std::vector<BoneIndex> carriers = find_carriers(*plan.model, bones);
    const std::vector<Points> vertices = vertices_by_bone(*plan.model, left_out);
    const std::vector<int> steps = steps_from_body(plan);
    for (BodyPart& part : parts) {
        const glm::mat4 to_part = glm::inverse(to_matrix(Transform{part.rest.position, part.rest.rotation}));
        std::vector<Patch> patches;
        for (std::size_t bone = 0; bone < carriers.size(); ++bone) {
            Patch patch{.steps = steps[bone]};
            if (carriers[bone] == part.bone) {
                append_moved(vertices[bone], to_part * plan.model->skeleton().rest_matrices()[bone], patch.points);
            }
            if (patch.points.size() >= fewest_points && !is_held(plan, part, patch)) {
                patches.push_back(std::move(patch));
            }
        }
        part.points = patches.empty() ? Points{} : snug_points(patches);
    }
}

/// Where the trunk has a mesh, its bones with none are only pivots, as a block figure's root on the floor is.
void drop_bare_trunk(std::vector<BodyPart>& parts) {
    const auto is_trunk = [](const BodyPart& part) { return part.role < BoneRole::head; };
    if (std::ranges::any_of(parts, [&](const BodyPart& part) { return is_trunk(part) && !part.points.empty(); })) {
        std::erase_if(parts, [&](const BodyPart& part) { return is_trunk(part) && part.points.empty(); });
    }
}

/// From a part's joint to its other end, in the T-pose.
glm::vec3 tip_of(const HumanoidPlan& plan, std::span<const BodyPart> parts, std::size_t index) {
    const BodyPart& part = parts[index];
    const auto way_to = [&](BoneRole role) { return plan.t_pose.places[role] - plan.t_pose.places[part.role]; };
    if (part.anatomy.shape == Shape::capsule) {
        const BoneRole next = role_after(part.role);
        const bool is_whole_limb = !plan.has(next) && std::ranges::count(limbs, part.role, &Limb::upper) != 0;
        return way_to(is_whole_limb ? role_after(next) : next);
    }
    const bool has_more_trunk = part.role < BoneRole::head && parts[index + 1].role <= BoneRole::head;
    const glm::vec3 side{part.role == as_left(part.role) ? 1.0F : -1.0F, 1.0F, 1.0F};
    return has_more_trunk ? way_to(parts[index + 1].role) : part.anatomy.tip * side * plan.t_pose.leg_length;
}

/// Points around both ends of a part, at a person's girth.
Points stand_in(const BodyPart& part, const glm::vec3& tip, float leg_length) {
    const glm::vec2 girth = part.anatomy.girth * leg_length;
    const bool is_level = part.anatomy.lie == Lie::out;
    const glm::vec3 across = is_level ? glm::vec3{0.0F, 0.0F, girth.x} : glm::vec3{girth.x, 0.0F, 0.0F};
    const glm::vec3 through = is_level ? glm::vec3{0.0F, girth.y, 0.0F} : glm::vec3{0.0F, 0.0F, girth.y};
    return {across, -across, through, -through, tip + across, tip - across, tip + through, tip - through};
}

/// A capsule as thick as the mesh, whose round ends reach past the joints.
Fit fit_limb(const BodyPart& part, const glm::vec3& tip) {
    constexpr float spill = 0.1F;
    const glm::vec3 along = part.axes * glm::vec3{0.0F, 1.0F, 0.0F};
    Fit fit = fit_along(part.points, Shape::capsule, part.axes, spill);
    fit.place.position = flattened(fit.place.position, along) + along * glm::dot(tip, along) / 2.0F;
    fit.size.y = glm::length(tip) - fit.size.x;
    return fit;
}

/// A box, unless the part is a head and rounder than that. A box's edge would prop the body up.
Fit fit_block(const BodyPart& part) {
    constexpr float spill = 0.01F;
    const Fit box = fit_along(part.points, Shape::box, no_rotation, spill);
    const Fit round = fit_along(part.points, Shape::capsule, no_rotation, 5.0F * spill);
    return part.role == BoneRole::head && round.volume() < box.volume() ? round : box;
}

Fit fit_part(const BodyPart& part, const glm::vec3& tip, float leg_length) {
    constexpr float least_size = 0.02F;  // Leg lengths. An engine can't keep hold of a sliver.
    const Fit fit = part.anatomy.shape == Shape::capsule ? fit_limb(part, tip) : fit_block(part);
    return {fit.shape, glm::max(fit.size, least_size * leg_length), part.rest * fit.place};
}

}  // namespace

std::vector<BodyPart> find_body_parts(const HumanoidPlan& plan, std::span<const SectionIndex> left_out) {
    std::vector<BodyPart> parts = list_parts(plan);
    share_mesh(plan, left_out, parts);
    drop_bare_trunk(parts);
    for (std::size_t index = 0; index < parts.size(); ++index) {
        BodyPart& part = parts[index];
        const glm::vec3 tip = tip_of(plan, parts, index);
        if (part.points.empty()) {
            part.points = stand_in(part, tip, plan.t_pose.leg_length);
        }
        part.fit = fit_part(part, tip, plan.t_pose.leg_length);
        part.parent = part_above(std::span{parts}.first(index), part.role);
    }
    return parts;
}

}  // namespace sinew::detail
