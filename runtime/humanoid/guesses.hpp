#pragma once

#include "runtime/humanoid/cast.hpp"
#include "runtime/humanoid/clues.hpp"

// The steps that fill a cast, in the order in which they must run.

namespace sinew::detail::roles {

/// The shoulder, the arm, the hand, the leg, the foot and the toes.
void guess_limbs(const Clues& clues, Side side, Cast& cast);

/// The head with its eyes and jaw, the neck, the hips and the spine.
void guess_trunk(const Clues& clues, Cast& cast);

/// Exchanges the arms, the legs or the eyes if their names plainly have left and right the wrong way round.
void settle_sides(const Clues& clues, Cast& cast);

void guess_fingers(const Clues& clues, Side side, Cast& cast);

/// The highest free bone of those that repeat this one's name straight above it, as a wrist does a hand's.
[[nodiscard]] inline BoneIndex first_of_its_name(const Clues& clues, const Cast& cast, BoneIndex bone) {
    while (cast.is_free(bone) && cast.is_free(clues.parent(bone))) {
        const Clue& above = clues[clues.parent(bone)];
        const Clue& own = clues[bone];
        if (above.part != own.part || above.side != own.side || above.strange_words > own.strange_words) {
            break;
        }
        bone = clues.parent(bone);
    }
    return bone;
}

}  // namespace sinew::detail::roles
