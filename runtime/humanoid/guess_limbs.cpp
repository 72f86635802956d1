#include "runtime/humanoid/guesses.hpp"

#include <algorithm>

namespace sinew::detail::roles {
namespace {

using enum BoneRole;

/// A name that rigs use for a role.
struct Usage {
    BoneRole role;
    Part part;
    int fit;
};

constexpr int sure = Clues::sure_fit;

// Some rigs name joints (shoulder, elbow, wrist) and others the bones between them, or just number those.
// clang-format off
constexpr auto usages = std::to_array<Usage>({
    {left_shoulder, Part::collar, sure + 3},  {left_shoulder, Part::shoulder, sure},
    {left_upper_arm, Part::upper_arm, sure},  {left_upper_arm, Part::arm, sure - 1}, {left_upper_arm, Part::shoulder, 16},
    {left_lower_arm, Part::lower_arm, sure},  {left_lower_arm, Part::arm, 14},
    {left_hand, Part::hand, sure},            {left_hand, Part::arm, 8},
    {left_upper_leg, Part::upper_leg, sure},  {left_upper_leg, Part::leg, sure - 1}, {left_upper_leg, Part::hips, 16},
    {left_lower_leg, Part::lower_leg, sure},  {left_lower_leg, Part::leg, 14},
    {left_foot, Part::foot, sure},            {left_foot, Part::leg, 8},
    {left_toes, Part::toes, sure},            {left_toes, Part::foot, 8},            {left_toes, Part::leg, 4},
});
// clang-format on

class LimbSearch {
public:
    LimbSearch(const Clues& clues, Side side, Cast& cast) : clues_(clues), side_(side), cast_(cast) {}

    /// Fills the roles from `first` to `last` from one line of descent, which starts at a bone that `may_start`.
    void fill(BoneRole first, BoneRole last, const std::function<bool(BoneIndex)>& may_start) {
        const std::vector<BoneIndex> chain = clues_.best_chain(
            static_cast<std::size_t>(last) - static_cast<std::size_t>(first) + 1,
            [&](std::size_t place, BoneIndex bone) {
                return place > 0 || may_start(bone) ? fit(after(first, place), bone) : 0;
            },
            [this](BoneIndex above, BoneIndex below) { return follows(above, below); });
        for (std::size_t place = 0; place < chain.size(); ++place) {
            const BoneRole role = after(first, place);
            const bool is_sure = chain[place].valid() && fit(role, chain[place]) >= sure - 1;
            cast_.offer(on_side(role, side_), is_sure ? first_of_its_name(clues_, cast_, chain[place]) : chain[place]);
        }
    }

private:
    [[nodiscard]] int fit(BoneRole left_role, BoneIndex bone) const {
        const BoneRole role = on_side(left_role, side_);
        if (cast_[role] == bone) {
            return 100 * sure;
        }
        if (clues_[bone].side != side_) {
            return 0;
        }
        const auto* usage = std::ranges::find_if(
            usages, [&](const Usage& other) { return other.role == left_role && other.part == clues_[bone].part; });
        return usage != usages.end() && cast_.allows(role, bone) ? usage->fit : 0;
    }

    [[nodiscard]] bool follows(BoneIndex above, BoneIndex below) const {
        if (cast_.role_of(below) != none) {
            return true;
        }
        const Clue& upper = clues_[above];
        const Clue& lower = clues_[below];
        // A bare "arm" or "leg" is the next joint only if it is no sleeve on the last, and not the start of the limb.
        const bool is_vague = lower.part == Part::arm || lower.part == Part::leg || lower.part == upper.part;
        const bool starts_limb = upper.part == Part::shoulder && lower.part == Part::arm;
        return lower.strange_words <= upper.strange_words + (is_vague ? 0 : 1) && !starts_limb &&
               (!is_vague || clues_.distance(above, below) > 1e-4F);
    }

    const Clues& clues_;
    Side side_;
    Cast& cast_;
};

/// How many more of the two sides have `front` clearly towards +Z of `back` than towards -Z.
int count_forward(const Clues& clues, const Cast& cast, BoneRole back, BoneRole front) {
    int count = 0;
    for (const Side side : {Side::left, Side::right}) {
        const BoneIndex from = cast[back == head ? head : on_side(back, side)];
        const BoneIndex to = cast[on_side(front, side)];
        if (from.valid() && to.valid()) {
            const float ahead = clues[to].position.z - clues[from].position.z;
            const float margin = 0.2F * clues.distance(from, to);
            count += (ahead > margin ? 1 : 0) - (ahead < -margin ? 1 : 0);
        }
    }
    return count;
}

/// 1 if the left bone of a pair is clearly towards +X of the right one, -1 if towards -X, or else 0.
int order_of(const Clues& clues, const Cast& cast, BoneRole left_role) {
    const BoneIndex left = cast[left_role];
    const BoneIndex right = cast[on_side(left_role, Side::right)];
    if (!left.valid() || !right.valid()) {
        return 0;
    }
    const float across = clues[left].position.x - clues[right].position.x;
    const float margin = 0.8F * clues.distance(left, right);
    return (across > margin ? 1 : 0) - (across < -margin ? 1 : 0);
}

}  // namespace

void guess_limbs(const Clues& clues, Side side, Cast& cast) {
    LimbSearch search{clues, side, cast};
    const auto anywhere = [](BoneIndex) { return true; };
    search.fill(left_upper_leg, left_toes, anywhere);
    search.fill(left_upper_arm, left_hand, anywhere);
    search.fill(left_shoulder, left_shoulder,
                [&](BoneIndex bone) { return clues.carries(bone, cast[on_side(left_upper_arm, side)]); });

    // A foot or a hand may hang free of its limb. Skin tells it from a control.
    const auto is_flesh = [&](BoneIndex bone) {
        const bool is_end = clues[bone].part == Part::foot || clues[bone].part == Part::hand;
        return cast.role_of(bone) != none || (is_end && (clues[bone].has_skin || !clues.has_any_skin()));
    };
    search.fill(left_foot, left_toes, is_flesh);
    search.fill(left_hand, left_hand, is_flesh);
}

void settle_sides(const Clues& clues, Cast& cast) {
    const int forward = count_forward(clues, cast, left_foot, left_toes) + count_forward(clues, cast, head, left_eye);
    const int arms = order_of(clues, cast, left_upper_arm);
    const int legs = order_of(clues, cast, left_upper_leg);
    // If nothing shows that it faces +Z, its names may be right and its back turned.
    if (forward < 0 || (forward == 0 && arms <= 0 && legs <= 0)) {
        return;
    }
    if (arms < 0) {
        cast.swap_sides(left_shoulder, left_hand);
    }
    if (legs < 0) {
        cast.swap_sides(left_upper_leg, left_toes);
    }
    if (order_of(clues, cast, left_eye) < 0) {
        cast.swap_sides(left_eye, left_eye);
    }
}

}  // namespace sinew::detail::roles
