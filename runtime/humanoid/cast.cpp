#include "runtime/humanoid/cast.hpp"

#include "src/report.hpp"
#include "src/require_named.hpp"

namespace sinew::detail::roles {
namespace {

using enum BoneRole;

constexpr std::size_t roles_on_a_side = static_cast<std::size_t>(right_eye) - static_cast<std::size_t>(left_eye);

/// Whether a bone of the first role may be an ancestor of one of the second.
bool may_carry(BoneRole upper, BoneRole lower) {
    if (upper <= neck) {
        return upper < lower;  // Some rigs hang their legs on the spine, and their arms on the neck.
    }
    if (upper >= right_eye && lower >= right_eye) {
        upper = static_cast<BoneRole>(static_cast<std::size_t>(upper) - roles_on_a_side);
        lower = static_cast<BoneRole>(static_cast<std::size_t>(lower) - roles_on_a_side);
    }
    if (upper == head) {
        return lower == jaw || lower == left_eye || lower == right_eye;
    }
    if (lower <= upper || lower >= right_eye || upper < left_shoulder) {
        return false;
    }
    if (upper <= left_hand) {
        return lower <= left_hand || lower >= left_thumb_metacarpal;
    }
    const auto finger_of = [](BoneRole role) {
        return (static_cast<int>(role) - static_cast<int>(left_thumb_metacarpal)) / 3;
    };
    return upper <= left_toes ? lower <= left_toes : finger_of(upper) == finger_of(lower);
}

std::string place_of(std::span<const RoleCorrection> corrections, std::size_t index) {
    return item_place("correction", index, corrections[index].bone);
}

}  // namespace

BoneRole on_side(BoneRole left_role, Side side) noexcept {
    return side == Side::right ? after(left_role, roles_on_a_side) : left_role;
}

Cast::Cast(const Skeleton& skeleton, std::span<const RoleCorrection> corrections)
    : skeleton_(&skeleton), roles_(skeleton.size(), none), given_(skeleton.size(), false) {
    for (std::size_t index = 0; index < corrections.size(); ++index) {
        correct(corrections[index], place_of(corrections, index));
    }
    for (std::size_t bone = 0; bone < skeleton.size(); ++bone) {
        const BoneRole role = skeleton.bones()[bone].role;
        if (role != none && !given_[bone] && !(*this)[role].valid()) {
            assign(role, BoneIndex{bone});
            given_[bone] = true;
        }
    }
    for (std::size_t index = 0; index < corrections.size(); ++index) {
        const BoneRole role = corrections[index].role;
        const BoneRole other = role == none ? none : contradiction(role, (*this)[role]);
        if (other != none) {
            const bool is_above = skeleton.is_ancestor((*this)[role], (*this)[other]);
            fail(Code::invalid_rig, place_of(corrections, index),
                 concat("it can't be the ", to_string(role), ", as it is ", is_above ? "above" : "below", " the ",
                        to_string(other), ", ", quote(skeleton[(*this)[other]].name)));
        }
    }
}

void Cast::correct(const RoleCorrection& correction, const std::string& place) {
    const auto bone = require_named<BoneIndex>(skeleton_->bones(), correction.bone, "bone", place);
    if (correction.role > right_little_distal) {
        fail(Code::invalid_argument, place, "its role is not one of BoneRole's");
    }
    if (given_[bone]) {
        fail(Code::invalid_argument, place, "an earlier correction names the same bone");
    }
    if ((*this)[correction.role].valid()) {
        fail(Code::invalid_argument, place, concat("an earlier correction gives the ", to_string(correction.role)));
    }
    given_[bone] = true;
    if (correction.role != none) {
        assign(correction.role, bone);
    }
}

void Cast::assign(BoneRole role, BoneIndex bone) noexcept {
    bones_[static_cast<std::size_t>(role)] = bone;
    if (bone.valid()) {
        roles_[bone] = role;
    }
}

BoneRole Cast::contradiction(BoneRole role, BoneIndex bone) const noexcept {
    for (BoneRole other = hips; other <= right_little_distal; other = after(other, 1)) {
        const BoneIndex other_bone = (*this)[other];
        if (other_bone.valid() && ((skeleton_->is_ancestor(bone, other_bone) && !may_carry(role, other)) ||
                                   (skeleton_->is_ancestor(other_bone, bone) && !may_carry(other, role)))) {
            return other;
        }
    }
    return none;
}

bool Cast::is_free(BoneIndex bone) const noexcept { return bone.valid() && !given_[bone] && roles_[bone] == none; }

bool Cast::allows(BoneRole role, BoneIndex bone) const noexcept {
    return is_free(bone) && !(*this)[role].valid() && contradiction(role, bone) == none;
}

void Cast::offer(BoneRole role, BoneIndex bone) noexcept {
    if (allows(role, bone)) {
        assign(role, bone);
    }
}

void Cast::swap_sides(BoneRole first, BoneRole last) noexcept {
    const auto is_given = [this](BoneRole role) { return (*this)[role].valid() && given_[(*this)[role]]; };
    for (BoneRole role = first; role <= last; role = after(role, 1)) {
        if (is_given(role) || is_given(on_side(role, Side::right))) {
            return;
        }
    }
    for (BoneRole role = first; role <= last; role = after(role, 1)) {
        const BoneIndex left = (*this)[role];
        assign(role, (*this)[on_side(role, Side::right)]);
        assign(on_side(role, Side::right), left);
    }
}

}  // namespace sinew::detail::roles
