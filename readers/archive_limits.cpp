#include "readers/archive_limits.hpp"

#include "readers/io/budget.hpp"

namespace sinew::detail {

ArchiveLimits::ArchiveLimits(const Limits& given, std::optional<std::uint64_t> archive_size) noexcept : limits_(given) {
    if (!archive_size) {
        return;
    }
    constexpr std::uint64_t search_cost = 16;
    const std::uint64_t most = most_expanded_bytes(given, *archive_size);
    most_searched_ = most / search_cost;
    if (most < given.max_unpacked_bytes) {
        limits_.max_unpacked_bytes = most;
        is_narrowed_ = true;
    }
}

Diagnostic ArchiveLimits::corrected(Diagnostic error) const {
    constexpr std::string_view narrowed = "max_unpacked_bytes";
    const std::size_t at = error.cause.rfind(narrowed);
    if (is_narrowed_ && error.code == Code::limit_exceeded && at != std::string::npos) {
        error.cause.replace(at, narrowed.size(), "max_expansion");
    }
    return error;
}

}  // namespace sinew::detail
