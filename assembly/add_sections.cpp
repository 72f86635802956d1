#include "assembly/steps.hpp"
#include "runtime/target_table.hpp"

namespace sinew::detail {
namespace {

/// Those that the model's clips show and hide, which must therefore stay apart.
std::vector<bool> switched_sections(const Model& model) {
    std::vector<bool> is_switched(model.mesh().sections.size());
    TargetFinder finder{model};
    for (const ClipPtr& clip : model.clips()) {
        for (const Channel& channel : clip->channels()) {
            if (channel.property == Property::section_visibility) {
                for (const std::uint32_t section : finder.find_new(channel)) {
                    is_switched[section] = true;
                }
            }
        }
    }
    return is_switched;
}

/// One draw range, and the source's sections that make it.
struct Range {
    Section section{};
    std::vector<SectionIndex> members{};
};

/// Gathers sections, in their draw order, into ranges that draw the same picture.
class Ranges {
public:
    explicit Ranges(const Model& model) : model_(model), open_(model.materials().size()) {}

    void add(SectionIndex index, bool may_merge) {
        const Section& section = model_.mesh().sections[index];
        const AlphaMode alpha = model_.materials()[section.material].alpha_mode;
        if (const Count open = open_[section.material];
            may_merge && open != 0 && is_in_order(open, alpha) && list_[open - 1].section.seen_by == section.seen_by) {
            list_[open - 1].members.push_back(index);
            return;
        }
        list_.emplace_back().section = section;
        list_.back().members.push_back(index);
        open_[section.material] = may_merge ? list_.size() : open_[section.material];
        (alpha == AlphaMode::blend ? last_blended_ : last_writing_depth_) = list_.size();
        last_ordered_ = alpha == AlphaMode::ordered_blend ? list_.size() : last_ordered_;
    }

    [[nodiscard]] std::vector<Range>& list() noexcept { return list_; }

private:
    using Count = std::size_t;  ///< A range's place, counted from 1. 0: none.

    /// Whether a section may be drawn as early as that range. Only solid ones may pass each other.
    [[nodiscard]] bool is_in_order(Count range, AlphaMode alpha) const noexcept {
        switch (alpha) {
            case AlphaMode::blend: return range == last_blended_;
            case AlphaMode::ordered_blend: return range == last_writing_depth_;
            default: return range > last_ordered_;
        }
    }

    const Model& model_;
    std::vector<Range> list_;
    std::vector<Count> open_;  ///< By material: its latest range that takes more.
    Count last_blended_ = 0;
    Count last_writing_depth_ = 0;
    Count last_ordered_ = 0;
};

void append_triangles(const Section& section, const Piece& piece, std::vector<VertexIndex>& indices) {
    const std::vector<VertexIndex>& from = piece.model().mesh().indices;
    for (std::size_t corner = section.first_index; corner < section.first_index + section.index_count; corner += 3) {
        if (piece.keeps_triangle[corner / 3]) {
            for (const VertexIndex vertex : std::span{from}.subspan(corner, 3)) {
                indices.push_back(piece.map.vertices[vertex]);
            }
        }
    }
}

}  // namespace

void add_sections(Piece& piece, Draft& draft) {
    const std::vector<Section>& sections = piece.model().mesh().sections;
    draft.spend(std::span{piece.model().mesh().indices}.size_bytes() + std::span{sections}.size_bytes(), piece);
    const std::vector<bool> is_switched = switched_sections(piece.model());
    Ranges ranges{piece.model()};
    for (std::size_t index = 0; index < sections.size(); ++index) {
        if (piece.draws(sections[index])) {
            ranges.add(SectionIndex{index}, draft.settings.merge_sections && !is_switched[index]);
        }
    }
    Mesh& mesh = draft.parts.mesh;
    const TakenNames taken{mesh.sections};
    // The body's clips still name its sections that have been hidden or merged. A part of its own model has those.
    const TakenNames of_body{&piece.model() == &draft.body ? mesh.sections : draft.body.mesh().sections};
    piece.map.sections.resize(sections.size());
    for (auto& [section, members] : ranges.list()) {
        section.first_index = static_cast<std::uint32_t>(mesh.indices.size());
        for (const SectionIndex member : members) {
            append_triangles(sections[member], piece, mesh.indices);
            piece.map.sections[member] = SectionIndex{mesh.sections.size()};
        }
        section.index_count = static_cast<std::uint32_t>(mesh.indices.size()) - section.first_index;
        remap(section.material, piece.map.materials);
        taken.set_apart(section, piece);
        of_body.set_apart(section, piece);
        mesh.sections.push_back(std::move(section));
    }
}

}  // namespace sinew::detail
