#pragma once

#include "runtime/skin_plan.hpp"

#include <sinew/runtime/pose.hpp>

#include <cstdint>
#include <vector>

namespace sinew::detail {

/// Which sections draw from each block of the skin plan. Sections 64 apart share a bit, which costs only time.
class SectionBlocks {
public:
    static constexpr auto kind = DerivedData::Kind::section_blocks;

    explicit SectionBlocks(const Model& model)
        : sections_(DerivedData::get<SkinPlan>(model).chunks.size() * SkinPlan::blocks_in_chunk) {
        const Mesh& mesh = model.mesh();
        for (std::size_t index = 0; index < mesh.sections.size(); ++index) {
            const Section& section = mesh.sections[index];
            for (const VertexIndex vertex : std::span{mesh.indices}.subspan(section.first_index, section.index_count)) {
                sections_[vertex / max_lanes] |= bit_of(index);
            }
        }
    }

    [[nodiscard]] static std::uint64_t visible_in(const Model& model, const Pose& pose) noexcept {
        std::uint64_t visible = 0;
        for (std::size_t index = 0; pose.is_visible() && index < model.mesh().sections.size(); ++index) {
            visible |= pose.value(Property::section_visibility, index) >= 0.5F ? bit_of(index) : 0;
        }
        return visible;
    }

    /// A bit for each of the chunk's blocks that those sections need.
    [[nodiscard]] std::uint32_t wanted(std::size_t chunk, std::uint64_t sections) const noexcept {
        std::uint32_t blocks = 0;
        for (std::uint32_t block = 0; block < SkinPlan::blocks_in_chunk; ++block) {
            blocks |= (sections_[chunk * SkinPlan::blocks_in_chunk + block] & sections) != 0 ? 1U << block : 0U;
        }
        return blocks;
    }

private:
    [[nodiscard]] static std::uint64_t bit_of(std::size_t section) noexcept { return std::uint64_t{1} << section % 64; }

    std::vector<std::uint64_t> sections_;
};

}  // namespace sinew::detail
