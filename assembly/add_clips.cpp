#include "assembly/steps.hpp"
#include "runtime/target_table.hpp"

#include <algorithm>
#include <optional>

namespace sinew::detail {
namespace {

template <class Item, class IndexType>
std::optional<Target> target_at(const std::vector<Item>& items, IndexType index) {
    return index.valid() ? std::optional{Target{items[index].name, index.value()}} : std::nullopt;
}

/// What a channel that drove the piece's `item` drives in the draft, if anything.
std::optional<Target> moved_target(const Channel& channel, std::uint32_t item, const Piece& piece, const Draft& draft) {
    const ModelBuilder& parts = draft.parts;
    switch (channel.property) {
        case Property::morph: return target_at(parts.morphs, piece.map.morphs[item]);
        case Property::ik: return target_at(parts.rig.ik_chains, piece.ik_chains[item]);
        case Property::closure: return target_at(parts.rig.closures, piece.closures[item]);
        case Property::section_visibility: return target_at(parts.mesh.sections, piece.map.sections[item]);
        case Property::material_frame: return target_at(parts.materials, piece.map.materials[item]);
        case Property::number:
        case Property::visibility:
        case Property::ragdoll:
        case Property::foot_placement:
        case Property::gaze: return channel.target;
        default: return target_at(parts.bones, piece.corrections[item] ? BoneIndex{} : piece.map.bones[item]);
    }
}

ClipBuilder moved_clip(const Clip& clip, const Piece& piece, const Draft& draft) {
    ClipBuilder moved = clip.edit();
    std::vector<Channel> channels = std::exchange(moved.channels, {});
    for (Channel& channel : channels) {
        std::vector<Target> targets;
        for (const std::uint32_t item : find_targets(piece.model(), channel)) {
            if (std::optional<Target> target = moved_target(channel, item, piece, draft)) {
                targets.push_back(*std::move(target));
            }
        }
        for (Target& target : targets) {
            channel.target = std::move(target);
            moved.channels.push_back(channel);
        }
    }
    for (Event& event : moved.events) {
        if (AnchorIndex anchor = piece.model().find_anchor(event.anchor);
            anchor.valid() && remap(anchor, piece.map.anchors)) {
            event.anchor = draft.parts.rig.anchors[anchor].name;
        }
    }
    return moved;
}

}  // namespace

void add_clips(const Piece& piece, Draft& draft) {
    std::vector<std::string>& numbers = draft.parts.numbers;
    for (const std::string& number : piece.model().numbers()) {
        if (std::ranges::find(numbers, number) == numbers.end()) {
            numbers.push_back(number);
        }
    }
    if (&piece.model() == &draft.body && !piece.part->mount) {
        return;  // They are there already.
    }
    if (!piece.model().clips().empty() &&
        std::ranges::any_of(piece.corrections, [](const auto& correction) { return correction.has_value(); })) {
        draft.report.warn(
            Code::unmatched_channel, piece.place(),
            "its clips leave the rebound bones alone, as their keys don't suit the body's; retarget them");
    }
    const TakenNames taken{draft.parts.clips};
    for (const ClipPtr& clip : piece.model().clips()) {
        ClipBuilder moved = moved_clip(*clip, piece, draft);
        taken.set_apart(moved, piece);
        draft.parts.clips.push_back(draft.report.take(std::move(moved).build()));
    }
}

}  // namespace sinew::detail
