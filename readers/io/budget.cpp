#include "readers/io/budget.hpp"

#include "readers/io/path_map.hpp"
#include "src/report.hpp"

#include <algorithm>

namespace sinew::detail {
namespace {

std::uint64_t saturated_sum(std::uint64_t first, std::uint64_t second) noexcept {
    return first + std::min(second, UINT64_MAX - first);
}

/// A host's source may serve paths that Sinew's own would refuse.
std::string file_key(std::string_view path) {
    try {
        return path_keys(path).loose;
    } catch (const Failure&) {
        return std::string{path};
    }
}

}  // namespace

std::uint64_t most_expanded_bytes(const Limits& limits, std::uint64_t input_bytes) noexcept {
    constexpr std::uint64_t least_input = 1U << 20U;
    const std::uint64_t input = std::max(input_bytes, least_input);
    return limits.max_expansion > UINT64_MAX / input ? UINT64_MAX : limits.max_expansion * input;
}

void Budget::add_input(std::uint64_t bytes) noexcept {
    input_ = saturated_sum(input_, bytes);
    most_ = std::min(limits_.max_unpacked_bytes, most_expanded_bytes(limits_, input_));
}

void Budget::claim_file(std::string_view path, std::uint64_t bytes) {
    add_input(files_.insert(file_key(path)).second ? bytes : 0);
    claim(bytes, [&] { return concat("file ", quote(path)); });
}

void Budget::refuse(std::uint64_t bytes, std::string_view place) const {
    const std::uint64_t total = saturated_sum(claimed_, bytes);
    if (total > most_expanded_bytes(limits_, input_) && total <= limits_.max_unpacked_bytes) {
        fail(Code::limit_exceeded, std::string{place},
             concat(total, " bytes once unpacked, but the limit for ", input_, " bytes of input is ", most_,
                    "; raise Limits::max_expansion to allow more"));
    }
    fail(Code::limit_exceeded, std::string{place},
         concat(total, " bytes once unpacked, but the limit is ", limits_.max_unpacked_bytes,
                "; raise Limits::max_unpacked_bytes to allow more"));
}

}  // namespace sinew::detail
