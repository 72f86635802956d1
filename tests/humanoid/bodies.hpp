#pragma once

#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/retarget.hpp>

#include <functional>

// Measures that judge a retargeted clip by where bones end up, not by how they got there.

namespace sinew::test {

inline constexpr std::array limb_bones{BoneRole::left_upper_arm,  BoneRole::left_lower_arm,  BoneRole::left_upper_leg,
                                       BoneRole::left_lower_leg,  BoneRole::right_upper_arm, BoneRole::right_lower_arm,
                                       BoneRole::right_upper_leg, BoneRole::right_lower_leg};

inline BoneRole next_joint(BoneRole role) { return static_cast<BoneRole>(static_cast<int>(role) + 1); }

inline float degrees_between(const glm::vec3& one, const glm::vec3& other) {
    return glm::degrees(std::atan2(glm::length(glm::cross(one, other)), glm::dot(one, other)));
}

/// A humanoid that plays a clip, or rests.
struct Actor {
    explicit Actor(const Humanoid& humanoid, const ClipPtr& clip = {})
        : body(humanoid), instance(humanoid.shared_model(), {.springs = false}) {
        if (clip) {
            instance.play(clip, {.loop = false});
        }
    }

    Actor& at(double seconds) {
        instance.animator().seek(seconds);
        instance.evaluate();
        return *this;
    }

    [[nodiscard]] const glm::mat4& matrix(BoneRole role) const { return instance.model_matrices()[body.bone(role)]; }
    [[nodiscard]] glm::vec3 place(BoneRole role) const { return matrix(role)[3]; }
    [[nodiscard]] glm::vec3 place(std::string_view bone) const {
        return instance.model_matrices()[body.model().find_bone(bone)][3];
    }
    [[nodiscard]] glm::vec3 direction(BoneRole role) const { return place(next_joint(role)) - place(role); }

    /// Of the lower of two points that are on the floor at rest: below the ankle and below the toes. In leg lengths.
    [[nodiscard]] float sole_height(BoneRole foot) const {
        const std::span<const glm::mat4> rest = body.model().skeleton().rest_matrices();
        const glm::mat4& at_rest = rest[body.bone(foot)];
        const BoneIndex toes = body.bone(next_joint(foot));
        const glm::vec4 ball = toes.valid() ? rest[toes][3] : at_rest * glm::vec4{0, 0, 0, 1} + toes_guess(at_rest);
        const auto height = [&](const glm::vec4& above) {
            return (matrix(foot) * glm::inverse(at_rest) * (above * glm::vec4{1, 0, 1, 1})).y;
        };
        return std::min(height(at_rest[3]), height(ball)) / body.leg_length();
    }

    /// The one foot without toes that is measured, the Witch's, points along its y axis.
    [[nodiscard]] glm::vec4 toes_guess(const glm::mat4& foot) const {
        return glm::normalize(foot[1]) * 0.15F * body.leg_length();
    }

    Humanoid body;
    Instance instance;
};

struct Errors {
    float degrees = 0.0F;       ///< The worst of a limb's direction.
    float stretch = 0.0F;       ///< The most that a limb's bone changes its length, in leg lengths.
    float planted_foot = 0.0F;  ///< The furthest from the floor where the source's is on it, in leg lengths.
    int planted_count = 0;
};

/// Compares at times that fall between keys.
inline Errors compare(const ClipPtr& clip, const Humanoid& source, const Humanoid& target,
                      const RetargetOptions& options = {}) {
    constexpr float on_the_floor = 0.01F;
    Actor original{source, clip};
    Actor copy{target, must(retarget(clip, source, target, options))};
    const Actor resting{target};
    Errors errors;
    for (int step = 0; step / 71.0 < static_cast<double>(clip->duration()); ++step) {
        original.at(step / 71.0);
        copy.at(step / 71.0);
        for (const BoneRole role : limb_bones) {
            errors.degrees = std::max(errors.degrees, degrees_between(original.direction(role), copy.direction(role)));
            const float growth = glm::length(copy.direction(role)) - glm::length(resting.direction(role));
            errors.stretch = std::max(errors.stretch, std::abs(growth) / target.leg_length());
        }
        for (const BoneRole foot : {BoneRole::left_foot, BoneRole::right_foot}) {
            if (original.sole_height(foot) < on_the_floor) {
                errors.planted_foot = std::max(errors.planted_foot, std::abs(copy.sole_height(foot)));
                ++errors.planted_count;
            }
        }
    }
    return errors;
}

/// The same body, with other names and with each bone's axes turned at random. Roles are given as corrections.
inline Humanoid disguised(const Humanoid& original, unsigned seed) {
    Random random{seed};
    ModelBuilder builder = original.model().edit();
    std::vector<glm::quat> turns(builder.bones.size());
    std::generate(turns.begin(), turns.end(), [&] { return random.rotation(); });
    for (std::size_t index = 0; index < turns.size(); ++index) {
        Bone& bone = builder.bones[index];
        const glm::quat back = bone.parent.valid() ? glm::conjugate(turns[bone.parent]) : no_rotation;
        bone = {"joint" + std::to_string(index),
                bone.parent,
                {back * bone.rest.translation, back * bone.rest.rotation * turns[index], bone.rest.scale}};
    }
    for (PaletteEntry& entry : builder.palette) {
        entry.inverse_bind = glm::mat4_cast(glm::conjugate(turns[entry.bone])) * entry.inverse_bind;
    }
    std::vector<RoleCorrection> roles;
    for (std::size_t role = 1; role < bone_role_count; ++role) {
        if (const BoneIndex bone = original.bone(static_cast<BoneRole>(role)); bone.valid()) {
            roles.push_back({builder.bones[bone].name, static_cast<BoneRole>(role)});
        }
    }
    return must(Humanoid::create(must(builder.build()), roles));
}

/// The furthest apart that a joint of the two is at a key of the clip, in metres.
inline float worst_gap_at_keys(const ClipPtr& clip, const Humanoid& source, const Humanoid& target) {
    Actor original{source, clip};
    Actor copy{target, must(retarget(clip, source, target))};
    const auto key_count = [](const Channel& channel) { return std::get<Curve>(channel.source).times.size(); };
    float gap = 0.0F;
    for (const float time : std::get<Curve>(std::ranges::max_element(clip->channels(), {}, key_count)->source).times) {
        original.at(time);
        copy.at(time);
        for (std::size_t index = 1; index < bone_role_count; ++index) {
            if (const auto role = static_cast<BoneRole>(index); source.bone(role).valid()) {
                gap = std::max(gap, glm::distance(original.place(role), copy.place(role)));
            }
        }
    }
    return gap;
}

}  // namespace sinew::test
