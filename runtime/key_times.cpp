#include "runtime/key_times.hpp"

#include <numeric>

namespace sinew::detail {

KeyIndex::KeyIndex(std::span<const float> times) {
    constexpr std::size_t fewest_keys = 65;  // Fewer lie in a few lines of the cache.
    constexpr std::size_t keys_a_slice = 4;
    if (times.size() < fewest_keys || times.front() == times.back()) {
        return;
    }
    const std::size_t slices = times.size() / keys_a_slice;
    start_ = times.front();
    slices_a_second_ = static_cast<double>(slices) / (times.back() - start_);
    last_slice_ = static_cast<double>(slices - 1);
    keys_before_.resize(slices + 1);
    for (const float time : times) {
        ++keys_before_[slice_of(time) + 1];
    }
    std::partial_sum(keys_before_.begin(), keys_before_.end(), keys_before_.begin());
}

}  // namespace sinew::detail
