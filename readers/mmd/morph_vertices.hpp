#pragma once

#include "readers/mmd/item.hpp"
#include "readers/mmd/tally.hpp"

#include <utility>
#include <vector>

namespace sinew::detail::mmd {

/// Checks the vertices that morphs name, one morph after another.
class MorphVertices {
public:
    explicit MorphVertices(std::size_t vertex_count) : last_morph_of_vertex_(vertex_count) {}

    /// Whether the morph's offset for this vertex can be kept.
    [[nodiscard]] bool accept(const Item& morph, VertexIndex vertex) {
        if (vertex >= last_morph_of_vertex_.size()) [[unlikely]] {
            strays_.add(morph.kind, morph.index, morph.name);
            return false;
        }
        if (std::exchange(last_morph_of_vertex_[vertex], MorphIndex{morph.index}) == MorphIndex{morph.index})
            [[unlikely]] {
            repeats_.add(morph.kind, morph.index, morph.name);
        }
        return true;
    }

    void warn(Report& report) const {
        strays_.warn(report);
        repeats_.warn(report);
    }

private:
    std::vector<MorphIndex> last_morph_of_vertex_;
    Tally strays_{Code::invalid_index, "an offset is for a vertex that doesn't exist; left out"};
    Tally repeats_{Code::malformed, "a vertex is listed twice; it gets both offsets"};
};

}  // namespace sinew::detail::mmd
