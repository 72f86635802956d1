#include "assembly/steps.hpp"
#include "runtime/target_table.hpp"
#include "src/channel_bytes.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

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

/// One copy of each channel for each item that it drives.
std::vector<Channel> moved_channels(const Clip& clip, const Piece& piece, Draft& draft) {
    std::vector<Channel> moved;
    TargetFinder finder{piece.model()};
    for (std::size_t index = clip.channels().size(); index-- > 0;) {  // The last one wins.
        const Channel& channel = clip.channels()[index];
        const std::vector<std::uint32_t> items = finder.find_new(channel);
        for (const std::uint32_t item : items | std::views::reverse) {
            if (std::optional<Target> target = moved_target(channel, item, piece, draft)) {
                draft.spend(bytes_of(channel), piece);
                moved.emplace_back(channel).target = *std::move(target);
            }
        }
    }
    std::ranges::reverse(moved);
    return moved;
}

using AnchorsByName = std::unordered_map<std::string_view, AnchorIndex>;

ClipBuilder moved_clip(const Clip& clip, const AnchorsByName& anchors, const Piece& piece, Draft& draft) {
    ClipBuilder moved = clip.edit();
    moved.channels = moved_channels(clip, piece, draft);
    draft.spend(sizeof(Clip) + std::span{moved.events}.size_bytes(), piece);
    for (Event& event : moved.events) {
        const auto found = anchors.find(event.anchor);
        if (AnchorIndex anchor = found != anchors.end() ? found->second : AnchorIndex{};
            anchor.valid() && remap(anchor, piece.map.anchors)) {
            event.anchor = draft.parts.rig.anchors[anchor].name;
        }
    }
    return moved;
}

}  // namespace

void add_clips(const Piece& piece, Draft& draft) {
    std::vector<std::string>& numbers = draft.parts.numbers;
    std::unordered_set<std::string> known{numbers.begin(), numbers.end()};
    for (const std::string& number : piece.model().numbers()) {
        if (known.insert(number).second) {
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
    const AnchorsByName anchors = index_by_name<AnchorIndex>(piece.model().rig().anchors);
    for (const ClipPtr& clip : piece.model().clips()) {
        ClipBuilder moved = moved_clip(*clip, anchors, piece, draft);
        taken.set_apart(moved, piece);
        draft.parts.clips.push_back(draft.report.take(std::move(moved).build()));
    }
}

}  // namespace sinew::detail
