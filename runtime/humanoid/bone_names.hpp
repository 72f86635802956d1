#pragma once

#include <cstdint>
#include <string_view>

namespace sinew::detail::roles {

enum class Side : std::uint8_t { none, left, right };

/// What a name calls a bone, which is less than its role: a "leg" is a thigh in one rig and a shin in the next.
/// Of two parts in one name, as in "LeftHandIndex", the later in this list counts.
enum class Part : std::uint8_t {
    // clang-format off
    none,
    torso, lower_body, spine, hips, neck, head,
    collar, shoulder, arm, upper_arm, lower_arm, hand, finger, palm, thumb, index, middle, ring, little,
    leg, upper_leg, lower_leg, foot, toes,
    eye, jaw,
    /// A twist, control, end or accessory, whatever else its name says.
    helper,
    // clang-format on
};

struct BoneName {
    Part part = Part::none;
    Side side = Side::none;
    /// Words that mean nothing here. A rig's prefix is on all its bones, so only differences count.
    int strange_words = 0;
};

[[nodiscard]] BoneName read_bone_name(std::string_view name);

}  // namespace sinew::detail::roles
