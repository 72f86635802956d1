#pragma once

#include "readers/io/byte_cursor.hpp"

#include <sinew/core/file_source.hpp>

#include <xxhash.h>

#include <algorithm>
#include <string>
#include <vector>

// Takes `.sinew` files apart and puts them together as the manual says, with none of the library's code.

namespace sinew::test {

/// The numbers' bytes, one after another.
template <class... Numbers>
std::string pack(Numbers... numbers) {
    return (std::string{reinterpret_cast<const char*>(&numbers), sizeof(numbers)} + ...);
}

struct ForgedFile {
    struct Section {
        std::string tag{};
        std::uint32_t flags = 0;
        std::string stored{};
        std::uint64_t inflated_size = 0;  ///< 0: that of `stored`.
    };

    explicit ForgedFile(const Bytes& file) {
        const auto count = detail::load<std::uint32_t>(&file[12]);
        std::size_t next = 24 + 32 * count;
        for (std::size_t entry = 16; sections.size() < count; entry += 32) {
            const auto flags = detail::load<std::uint32_t>(&file[entry + 4]);
            const auto size = detail::load<std::uint64_t>(&file[entry + 8]);
            sections.push_back({std::string{detail::as_text(file).substr(entry, 4)}, flags,
                                std::string{detail::as_text(file).substr(next, size)},
                                flags == 2 ? detail::load<std::uint64_t>(&file[entry + 16]) : 0});
            next += size;
        }
    }

    Section& operator[](std::string_view tag) {
        return *std::find_if(sections.begin(), sections.end(), [&](const Section& one) { return one.tag == tag; });
    }

    /// With every size and checksum right.
    [[nodiscard]] std::string text() const {
        const auto checksum = [](const std::string& text) { return pack(XXH3_64bits(text.data(), text.size())); };
        std::string head = "\x89SINEW\r\n" + pack(version, static_cast<std::uint32_t>(sections.size()));
        std::string body;
        for (const auto& [tag, flags, stored, inflated_size] : sections) {
            const std::uint64_t size = stored.size();
            head += tag + pack(flags, size, inflated_size == 0 ? size : inflated_size) + checksum(stored);
            body += stored;
        }
        return head + checksum(head) + body;
    }

    std::uint32_t version = 1;
    std::vector<Section> sections;
};

}  // namespace sinew::test
