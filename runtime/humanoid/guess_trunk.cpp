#include "runtime/humanoid/guesses.hpp"

#include <algorithm>

namespace sinew::detail::roles {
namespace {

using enum BoneRole;

constexpr int sure = Clues::sure_fit;

/// The lowest bone that carries both of a pair, or none.
BoneIndex fork_of_pair(const Clues& clues, const Cast& cast, BoneRole left_role) {
    const BoneIndex left = cast[left_role];
    const BoneIndex right = cast[on_side(left_role, Side::right)];
    return left.valid() && right.valid() ? clues.fork(left, right) : BoneIndex{};
}

/// Some rigs number their spine on past the arms, up to the head.
bool is_spine_above_arms(const Clues& clues, const Cast& cast, BoneIndex bone) {
    const BoneIndex arm = cast[left_upper_arm];
    return clues[bone].part == Part::spine && arm.valid() && !clues.carries(bone, arm) &&
           clues[bone].position.y > clues[arm].position.y;
}

void guess_head(const Clues& clues, Cast& cast) {
    const auto may_be_neck = [&](BoneIndex bone) {
        return bone.valid() && (clues[bone].part == Part::neck || is_spine_above_arms(clues, cast, bone));
    };
    const BoneIndex named = first_of_its_name(clues, cast, clues.best_bone([&](BoneIndex bone) {
        return clues[bone].part == Part::head && cast.allows(head, bone) ? sure : 0;
    }));
    // A neck of several bones that leads to no head ends in one. It counts unless the named head moves as much skin.
    BoneIndex last{};
    for (const BoneIndex bone : clues.skeleton().depth_order()) {
        const bool is_better = !last.valid() || clues[bone].moves_skin || !clues[last].moves_skin;
        last = may_be_neck(bone) && may_be_neck(clues.parent(bone)) && is_better ? bone : last;
    }
    const bool is_control = named.valid() && last.valid() && clues[last].has_skin && !clues[named].moves_skin &&
                            !clues.carries(last, named);
    cast.offer(head, named.valid() && !is_control ? named : last);

    const BoneIndex best_neck = clues.best_bone([&](BoneIndex bone) {
        const bool leads_to_head = !cast[head].valid() || clues.carries(bone, cast[head]);
        if (!leads_to_head || !may_be_neck(bone) || !cast.allows(neck, bone)) {
            return 0;
        }
        return clues[bone].part == Part::neck ? sure : sure / 2;
    });
    const bool is_named = best_neck.valid() && clues[best_neck].part == Part::neck;
    cast.offer(neck, is_named ? first_of_its_name(clues, cast, best_neck) : best_neck);
}

void guess_in_head(const Clues& clues, Cast& cast, BoneRole role, Part part, Side side) {
    const BoneIndex best = clues.best_bone([&](BoneIndex bone) {
        const Clue& clue = clues[bone];
        const bool fits = clue.part == part && clue.side == side && clues.carries(cast[head], bone) &&
                          clue.strange_words <= clues[cast[head]].strange_words;
        return fits && cast.allows(role, bone) ? sure : 0;
    });
    cast.offer(role, first_of_its_name(clues, cast, best));
}

/// `top` is the upper end of the spine, or none.
BoneIndex find_hips(const Clues& clues, const Cast& cast, BoneIndex top) {
    const BoneIndex over_legs = fork_of_pair(clues, cast, left_upper_leg);
    if (!over_legs.valid()) {
        const bool has_legs = cast[left_upper_leg].valid() && cast[right_upper_leg].valid();
        return clues.best_bone([&](BoneIndex bone) {
            const bool is_named = clues[bone].part == Part::hips || clues[bone].part == Part::lower_body;
            return !has_legs && is_named && top.valid() && cast.allows(hips, bone) ? sure : 0;
        });
    }
    const BoneIndex over_all = clues.fork(over_legs, top);
    const auto height_of = [&](BoneIndex bone) { return clues[bone].position.y; };
    const bool is_on_floor = over_all.valid() && clues[over_all].part == Part::none &&
                             height_of(over_all) < 0.5F * height_of(cast[left_upper_leg]);
    const BoneIndex lowest = over_all.valid() && !is_on_floor ? over_all : over_legs;
    // A lower body turns apart from the upper one, and motions expect that.
    for (BoneIndex bone = over_legs; clues.carries(lowest, bone); bone = clues.parent(bone)) {
        if (clues[bone].part == Part::lower_body && !clues.carries(bone, top)) {
            return bone;
        }
    }
    // The legs may hang on the spine's first bone, or on a helper, just below the true hips.
    const BoneIndex above = clues.parent(lowest);
    const bool is_misplaced = clues[lowest].part != Part::hips && above.valid() && clues[above].part == Part::hips;
    return is_misplaced ? above : lowest;
}

bool is_torso(const Clue& clue) {
    return clue.side == Side::none && clue.part >= Part::torso && clue.part <= Part::spine;
}

/// The bones that bend the back, from the hips up to `top`.
std::vector<BoneIndex> trace_spine(const Clues& clues, const Cast& cast, BoneIndex top) {
    std::vector<BoneIndex> path;
    for (BoneIndex bone = top; bone.valid() && !clues.carries(bone, cast[hips]); bone = clues.parent(bone)) {
        const BoneRole role = cast.role_of(bone);
        const bool is_unnamed_flesh = clues[bone].part == Part::none && clues[bone].has_skin && cast[hips].valid();
        if ((role >= spine && role <= upper_chest) ||
            (cast.is_free(bone) && (is_torso(clues[bone]) || is_unnamed_flesh))) {
            path.push_back(bone);
        }
    }
    std::ranges::reverse(path);
    return path;
}

void guess_spine(const Clues& clues, Cast& cast, BoneIndex top) {
    const std::vector<BoneIndex> path = trace_spine(clues, cast, top);
    if (path.empty()) {
        // In a rig of loose boxes the body carries nothing.
        const bool has_limbs = cast[left_upper_arm].valid() || cast[left_upper_leg].valid();
        cast.offer(spine, first_of_its_name(clues, cast, clues.best_bone([&](BoneIndex bone) {
                       const bool is_flesh = clues[bone].moves_skin || !clues.has_any_skin();
                       return has_limbs && is_torso(clues[bone]) && is_flesh && cast.allows(spine, bone) ? sure : 0;
                   })));
        return;
    }
    cast.offer(spine, path.front());
    cast.offer(chest, path[path.size() / 2]);
    cast.offer(upper_chest, cast[chest].valid() ? path.back() : BoneIndex{});
}

}  // namespace

void guess_trunk(const Clues& clues, Cast& cast) {
    guess_head(clues, cast);
    guess_in_head(clues, cast, left_eye, Part::eye, Side::left);
    guess_in_head(clues, cast, right_eye, Part::eye, Side::right);
    guess_in_head(clues, cast, jaw, Part::jaw, Side::none);

    // The spine leads to the neck, unless the head hangs apart from the body that carries the arms.
    const BoneIndex over_arms = fork_of_pair(clues, cast, left_upper_arm);
    const BoneIndex crown = cast[cast[neck].valid() ? neck : head];
    const BoneIndex under_neck = crown.valid() ? clues.parent(crown) : BoneIndex{};
    const bool is_apart = !under_neck.valid() || (clues.carries(under_neck, over_arms) && over_arms != crown);
    const BoneIndex top = is_apart && over_arms.valid() ? over_arms : under_neck;
    cast.offer(hips, find_hips(clues, cast, top));
    guess_spine(clues, cast, top);
}

}  // namespace sinew::detail::roles
