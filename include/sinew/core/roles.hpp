#pragma once

#include <sinew/core/api.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sinew {

// clang-format off

/// What a bone is in a humanoid, whatever its name. Left and right are the character's own.
enum class BoneRole : std::uint8_t {
    none,
    hips, spine, chest, upper_chest, neck, head, jaw,

    left_eye, left_shoulder, left_upper_arm, left_lower_arm, left_hand, left_upper_leg, left_lower_leg, left_foot,
    left_toes, left_thumb_metacarpal, left_thumb_proximal, left_thumb_distal, left_index_proximal,
    left_index_intermediate, left_index_distal, left_middle_proximal, left_middle_intermediate, left_middle_distal,
    left_ring_proximal, left_ring_intermediate, left_ring_distal, left_little_proximal, left_little_intermediate,
    left_little_distal,

    right_eye, right_shoulder, right_upper_arm, right_lower_arm, right_hand, right_upper_leg, right_lower_leg,
    right_foot, right_toes, right_thumb_metacarpal, right_thumb_proximal, right_thumb_distal, right_index_proximal,
    right_index_intermediate, right_index_distal, right_middle_proximal, right_middle_intermediate,
    right_middle_distal, right_ring_proximal, right_ring_intermediate, right_ring_distal, right_little_proximal,
    right_little_intermediate, right_little_distal,
};

/// What a morph does to a face, whatever its name.
enum class MorphRole : std::uint8_t {
    none,
    /// From here: vowels, blinks, gaze and emotions.
    aa, ih, ou, ee, oh,
    blink, blink_left, blink_right,
    look_up, look_down, look_left, look_right,
    neutral, happy, angry, sad, relaxed, surprised,
    /// From here: ARKit's 52 shapes.
    eye_blink_left, eye_blink_right, eye_look_down_left, eye_look_down_right, eye_look_in_left, eye_look_in_right,
    eye_look_out_left, eye_look_out_right, eye_look_up_left, eye_look_up_right, eye_squint_left, eye_squint_right,
    eye_wide_left, eye_wide_right, jaw_forward, jaw_left, jaw_right, jaw_open, mouth_close, mouth_funnel,
    mouth_pucker, mouth_left, mouth_right, mouth_smile_left, mouth_smile_right, mouth_frown_left, mouth_frown_right,
    mouth_dimple_left, mouth_dimple_right, mouth_stretch_left, mouth_stretch_right, mouth_roll_lower,
    mouth_roll_upper, mouth_shrug_lower, mouth_shrug_upper, mouth_press_left, mouth_press_right,
    mouth_lower_down_left, mouth_lower_down_right, mouth_upper_up_left, mouth_upper_up_right, brow_down_left,
    brow_down_right, brow_inner_up, brow_outer_up_left, brow_outer_up_right, cheek_puff, cheek_squint_left,
    cheek_squint_right, nose_sneer_left, nose_sneer_right, tongue_out,
};

// clang-format on

/// With `none`, so that a role can subscript an array of this size.
inline constexpr std::size_t bone_role_count = static_cast<std::size_t>(BoneRole::right_little_distal) + 1;
inline constexpr std::size_t morph_role_count = static_cast<std::size_t>(MorphRole::tongue_out) + 1;

/// The role's name as written above, such as "left_upper_arm".
[[nodiscard]] SINEW_API std::string_view to_string(BoneRole role) noexcept;
[[nodiscard]] SINEW_API std::string_view to_string(MorphRole role) noexcept;

}  // namespace sinew
