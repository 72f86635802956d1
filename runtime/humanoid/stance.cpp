#include "runtime/humanoid/stance.hpp"

#include "runtime/rotations.hpp"

#include <optional>

namespace sinew::detail {
namespace {

glm::vec3 nearest_axis(const glm::vec3& direction) {
    const glm::vec3 size = glm::abs(direction);
    const int axis = size.y >= size.x && size.y >= size.z ? 1 : (size.x >= size.z ? 0 : 2);
    glm::vec3 nearest{0.0F};
    nearest[axis] = std::copysign(1.0F, direction[axis]);
    return nearest;
}

/// The axes nearest to the body's own left, up and front.
glm::mat3 body_axes(const ByRole<glm::vec3>& places) {
    const glm::vec3 up = nearest_axis(between(arms, places) - between(legs, places));
    const glm::vec3 across =
        places[legs[0].upper] - places[legs[1].upper] + places[arms[0].upper] - places[arms[1].upper];
    const glm::vec3 left = nearest_axis(flattened(across, up));
    return glm::dot(left, up) == 0.0F ? glm::mat3{left, up, glm::cross(left, up)} : glm::mat3{1.0F};
}

void move(Stance& stance, const glm::mat4& by) {
    for (glm::mat4& matrix : stance.matrices) {
        matrix = by * matrix;
    }
}

Stance rest_stance(const Skeleton& skeleton, const ByRole<BoneIndex>& bones) {
    Stance stance{{skeleton.rest_matrices().begin(), skeleton.rest_matrices().end()}};
    const glm::mat3 axes = body_axes(stance.places(bones));
    stance.facing = axes[1].y > 0.0F ? glm::quat_cast(axes) : no_rotation;
    move(stance, glm::mat4{glm::transpose(axes)});
    return stance;
}

/// Below the hips, at the height of the lowest joint.
glm::vec3 footing(const Stance& stance, const ByRole<BoneIndex>& bones) {
    const ByRole<glm::vec3> places = stance.places(bones);
    glm::vec3 point = between(legs, places);
    for (const BoneRole role : body_roles) {
        point.y = bones[role].valid() ? std::min(point.y, places[role].y) : point.y;
    }
    return point;
}

/// The pose in which the mesh was bound, brought from the mesh's own space to the size and place of the rest.
std::optional<Stance> bind_stance(const Model& model, const ByRole<BoneIndex>& bones, const Stance& rest) {
    const Skeleton& skeleton = model.skeleton();
    Stance stance{rest.matrices, false, rest.facing};
    std::vector<bool> is_bound(skeleton.size());
    for (const PaletteEntry& entry : model.palette()) {
        if (entry.bone.valid() && !is_bound[entry.bone]) {
            is_bound[entry.bone] = true;
            stance.matrices[entry.bone] = glm::inverse(entry.inverse_bind);
        }
    }
    for (const BoneIndex bone : skeleton.depth_order()) {
        if (const BoneIndex parent = skeleton[bone].parent; !is_bound[bone] && parent.valid() && is_bound[parent]) {
            is_bound[bone] = true;
            stance.matrices[bone] = stance.matrices[parent] * to_matrix(skeleton[bone].rest);
        }
    }
    if (!std::ranges::all_of(bones.items, [&](BoneIndex bone) { return !bone.valid() || is_bound[bone]; })) {
        return std::nullopt;
    }
    const BoneIndex thigh = bones[legs[0].upper];
    const float scale = glm::length(rest.matrices[thigh][1]) / glm::length(stance.matrices[thigh][1]);
    move(stance, glm::mat4{glm::transpose(body_axes(stance.places(bones))) * scale});
    move(stance, to_matrix({.translation = footing(rest, bones) - footing(stance, bones)}));
    for (std::size_t bone = 0; bone < skeleton.size(); ++bone) {
        stance.matrices[bone] = is_bound[bone] ? stance.matrices[bone] : rest.matrices[bone];
    }
    return stance;
}

/// Inverse binds describe no pose if they come from rigid meshes, or from skins in different spaces.
bool has_same_bones(const Stance& bind, const Stance& rest, const Skeleton& skeleton, const ByRole<BoneIndex>& bones) {
    const ByRole<glm::vec3> places = rest.places(bones);
    const float tolerance = 0.1F * glm::distance(between(arms, places), between(legs, places));
    return std::ranges::all_of(body_roles, [&](BoneRole role) {
        BoneRole above = role_above(role);
        while (above != BoneRole::none && !skeleton.is_ancestor(bones[above], bones[role])) {
            above = role_above(above);
        }
        const auto length = [&](const Stance& stance) {
            return glm::distance(stance.matrices[bones[role]][3], stance.matrices[bones[above]][3]);
        };
        return (!bones[role].valid() || is_finite(bind.matrices[bones[role]])) &&
               (above == BoneRole::none || std::abs(length(bind) - length(rest)) <= tolerance);
    });
}

/// 1 for each bone of the arms that points sideways, and for each of the legs that points down.
float likeness_to_t(const Stance& stance, const ByRole<BoneIndex>& bones) {
    const ByRole<glm::vec3> places = stance.places(bones);
    float likeness = 0.0F;
    for (const Limb& limb : limbs) {
        for (const BoneRole role : {limb.lower, limb.end}) {
            glm::vec3 way = places[role] - places[role_above(role)];
            if (bones[role].valid() && bones[role_above(role)].valid() && make_unit(way)) {
                likeness += as_left(limb.upper) == BoneRole::left_upper_arm ? std::abs(way.x) : -way.y;
            }
        }
    }
    return likeness;
}

}  // namespace

ByRole<glm::vec3> Stance::places(const ByRole<BoneIndex>& bones) const {
    ByRole<glm::vec3> found;
    for (const BoneRole role : body_roles) {
        found[role] = bones[role].valid() ? glm::vec3{matrices[bones[role]][3]} : glm::vec3{0.0F};
    }
    return found;
}

Stance neutral_stance(const Model& model, const ByRole<BoneIndex>& bones) {
    constexpr float least_gain = 0.01F;
    const Stance rest = rest_stance(model.skeleton(), bones);
    const std::optional<Stance> bind = bind_stance(model, bones, rest);
    const bool is_better = bind && has_same_bones(*bind, rest, model.skeleton(), bones) &&
                           likeness_to_t(*bind, bones) > likeness_to_t(rest, bones) + least_gain;
    return is_better ? *bind : rest;
}

}  // namespace sinew::detail
