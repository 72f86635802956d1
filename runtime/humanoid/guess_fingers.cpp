#include "runtime/humanoid/guesses.hpp"

#include <algorithm>

namespace sinew::detail::roles {
namespace {

/// Bones from the palm outwards.
using Finger = std::vector<BoneIndex>;

constexpr std::array finger_parts{Part::thumb, Part::index, Part::middle, Part::ring, Part::little};
constexpr std::size_t joints_of_a_finger = 3;

/// The best line of the bones that `belongs` accepts. It may have one more than a finger has roles for.
Finger trace_finger(const Clues& clues, const std::function<bool(BoneIndex)>& belongs) {
    Finger finger = clues.best_chain(
        joints_of_a_finger + 1, [&](std::size_t, BoneIndex bone) { return belongs(bone) ? Clues::sure_fit : 0; },
        [&](BoneIndex above, BoneIndex below) { return clues.distance(above, below) > 0.0F; });
    std::erase(finger, BoneIndex{});
    return finger;
}

/// Fingers that are only numbered, or named in no known way: the thumb starts clearly nearest to the wrist, and
/// the others follow by their distance from it.
void sort_unnamed(const Clues& clues, BoneIndex hand, std::array<Finger, 5>& fingers) {
    constexpr std::size_t most_branches = 8;
    std::vector<Finger> found;
    std::size_t branches = 0;
    for (const BoneIndex root : clues.skeleton().depth_order()) {
        const auto is_unnamed = [&](BoneIndex bone) {
            return clues[bone].part == Part::finger || (clues[bone].part == Part::none && !fingers[0].empty());
        };
        if (clues.parent(root) == hand && is_unnamed(root) && ++branches <= most_branches) {
            Finger finger =
                trace_finger(clues, [&](BoneIndex bone) { return is_unnamed(bone) && clues.carries(root, bone); });
            if (clues[root].part == Part::finger || finger.size() >= joints_of_a_finger) {
                found.push_back(std::move(finger));
            }
        }
    }
    const auto sort_from = [&](BoneIndex origin) {
        std::ranges::stable_sort(found, {}, [&](const Finger& finger) { return clues.distance(origin, finger[0]); });
    };
    sort_from(hand);
    if (fingers[0].empty() && found.size() > 1 &&
        clues.distance(hand, found[0][0]) < 0.8F * clues.distance(hand, found[1][0])) {
        fingers[0] = std::move(found.front());
        found.erase(found.begin());
    }
    if (found.size() < fingers.size() && !fingers[0].empty()) {
        sort_from(fingers[0].back());
        std::ranges::move(found, fingers.begin() + 1);
    }
}

/// Of four bones either the last is a tip, which has no skin, or the first lies in the palm, near the wrist.
bool starts_in_palm(const Clues& clues, BoneIndex hand, const Finger& finger) {
    if (finger.size() <= joints_of_a_finger || (clues[finger[0]].moves_skin && !clues[finger[3]].moves_skin)) {
        return false;
    }
    return clues.distance(hand, finger[0]) < clues.distance(finger[0], finger[1]);
}

}  // namespace

void guess_fingers(const Clues& clues, Side side, Cast& cast) {
    const BoneIndex hand = cast[on_side(BoneRole::left_hand, side)];
    if (!hand.valid()) {
        return;
    }
    std::array<Finger, finger_parts.size()> fingers;
    std::ranges::transform(finger_parts, fingers.begin(), [&](Part part) {
        return trace_finger(clues,
                            [&](BoneIndex bone) { return clues[bone].part == part && clues.carries(hand, bone); });
    });
    if (std::all_of(fingers.begin() + 1, fingers.end(), [](const Finger& finger) { return finger.empty(); })) {
        sort_unnamed(clues, hand, fingers);
    }
    for (std::size_t index = 0; index < fingers.size(); ++index) {
        Finger& finger = fingers[index];
        if (index == 0 && finger.size() < joints_of_a_finger) {
            finger.emplace(finger.begin());  // A short thumb lacks its metacarpal.
        } else if (index > 0 && starts_in_palm(clues, hand, finger)) {
            finger.erase(finger.begin());
        }
        const BoneRole first = after(on_side(BoneRole::left_thumb_metacarpal, side), index * joints_of_a_finger);
        for (std::size_t joint = 0; joint < std::min(finger.size(), joints_of_a_finger); ++joint) {
            cast.offer(after(first, joint), finger[joint]);
        }
    }
}

}  // namespace sinew::detail::roles
