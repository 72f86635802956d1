#pragma once

#include <sinew/core/curve.hpp>
#include <sinew/core/keyframes.hpp>
#include <sinew/core/roles.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>

namespace sinew {

/// What a channel animates. Switches are 1 for on and 0 for off.
enum class Property : std::uint8_t {
    translation,         ///< Of a bone.
    rotation,            ///< Of a bone, as a quaternion.
    euler,               ///< Of a bone, as angles (see `euler_to_rotation`).
    scale,               ///< Of a bone.
    free_rotation,       ///< Of a bone: at 1 its rotation is in model space, not its parent's.
    physics,             ///< Of a bone: when off, its bodies follow it.
    bone_visibility,     ///< Of a bone and its descendants.
    morph,               ///< A morph's weight.
    ik,                  ///< An IK chain's weight.
    closure,             ///< A closure's weight.
    section_visibility,  ///< Of a section.
    material_frame,      ///< Which of a material's frames shows.
    number,              ///< One of the host's named numbers.
    visibility,          ///< Of the whole model. It has no target.
    ragdoll,             ///< How much the ragdoll shows, at first 0. It has no target.
    foot_placement,      ///< Its weight, at first 1. It has no target.
    gaze,                ///< Yaw to the character's left, and pitch down. It has no target.
};

/// How many floats make one value.
[[nodiscard]] constexpr std::size_t component_count(Property property) noexcept {
    switch (property) {
        case Property::rotation: return 4;
        case Property::translation:
        case Property::euler:
        case Property::scale: return 3;
        case Property::gaze: return 2;
        default: return 1;
    }
}

/// What the values of a bone's translation, rotation, angles or scale mean.
enum class Basis : std::uint8_t {
    /// They replace the local transform.
    absolute,
    /// Translations and angles add to the rest; a rotation or scale acts first, then the rest's.
    rest,
    /// Translations and rotations are offsets from the rest along the model's axes, so they mean
    /// the same on any skeleton. Angles and scales are as with `rest`.
    model_axes,
    /// A translation is a place in model space, in units of the bone's own height at rest, so that
    /// hips move in proportion on a body of any size. All else is as with `model_axes`.
    proportional,
};

/// What to try when nothing has exactly the target's name.
enum class NameMatch : std::uint8_t {
    exact,
    prefix,    ///< The name was cut short. A final U+FFFD stands for one or more further characters.
    any_case,  ///< Ignore the case of ASCII letters.
};

/// Which bone, morph, chain, section, material or number a channel animates. Binding tries the
/// index, the role and the name, in that order.
struct Target {
    std::string name{};
    /// Its place in the model of the same file. Used only where the item there has this name.
    std::optional<std::uint32_t> index{};
    BoneRole bone_role = BoneRole::none;
    MorphRole morph_role = MorphRole::none;
    NameMatch match = NameMatch::exact;
};

/// A host's own source of values. Instances call it at the same time, in every frame.
class SINEW_API Sampler {
public:
    virtual ~Sampler() = default;

    /// Writes all of `value`, which has `component_count` floats.
    virtual void sample(double seconds, std::span<float> value) const noexcept = 0;
};

/// One property of one target over time.
struct Channel {
    Target target{};
    Property property = Property::translation;
    /// `Keyframes` suit every property but `rotation`, for which they have `euler`.
    std::variant<Curve, Keyframes, std::shared_ptr<const Sampler>> source{};
    Basis basis = Basis::absolute;
};

}  // namespace sinew
