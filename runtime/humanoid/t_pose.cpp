#include "runtime/humanoid/t_pose.hpp"

#include "runtime/rotations.hpp"

#include <optional>

namespace sinew::detail {
namespace {

constexpr glm::vec3 down{0.0F, -1.0F, 0.0F};

/// The vertices that mostly follow a bone or its descendants, in the bone's frame.
std::vector<glm::vec3> vertices_on(const Model& model, BoneIndex bone) {
    const Skeleton& skeleton = model.skeleton();
    const Vertices& vertices = model.mesh().vertices;
    std::vector<glm::vec3> found;
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        const PaletteEntry& entry =
            model.palette()[std::ranges::max(vertices.influences[vertex], {}, &Influence::weight).entry];
        if (skeleton.carries(bone, entry.bone)) {
            const glm::vec4 bound = entry.inverse_bind * glm::vec4{vertices.positions[vertex], 1.0F};
            found.push_back(into_frame(skeleton.rest_matrices()[bone], skeleton.rest_matrices()[entry.bone] * bound));
        }
    }
    return found;
}

/// From the joint of a limb of one bone to its tip, in the bone's frame, as far as its mesh tells.
std::optional<glm::vec3> reach_of_mesh(const Model& model, BoneIndex bone) {
    const std::vector<glm::vec3> points = vertices_on(model, bone);
    glm::vec3 way{0.0F};
    for (const glm::vec3& point : points) {
        way += point;
    }
    if (!make_unit(way)) {
        return std::nullopt;
    }
    // A block hangs beside its pivot, but along one of the bone's axes.
    constexpr float nearly_along = 0.9F;
    if (const glm::vec3 axis = glm::trunc(way / nearly_along); axis != glm::vec3{0.0F}) {
        way = axis;
    }
    float length = 0.0F;
    for (const glm::vec3& point : points) {
        length = std::max(length, glm::dot(point, way));
    }
    return way * length;
}

/// Where a limb with no hand or foot ends.
glm::vec3 guess_end(const Limb& limb, const Model& model, const ByRole<BoneIndex>& bones, const Stance& stance,
                    const ByRole<glm::vec3>& places) {
    const BoneRole last = bones[limb.lower].valid() ? limb.lower : limb.upper;
    if (const std::optional<glm::vec3> reach = reach_of_mesh(model, bones[last])) {
        return stance.matrices[bones[last]] * glm::vec4{*reach, 1.0F};
    }
    if (last == limb.lower) {
        return 2.0F * places[limb.lower] - places[limb.upper];
    }
    return places[limb.upper] + down * std::abs(between(legs, places).y);
}

/// The stance's joints. One that has no bone lies in its limb, or else at the joint above it.
ByRole<glm::vec3> all_places(const Model& model, const ByRole<BoneIndex>& bones, const Stance& stance) {
    ByRole<glm::vec3> places = stance.places(bones);
    places[BoneRole::none] = between(legs, places);
    for (const BoneRole role : body_roles) {
        if (bones[role].valid()) {
            continue;
        }
        places[role] = places[role_above(role)];
        for (const Limb& limb : limbs) {
            if (role == limb.lower || role == limb.end) {
                const glm::vec3 end =
                    bones[limb.end].valid() ? places[limb.end] : guess_end(limb, model, bones, stance, places);
                places[role] = role == limb.end ? end : (places[limb.upper] + end) / 2.0F;
            }
        }
    }
    return places;
}

/// In the T-pose, the joint `next` lies this way from the bone.
struct Aim {
    BoneRole next = BoneRole::none;
    glm::vec3 way{0.0F};
};

std::optional<Aim> aim_of(BoneRole role) {
    using enum BoneRole;
    const bool is_left = role == as_left(role);
    const glm::vec3 out{is_left ? 1.0F : -1.0F, 0.0F, 0.0F};
    switch (as_left(role)) {
        case left_upper_leg:
        case left_lower_leg: return Aim{role_after(role), down};
        case left_upper_arm:
        case left_lower_arm: return Aim{role_after(role), out};
        case left_hand: return Aim{is_left ? left_middle_proximal : right_middle_proximal, out};
        default: break;
    }
    const bool is_inner_finger_bone =
        as_left(role) >= left_index_proximal && role != right_little_distal && role_above(role_after(role)) == role;
    return is_inner_finger_bone ? std::optional{Aim{role_after(role), out}} : std::nullopt;
}

}  // namespace

TPose::TPose(const Model& model, const ByRole<BoneIndex>& bones, const Stance& stance) {
    const ByRole<glm::vec3> before = all_places(model, bones, stance);
    places[BoneRole::none] = before[BoneRole::none];
    straightening[BoneRole::none] = no_rotation;
    for (const BoneRole role : body_roles) {
        const BoneRole above = role_above(role);
        places[role] = places[above] + straightening[above] * (before[role] - before[above]);
        // A foot stays flat on the floor.
        glm::quat turn = as_left(role) == BoneRole::left_foot ? no_rotation : straightening[above];
        if (const std::optional<Aim> aim = aim_of(role); aim && bones[role].valid()) {
            turn = rotation_between(turn * (before[aim->next] - before[role]), aim->way) * turn;
        }
        straightening[role] = turn;
    }
    // Straight legs are longer, so the body rises.
    float rise = 0.0F;
    for (const Limb& leg : legs) {
        leg_length += glm::distance(places[leg.upper], places[leg.end]) / 2.0F;
        rise += (std::min(before[legs[0].end].y, before[legs[1].end].y) - places[leg.end].y) / 2.0F;
    }
    for (glm::vec3& place : places.items) {
        place.y += rise;
    }
}

}  // namespace sinew::detail
