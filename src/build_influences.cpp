#include "src/build_steps.hpp"
#include "src/check.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace sinew::detail {
namespace {

/// Weights that sum to 1 within this keep their bits, so that building twice changes nothing.
constexpr float sum_tolerance = 1e-6F;

/// One vertex's influences in the form that a Model promises.
class CleanInfluences {
public:
    CleanInfluences(std::span<const Influence> given, std::size_t palette_size, const ItemCheck& check) {
        float total = 0.0F;
        for (const Influence& influence : given) {
            if (influence.weight == 0.0F) {
                continue;
            }
            if (!(influence.weight > 0.0F)) {
                check.fail(Code::invalid_weights, concat("a weight is ", influence.weight));
            }
            check.index(influence.entry, palette_size, "palette entry", "palette entries");
            add(influence, check);
            total += influence.weight;
        }
        if (count_ == 0 || !std::isfinite(total)) {
            check.fail(Code::invalid_weights, concat("its weights sum to ", total));
        }
        if (std::abs(total - 1.0F) > sum_tolerance || count_ == 1) {
            for (std::size_t index = 0; index < count_; ++index) {
                kept_[index].weight = std::max(kept_[index].weight / total, std::numeric_limits<float>::min());
            }
        }
    }

    [[nodiscard]] std::span<const Influence> list() const noexcept { return {kept_.data(), count_}; }

private:
    void add(const Influence& influence, const ItemCheck& check) {
        for (std::size_t index = 0; index < count_; ++index) {
            if (kept_[index].entry == influence.entry) {
                kept_[index].weight += influence.weight;
                return;
            }
        }
        if (count_ == max_influences) {
            check.fail(Code::invalid_weights, concat("more than ", max_influences, " influences"));
        }
        kept_[count_++] = influence;
    }

    std::array<Influence, max_influences> kept_{};
    std::size_t count_ = 0;
};

/// Whether cleaning would neither change nor reject them, as is so for nearly every vertex.
bool are_clean(std::span<const Influence> influences, std::size_t palette_size) noexcept {
    const auto is_usable = [palette_size](Influence one) { return one.weight > 0.0F && one.entry < palette_size; };
    const auto is_whole = [](float total) { return std::abs(total - 1.0F) <= sum_tolerance; };
    if (influences.size() == 1) {
        return influences[0].weight == 1.0F && is_usable(influences[0]);
    }
    if (influences.size() == 2) {
        return is_usable(influences[0]) && is_usable(influences[1]) && influences[0].entry != influences[1].entry &&
               is_whole(influences[0].weight + influences[1].weight);
    }
    if (influences.size() > max_influences) {
        return false;
    }
    float total = 0.0F;
    std::uint64_t seen = 0;  // Entries that are a multiple of 64 apart look alike, and take the long way.
    for (const Influence& influence : influences) {
        const std::uint64_t bit = std::uint64_t{1} << (influence.entry % 64);
        if (!is_usable(influence) || (seen & bit) != 0) {
            return false;
        }
        seen |= bit;
        total += influence.weight;
    }
    return is_whole(total);
}

void check_ends(const InfluenceTable::Packed& table) {
    if (!std::ranges::is_sorted(table.ends) ||
        (table.ends.empty() ? 0 : table.ends.back()) != table.influences.size()) {
        fail(Code::invalid_size, "mesh",
             concat("the vertices' ends don't rise to the ", table.influences.size(), " influences"));
    }
}

}  // namespace

void build_influences(InfluenceTable& influences, std::size_t palette_size) {
    InfluenceTable::Packed table = influences.release();
    check_ends(table);
    // Cleaning never lengthens a vertex's list, so it can work in place.
    Influence* const all = table.influences.data();
    std::uint32_t first = 0;
    std::uint32_t kept = 0;
    for (std::size_t vertex = 0; vertex < table.ends.size(); ++vertex) {
        const std::span<const Influence> given{all + first, all + table.ends[vertex]};
        if (!are_clean(given, palette_size)) [[unlikely]] {
            const CleanInfluences clean{given, palette_size, {"vertex", vertex}};
            kept = static_cast<std::uint32_t>(std::ranges::copy(clean.list(), all + kept).out - all);
        } else if (kept == first) {
            kept = table.ends[vertex];
        } else {
            for (const Influence& influence : given) {
                all[kept++] = influence;
            }
        }
        first = std::exchange(table.ends[vertex], kept);
    }
    table.influences.resize(kept);
    influences = InfluenceTable{std::move(table)};
}

}  // namespace sinew::detail
