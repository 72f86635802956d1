#pragma once

#include <sinew/core/roles.hpp>
#include <sinew/core/transform.hpp>

#include <array>

// The body that all humanoids are mapped to.

namespace sinew::detail {

template <class Item>
struct ByRole {
    std::array<Item, bone_role_count> items{};

    [[nodiscard]] constexpr Item& operator[](BoneRole role) noexcept { return items[static_cast<std::size_t>(role)]; }
    [[nodiscard]] constexpr const Item& operator[](BoneRole role) const noexcept {
        return items[static_cast<std::size_t>(role)];
    }
};

[[nodiscard]] constexpr BoneRole role_after(BoneRole role, int steps = 1) noexcept {
    return static_cast<BoneRole>(static_cast<int>(role) + steps);
}

/// Every role but `none`, each after the one above it.
inline constexpr auto body_roles = [] {
    std::array<BoneRole, bone_role_count - 1> roles{};
    for (std::size_t index = 0; index < roles.size(); ++index) {
        roles[index] = static_cast<BoneRole>(index + 1);
    }
    return roles;
}();

inline constexpr int roles_a_side = static_cast<int>(BoneRole::right_eye) - static_cast<int>(BoneRole::left_eye);

[[nodiscard]] constexpr BoneRole as_left(BoneRole role) noexcept {
    return role >= BoneRole::right_eye ? role_after(role, -roles_a_side) : role;
}

/// The role that carries this one in a body that has them all. For the hips, `none`.
[[nodiscard]] constexpr BoneRole role_above(BoneRole role) noexcept {
    using enum BoneRole;
    switch (as_left(role)) {
        case left_eye: return head;
        case left_shoulder: return upper_chest;
        case left_upper_leg: return hips;
        case left_thumb_metacarpal:
        case left_index_proximal:
        case left_middle_proximal:
        case left_ring_proximal:
        case left_little_proximal: return role == as_left(role) ? left_hand : right_hand;
        default: return role_after(role, -1);
    }
}

/// Eyes, jaw, toes and fingers: a body moves well without them.
[[nodiscard]] constexpr bool is_detail(BoneRole role) noexcept {
    return role == BoneRole::jaw || as_left(role) == BoneRole::left_eye || as_left(role) >= BoneRole::left_toes;
}

struct Limb {
    BoneRole upper = BoneRole::none;
    BoneRole lower = role_after(upper);
    BoneRole end = role_after(lower);
};

inline constexpr std::array<Limb, 2> arms{{{BoneRole::left_upper_arm}, {BoneRole::right_upper_arm}}};
inline constexpr std::array<Limb, 2> legs{{{BoneRole::left_upper_leg}, {BoneRole::right_upper_leg}}};
inline constexpr std::array<Limb, 4> limbs{arms[0], arms[1], legs[0], legs[1]};

/// The point between the roots of two limbs.
[[nodiscard]] inline glm::vec3 between(const std::array<Limb, 2>& pair, const ByRole<glm::vec3>& places) noexcept {
    return (places[pair[0].upper] + places[pair[1].upper]) / 2.0F;
}

}  // namespace sinew::detail
