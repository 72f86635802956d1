#include "runtime/baking/leverage.hpp"

#include <glm/geometric.hpp>

#include <numeric>

namespace sinew::detail::baking {
namespace {

/// Metres. Hosts hang things on bones that have no vertices, and a morph may change a colour and move nothing.
constexpr float least_reach = 0.1F;

float largest_component(const glm::vec4& scale) noexcept {
    return std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
}

std::vector<float> radii_of(const Model& model, const PoseLayout& layout) {
    std::vector<float> radii(layout.bone_count);
    for (Slot slot = 0; slot < layout.bone_count; ++slot) {
        const glm::vec3 scale = to_transform(model.skeleton().rest_matrices()[layout.links[slot].bone]).scale;
        const float size = largest_component(key_value(scale));
        constexpr float collapsed = 1e-5F;  // Its size at rest says nothing of the size at which it shows.
        radii[slot] = size > collapsed ? least_reach / size : least_reach;
    }
    const Vertices& vertices = model.mesh().vertices;
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        for (const Influence& influence : vertices.influences[vertex]) {
            if (const PaletteEntry& entry = model.palette()[influence.entry]; entry.bone.valid()) {
                const glm::vec3 place = entry.inverse_bind * glm::vec4{vertices.positions[vertex], 1.0F};
                float& radius = radii[layout.slots[entry.bone]];
                radius = std::max(radius, glm::length(place));
            }
        }
    }
    return radii;
}

float reach_of(const Morph& morph, const Model& model) noexcept {
    float reach = least_reach;
    for (const auto& [vertex, offset] : morph.positions) {
        const PaletteEntry& entry = model.palette()[model.mesh().vertices.influences[vertex].front().entry];
        const glm::vec4 in_bone = entry.inverse_bind * key_value(offset);
        reach = std::max(
            reach, glm::length(entry.bone.valid() ? model.skeleton().rest_matrices()[entry.bone] * in_bone : in_bone));
    }
    return reach;
}

}  // namespace

Leverage::Leverage(const Model& model, std::span<const Track> tracks)
    : layout_(DerivedData::get<PoseLayout>(model)), radii_(radii_of(model, layout_)) {
    for (const Track& track : tracks.subspan(tracks_per_bone * layout_.bone_count)) {
        morph_reaches_.push_back(reach_of(model.morphs()[track.item], model));
    }
}

std::vector<float> Leverage::in(const Frame& frame) const {
    const auto translation = [&frame](Slot slot) { return frame.values[tracks_per_bone * slot]; };
    const auto scale = [&frame](Slot slot) { return largest_component(frame.values[tracks_per_bone * slot + 2]); };

    // How far all that each bone carries can lie from it, in its frame.
    std::vector<float> reaches = radii_;
    for (Slot slot = layout_.bone_count; slot-- > 0;) {
        if (const Slot parent = layout_.parent_slots[slot]; parent != no_slot) {
            reaches[parent] = std::max(reaches[parent], glm::length(translation(slot)) + scale(slot) * reaches[slot]);
        }
    }
    std::vector<float> sizes(layout_.bone_count);
    std::vector<float> metres;
    metres.reserve(frame.values.size());
    for (Slot slot = 0; slot < layout_.bone_count; ++slot) {
        const Slot parent = layout_.parent_slots[slot];
        const float parent_size = parent != no_slot ? sizes[parent] : 1.0F;
        sizes[slot] = parent_size * scale(slot);
        metres.insert(metres.end(), {parent_size, sizes[slot] * reaches[slot], parent_size * reaches[slot]});
    }
    metres.insert(metres.end(), morph_reaches_.begin(), morph_reaches_.end());
    return metres;
}

std::vector<float> Leverage::chain_sums(std::vector<float> amounts) const {
    const auto of_bone = [&amounts](Slot slot) {
        return std::span{amounts}.subspan(tracks_per_bone * slot, tracks_per_bone);
    };
    const auto own = [&of_bone](Slot slot) {
        return std::accumulate(of_bone(slot).begin(), of_bone(slot).end(), 0.0F);
    };

    // First the sum from its root to each bone. The leaves then hand theirs back up.
    std::vector<float> sums(layout_.bone_count);
    for (Slot slot = 0; slot < layout_.bone_count; ++slot) {
        const Slot parent = layout_.parent_slots[slot];
        sums[slot] = own(slot) + (parent != no_slot ? sums[parent] : 0.0F);
    }
    for (Slot slot = layout_.bone_count; slot-- > 0;) {
        if (const Slot parent = layout_.parent_slots[slot]; parent != no_slot) {
            sums[parent] = std::max(sums[parent], sums[slot]);
        }
        std::ranges::fill(of_bone(slot), sums[slot]);
    }
    return amounts;
}

}  // namespace sinew::detail::baking
