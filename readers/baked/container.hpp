#pragma once

#include "readers/io/budget.hpp"

#include <sinew/core/file_source.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

// The outside of a `.sinew` file: its header, and its table of checksummed sections.

namespace sinew::detail::baked {

/// A section as the file holds it.
struct StoredSection {
    std::span<const std::byte> bytes{};
    std::uint64_t content_size = 0;
    std::uint64_t checksum = 0;
    std::uint32_t flags = 0;

    /// Whether a reader that doesn't know its tag may go on without it.
    [[nodiscard]] bool is_optional() const noexcept;

    /// Fails unless the bytes have their checksum.
    void verify(std::string_view place) const;

    /// What it holds, verified. That lies in the file, or else is inflated into `buffer`.
    [[nodiscard]] std::span<const std::byte> open(Bytes& buffer, Budget& budget, std::string_view place) const;
};

/// A section as a diagnostic's place.
[[nodiscard]] std::string section_place(std::string_view tag);

/// By tag. They point into the file.
using StoredSections = std::map<std::string_view, StoredSection>;

/// Checks the header and the table, and that the sections fill the rest of the file exactly.
[[nodiscard]] StoredSections split_file(std::span<const std::byte> file);

struct NewSection {
    std::string_view tag{};
    Bytes content{};
};

/// With `deflate`, each section that gets smaller by it is deflated.
[[nodiscard]] Bytes join_file(std::span<const NewSection> sections, bool deflate);

}  // namespace sinew::detail::baked
