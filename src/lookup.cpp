#include "src/lookup.hpp"

#include "src/check.hpp"

#include <algorithm>
#include <numeric>

namespace sinew::detail {
namespace {

/// Levenshtein's distance, ignoring case, over the first bytes only so that it stays cheap.
std::size_t edit_distance(std::string_view one, std::string_view other) {
    constexpr std::size_t most_bytes = 64;
    const std::string first = ascii_lower(one.substr(0, most_bytes));
    const std::string second = ascii_lower(other.substr(0, most_bytes));
    std::vector<std::size_t> row(second.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : first) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t replaced = diagonal + (letter == second[column - 1] ? 0 : 1);
            diagonal = std::exchange(row[column], std::min({replaced, row[column] + 1, row[column - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

void fail_unknown(std::string place, std::string_view kind, std::string_view name,
                  std::span<const std::string_view> known) {
    std::vector<std::size_t> distances(known.size());
    std::ranges::transform(known, distances.begin(),
                           [name](std::string_view other) { return edit_distance(name, other); });
    const auto nearest = known.begin() + (std::ranges::min_element(distances) - distances.begin());
    const std::string advice = known.empty() ? ", nor any other" : "; the nearest is " + quote(*nearest);
    fail(Code::unknown_name, std::move(place), concat("there is no ", kind, ' ', quote(name), advice));
}

ClipPtr require_clip(const ClipLibrary& clips, std::string_view name, const std::string& place) {
    ClipPtr clip = clips.find(name);
    if (!clip) {
        fail_unknown(place, "clip", name, clips.names());
    }
    return clip;
}

void check_blend_space(const BlendSpace& space, const std::string& place) {
    const ItemCheck check{place};
    if (space.x.empty()) {
        check.fail(Code::invalid_argument, "the blend space names no parameter for x");
    }
    if (space.points.empty() || space.points.size() > max_blend_points) {
        check.fail(Code::invalid_size,
                   concat("the blend space has ", space.points.size(), " points, but takes 1 to ", max_blend_points));
    }
    for (auto point = space.points.begin(); point != space.points.end(); ++point) {
        check.finite("a point of the blend space", point->position);
        if (space.y.empty() && point->position.y != 0.0F) {
            check.fail(Code::invalid_argument, concat(quote(point->clip), " has a y, but no parameter is named for y"));
        }
        for (auto earlier = space.points.begin(); earlier != point; ++earlier) {
            if (earlier->position == point->position) {
                check.fail(Code::invalid_number,
                           concat(quote(earlier->clip), " and ", quote(point->clip), " stand at the same place"));
            }
        }
    }
}

}  // namespace sinew::detail
