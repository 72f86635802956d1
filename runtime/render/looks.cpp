#include "runtime/render/looks.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>
#include <tuple>

namespace sinew::detail::gl {
namespace {

/// It compares bits, so that even numbers that aren't finite have an order.
auto sort_key(const Look& look) noexcept {
    using Bits = std::array<std::uint32_t, sizeof(MaterialValues) / sizeof(float)>;
    return std::tuple{look.mirrors, look.state.base_texture.value(), std::bit_cast<Bits>(look.state.values)};
}

}  // namespace

void find_runs(const Mesh& mesh, std::span<const Figure> figures, std::vector<Run>& runs) {
    runs.clear();
    for (std::size_t index = 0; index < mesh.sections.size(); ++index) {
        const Section& section = mesh.sections[index];
        const auto shows_it = [&](const Figure& figure) { return figure.frame->section_visible[index] != 0; };
        if (section.index_count == 0 || std::none_of(figures.begin(), figures.end(), shows_it)) {
            continue;
        }
        const auto treats_it_as_last_run = [&](const Figure& figure) {
            return shows_it(figure) == (figure.frame->section_visible[runs.back().first_section] != 0);
        };
        if (runs.empty() || runs.back().material != section.material ||
            runs.back().first_index + runs.back().index_count != section.first_index ||
            !std::all_of(figures.begin(), figures.end(), treats_it_as_last_run)) {
            runs.push_back({.first_section = index, .material = section.material, .first_index = section.first_index});
        }
        runs.back().index_count += section.index_count;
    }
}

std::span<const Look> Looks::group(const Run& run, std::span<const Figure> figures) {
    entries_.clear();
    for (const auto& [frame, model_to_eye, deformation] : figures) {
        if (frame->section_visible[run.first_section] == 0) {
            continue;
        }
        Look look{frame->materials[run.material], glm::determinant(glm::mat3{model_to_eye}) < 0.0F};
        MaterialValues& values = look.state.values;
        const Copy copy{
            model_to_eye,
            std::exchange(values.base_color, glm::vec4{0.0F}),
            {std::exchange(values.uv_scale, glm::vec2{0.0F}), std::exchange(values.uv_offset, glm::vec2{0.0F})},
            deformation};
        entries_.push_back({look, copy});
    }
    const auto comes_before = [](const Entry& a, const Entry& b) { return sort_key(a.look) < sort_key(b.look); };
    if (!std::is_sorted(entries_.begin(), entries_.end(), comes_before)) {
        std::stable_sort(entries_.begin(), entries_.end(), comes_before);
    }

    copies_.resize(entries_.size());
    looks_.clear();
    std::size_t first = 0;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        copies_[index] = entries_[index].copy;
        if (index == 0 || comes_before(entries_[first], entries_[index])) {
            looks_.push_back(entries_[index].look);
            first = index;
        }
        looks_.back().copies = std::span{copies_}.subspan(first, index + 1 - first);
    }
    return looks_;
}

}  // namespace sinew::detail::gl
