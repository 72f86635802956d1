#pragma once

#include <sinew/core/diagnostic.hpp>
#include <sinew/core/limits.hpp>

#include <cstdint>
#include <optional>

namespace sinew::detail {

/// Holds the files of a zip to what `Limits::max_expansion` allows for the zip itself. A reader knows only
/// the unpacked size, so the two ratios would otherwise multiply.
class ArchiveLimits {
public:
    /// With no archive it changes nothing.
    ArchiveLimits(const Limits& given, std::optional<std::uint64_t> archive_size) noexcept;

    /// For a reader.
    [[nodiscard]] const Limits& limits() const noexcept { return limits_; }

    /// The most bytes that may be searched for a format's signs, as that costs many times their number.
    [[nodiscard]] std::uint64_t most_searched() const noexcept { return most_searched_; }

    /// A reader's error, made to name the field that is to be raised.
    [[nodiscard]] Diagnostic corrected(Diagnostic error) const;

private:
    Limits limits_;
    std::uint64_t most_searched_ = UINT64_MAX;
    bool is_narrowed_ = false;
};

}  // namespace sinew::detail
