#pragma once

#include <sinew/core/model.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace sinew::detail {

/// A model's bones and palette entries in depth-first order, so that those of a subtree stand together.
class PaletteSubtrees {
public:
    explicit PaletteSubtrees(const Model& model);

    /// Calls `visit(bone, entries)` for each bone that `is_chosen` and has no such ancestor, with all the entries
    /// that it carries. Takes linear time.
    template <class IsChosen, class Visit>
    void for_each_topmost(const IsChosen& is_chosen, const Visit& visit) const noexcept {
        for (std::size_t place = 0; place + 1 < nodes_.size();) {
            const Node& node = nodes_[place];
            if (is_chosen(node.bone)) {
                visit(node.bone, std::span{entries_}.first(nodes_[node.end].first_entry).subspan(node.first_entry));
                place = node.end;
            } else {
                ++place;
            }
        }
    }

private:
    struct Node {
        BoneIndex bone{};
        std::uint32_t end = 0;  ///< The first node past its descendants.
        std::uint32_t first_entry = 0;
    };

    std::vector<Node> nodes_;  ///< And one for the end.
    std::vector<PaletteIndex> entries_;
};

}  // namespace sinew::detail
