#include "readers/gltf/curves.hpp"
#include "readers/gltf/vrm/binds.hpp"
#include "readers/gltf/vrm/names.hpp"
#include "readers/gltf/vrm/parts.hpp"

#include <glm/ext/quaternion_common.hpp>

#include <algorithm>
#include <map>

namespace sinew::detail::gltf::vrm {
namespace {

void add_channel(ClipBuilder& clip, Target target, Property property, Basis basis, Curve curve) {
    Channel& channel = clip.channels.emplace_back();
    channel.target = std::move(target);
    channel.property = property;
    channel.basis = basis;
    channel.source = std::move(curve);
}

Target target_of(BoneRole role) { return {.name = name_of(role), .bone_role = role}; }

glm::mat4 parent_matrix(const Skeleton& skeleton, BoneIndex bone) {
    const BoneIndex parent = skeleton[bone].parent;
    return parent.valid() ? skeleton.rest_matrices()[parent] : glm::mat4{1.0F};
}

/// From a bone's local rotations to its turns from rest about the model's axes. The map is linear
/// and keeps angles, so it is exact for tangents and between keys too.
Curve neutral_rotations(Curve curve, const Skeleton& skeleton, BoneIndex bone) {
    const glm::quat parent = to_transform(parent_matrix(skeleton, bone)).rotation;
    const glm::quat from_rest = glm::conjugate(parent * skeleton[bone].rest.rotation);
    for (auto value = curve.values.begin(); value != curve.values.end(); value += 4) {
        const glm::quat turn = parent * glm::quat{value[3], value[0], value[1], value[2]} * from_rest;
        std::ranges::copy(std::array{turn.x, turn.y, turn.z, turn.w}, value);
    }
    return curve;
}

/// Applies an affine matrix to a curve of points, whose tangents are directions.
Curve transformed(Curve curve, const glm::mat4& matrix) {
    for (std::size_t index = 0; 3 * index < curve.values.size(); ++index) {
        const bool is_tangent = curve.interpolation == Interpolation::cubic && index % 3 != 1;
        float* const value = &curve.values[3 * index];
        const glm::vec4 moved = matrix * glm::vec4{value[0], value[1], value[2], is_tangent ? 0.0F : 1.0F};
        std::ranges::copy(std::array{moved.x, moved.y, moved.z}, value);
    }
    return curve;
}

class RoleBinder {
public:
    RoleBinder(json::Value extension, std::span<const BoneRole> roles, const Source& source, const Skeleton& skeleton)
        : extension_(extension),
          roles_(roles),
          source_(source),
          skeleton_(skeleton),
          gaze_bone_(source.find_bone(extension["lookAt"]["node"])),
          lowest_bone_(lowest_bone()) {
        for (const auto& [name, role, definition] : list_expressions(extension["expressions"])) {
            if (const BoneIndex bone = source.find_bone(definition["node"]); bone.valid()) {
                source.budget.claim_bytes(sizeof(Morph), definition);
                expressions_of_bone_[bone.value()].push_back(expressions_.size());
                expressions_.push_back(make_expression(name, role, false));
            }
        }
    }

    void rewrite(ClipBuilder& clip) const {
        std::size_t left_out = 0;
        for (const Channel& channel : std::exchange(clip.channels, {})) {
            clip.duration = std::max(clip.duration.value_or(0.0F), std::get<Curve>(channel.source).times.back());
            const std::size_t before = clip.channels.size();
            if (channel.property == Property::rotation) {
                add_rotation(clip, BoneIndex{*channel.target.index}, std::get<Curve>(channel.source));
            } else if (channel.property == Property::translation) {
                add_translation(clip, BoneIndex{*channel.target.index}, std::get<Curve>(channel.source));
            }
            left_out += clip.channels.size() == before ? 1U : 0U;
        }
        if (left_out > 0) {
            extension_.warn(Code::unsupported,
                            concat(left_out, " channels of ", quote(clip.name),
                                   " are left out: only humanoid bones turn, and only the hips move"));
        }
    }

    [[nodiscard]] std::vector<Morph> take_expressions() && { return std::move(expressions_); }

private:
    void add_rotation(ClipBuilder& clip, BoneIndex bone, const Curve& curve) const {
        if (roles_[bone] != BoneRole::none) {
            add_channel(clip, target_of(roles_[bone]), Property::rotation, Basis::model_axes,
                        neutral_rotations(curve, skeleton_, bone));
        }
        if (bone == gaze_bone_) {
            add_channel(clip, {}, Property::gaze, Basis::absolute, gaze_curve(curve, source_.budget, extension_));
        }
    }

    void add_translation(ClipBuilder& clip, BoneIndex bone, const Curve& curve) const {
        if (roles_[bone] == BoneRole::hips) {
            add_hips(clip, bone, transformed(curve, parent_matrix(skeleton_, bone)));
        }
        const auto driven = expressions_of_bone_.find(bone.value());
        if (driven == expressions_of_bone_.end()) {
            return;
        }
        for (const std::size_t index : driven->second) {
            const Morph& expression = expressions_[index];
            source_.budget.claim_bytes(
                2 * sizeof(Channel) + expression.name.size() + curve.values.size() * sizeof(float), extension_);
            // The weight is the node's x.
            add_channel(clip, {.name = expression.name, .morph_role = expression.role}, Property::morph,
                        Basis::absolute, curve_of_target(curve, 0, 3));
        }
    }

    /// `places` are in model space.
    void add_hips(ClipBuilder& clip, BoneIndex hips, Curve places) const {
        constexpr float least_height = 1e-3F;
        const float rest_height = rest_point(skeleton_, hips).y;
        float height = rest_height;
        float lift = 0.0F;
        if (rest_height < least_height) {
            height = rest_height - lowest_bone_;
            extension_["humanoid"].warn(
                Code::invalid_rig, concat("the hips are not above the ground at rest; ",
                                          height < least_height ? "they only turn" : "the legs give their height"));
            // The keys may be measured from the ground, or from the hips' rest as well.
            const float first_height = places.values[places.interpolation == Interpolation::cubic ? 4 : 1];
            lift = first_height < rest_height + height / 2.0F ? height - rest_height : 0.0F;
        }
        if (height >= least_height) {
            const Transform in_heights{.translation = {0.0F, lift / height, 0.0F}, .scale = glm::vec3{1.0F / height}};
            add_channel(clip, target_of(BoneRole::hips), Property::translation, Basis::proportional,
                        transformed(std::move(places), to_matrix(in_heights)));
        }
    }

    [[nodiscard]] float lowest_bone() const {
        float lowest = std::numeric_limits<float>::max();
        for (std::size_t bone = 0; bone < roles_.size(); ++bone) {
            if (roles_[bone] != BoneRole::none) {
                lowest = std::min(lowest, rest_point(skeleton_, BoneIndex{bone}).y);
            }
        }
        return lowest;
    }

    json::Value extension_;
    std::span<const BoneRole> roles_;
    const Source& source_;
    const Skeleton& skeleton_;
    BoneIndex gaze_bone_;
    float lowest_bone_;
    std::vector<Morph> expressions_;
    std::map<std::uint32_t, std::vector<std::size_t>> expressions_of_bone_;
};

}  // namespace

std::vector<Morph> bind_by_role(json::Value extension, std::span<const BoneRole> roles, const Source& source,
                                const Skeleton& skeleton, std::span<ClipBuilder> clips) {
    RoleBinder binder{extension, roles, source, skeleton};
    for (ClipBuilder& clip : clips) {
        binder.rewrite(clip);
    }
    return std::move(binder).take_expressions();
}

}  // namespace sinew::detail::gltf::vrm
