#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace sinew::detail {

/// The two keys about a time, which are the same one outside the keys.
struct KeySpan {
    std::size_t from = 0;
    std::size_t to = 0;
    float fraction = 0.0F;
};

[[nodiscard]] inline KeySpan find_keys(std::span<const float> times, double seconds) noexcept {
    const auto time = static_cast<float>(seconds);
    // The last key at or before the time. The search has no branch to mispredict.
    std::size_t key = 0;
    for (std::size_t count = times.size(); count > 1; count -= count / 2) {
        key += times[key + count / 2] <= time ? count / 2 : 0;
    }
    if (key + 1 == times.size() || !(times[key] <= time)) {
        return {key, key, 0.0F};
    }
    const double fraction = (seconds - times[key]) / (double{times[key + 1]} - times[key]);
    return {key, key + 1, std::max(static_cast<float>(fraction), 0.0F)};
}

/// Cuts a long curve's time into equal slices, so that a search reads only a slice's few keys, however long it is.
class KeyIndex {
public:
    /// Without slices, so a search takes all keys.
    KeyIndex() = default;
    explicit KeyIndex(std::span<const float> times);

    /// As `find_keys`, on the times that it was made from.
    [[nodiscard]] KeySpan find(std::span<const float> times, double seconds) const noexcept {
        if (keys_before_.empty()) {
            return find_keys(times, seconds);
        }
        // The slice's own keys, and one on either side.
        const std::size_t slice = slice_of(static_cast<float>(seconds));
        const std::size_t first = std::max(keys_before_[slice], 1U) - 1;
        const std::size_t last = std::min<std::size_t>(keys_before_[slice + 1] + 1, times.size());
        const KeySpan keys = find_keys(times.subspan(first, last - first), seconds);
        return {first + keys.from, first + keys.to, keys.fraction};
    }

private:
    /// It never falls as the time rises.
    [[nodiscard]] std::size_t slice_of(float time) const noexcept {
        const double place = std::clamp((time - start_) * slices_a_second_, 0.0, last_slice_);
        return static_cast<std::uint32_t>(place);
    }

    std::vector<std::uint32_t> keys_before_;  ///< Of each slice, and of the end.
    double start_ = 0.0;
    double slices_a_second_ = 0.0;
    double last_slice_ = 0.0;
};

}  // namespace sinew::detail
