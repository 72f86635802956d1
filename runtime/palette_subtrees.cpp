#include "runtime/palette_subtrees.hpp"

#include <utility>

namespace sinew::detail {

PaletteSubtrees::PaletteSubtrees(const Model& model) : nodes_(model.skeleton().size() + 1) {
    const Skeleton& skeleton = model.skeleton();
    std::vector<std::uint32_t> sizes(skeleton.size(), 1);
    for (std::size_t place = skeleton.size(); place-- > 0;) {
        if (const BoneIndex bone = skeleton.depth_order()[place]; skeleton[bone].parent.valid()) {
            sizes[skeleton[bone].parent] += sizes[bone];
        }
    }

    std::vector<std::uint32_t> places(skeleton.size());
    std::vector<std::uint32_t> next_child(skeleton.size());
    std::uint32_t next_root = 0;
    for (const BoneIndex bone : skeleton.depth_order()) {
        std::uint32_t& next = skeleton[bone].parent.valid() ? next_child[skeleton[bone].parent] : next_root;
        places[bone] = std::exchange(next, next + sizes[bone]);
        next_child[bone] = places[bone] + 1;
        nodes_[places[bone]] = {bone, next};
    }

    // A counting sort: each node first gets the end of its entries, and counts down as they are put in.
    const std::vector<PaletteEntry>& palette = model.palette();
    for (const PaletteEntry& entry : palette) {
        if (entry.bone.valid()) {
            ++nodes_[places[entry.bone]].first_entry;
        }
    }
    for (std::size_t place = 1; place < nodes_.size(); ++place) {
        nodes_[place].first_entry += nodes_[place - 1].first_entry;
    }
    entries_.resize(nodes_.back().first_entry);
    for (std::size_t entry = 0; entry < palette.size(); ++entry) {
        if (palette[entry].bone.valid()) {
            entries_[--nodes_[places[palette[entry].bone]].first_entry] = PaletteIndex{entry};
        }
    }
}

}  // namespace sinew::detail
