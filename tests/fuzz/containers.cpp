#include "tests/baked/forge.hpp"
#include "tests/blockbench/lz_writer.hpp"
#include "tests/fuzz/mutation.hpp"
#include "tests/support/zip_writer.hpp"

#include <sinew/core/formula_state.hpp>
#include <sinew/readers/io/zip_source.hpp>

#include <algorithm>
#include <bit>

namespace sinew::fuzz {
namespace {

using test::little_endian;

Bytes as_bytes(std::string_view text) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span{text});
    return {bytes.begin(), bytes.end()};
}

/// 0 if it lies past the end.
template <class Number>
std::size_t number_at(const std::string& file, std::size_t offset) {
    return offset + sizeof(Number) <= file.size() ? detail::load<Number>(&file[offset]) : 0;
}

bool has_all_sections(const std::string& file) {
    const std::size_t count = number_at<std::uint32_t>(file, 12);
    std::size_t end = 24 + 32 * count;
    for (std::size_t section = 0; section < count && end <= file.size(); ++section) {
        end += std::min(number_at<std::uint64_t>(file, 24 + 32 * section), file.size());
    }
    return count > 0 && end <= file.size();
}

/// The bytes of which `packed` made the text.
std::string unpacked(std::string_view text) {
    std::string bytes;
    std::uint32_t bits = 0;
    unsigned bit_count = 0;
    for (std::size_t at = 4; at < text.size();) {
        const auto length =
            static_cast<std::size_t>(std::clamp(std::countl_one(static_cast<std::uint8_t>(text[at])), 1, 3));
        std::uint32_t character = static_cast<std::uint8_t>(text[at]) & (0xFFU >> length);
        for (const char tail : text.substr(at + 1, length - 1)) {
            character = character << 6U | (static_cast<std::uint8_t>(tail) & 0x3FU);
        }
        at += length;
        if (character == 0x8000 || character == 0x8001) {
            return bytes.substr(0, bytes.size() / 2 * 2 - character % 2);
        }
        bits = bits << 15U | (character > 0x7FFF ? 0 : character);
        for (bit_count += 15; bit_count >= 8; bit_count -= 8) {
            bytes += static_cast<char>(bits >> (bit_count - 8));
        }
    }
    return bytes;
}

}  // namespace

void change_plain(std::string& file, const Change& change, Random&) { change(file); }

void change_glb(std::string& file, const Change& change, Random& random) {
    const std::size_t text_size = number_at<std::uint32_t>(file, 12);
    if (!file.starts_with("glTF") || 28 + text_size > file.size()) {
        change(file);
        return;
    }
    std::string text = file.substr(20, text_size);
    std::string binary = file.substr(28 + text_size);
    change(random() % 4 == 0 ? binary : text);
    text.resize((text.size() + 3) / 4 * 4, ' ');
    file = file.substr(0, 8) + little_endian(28 + text.size() + binary.size(), 4) + little_endian(text.size(), 4) +
           "JSON" + text + little_endian(binary.size(), 4) + "BIN" + '\0' + binary;
}

void change_lz(std::string& file, const Change& change, Random&) {
    std::string bytes = unpacked(file);
    change(bytes);
    file = test::packed(bytes);
}

void change_zip(std::string& file, const Change& change, Random& random) {
    const Result<ZipSource> zip = ZipSource::open(as_bytes(file), {.max_unpacked_bytes = 1U << 20U});
    std::vector<test::ZipFile> entries;
    for (const std::string& path : zip ? zip->list() : std::vector<std::string>{}) {
        if (const Result<Bytes> content = zip->read(path, UINT64_MAX)) {
            const auto method = static_cast<std::uint16_t>(random() % 4 == 0 ? 8 : 0);
            entries.push_back({path, std::string{detail::as_text(*content)}, random() % 2 == 0, method});
        }
    }
    // The archive's own records matter as much as what it holds.
    if (entries.empty() || random() % 2 == 0) {
        change(file);
        return;
    }
    test::ZipFile& entry = entries[random() % entries.size()];
    change(random() % 2 == 0 ? entry.name : entry.content);
    file = test::write_zip(entries, random() % 4 == 0);
}

void change_baked(std::string& file, const Change& change, Random& random) {
    if (!has_all_sections(file)) {
        change(file);
        return;
    }
    test::ForgedFile forged{as_bytes(file)};
    // A section is chosen in proportion to its size.
    std::size_t place = random() % file.size();
    auto section = forged.sections.begin();
    for (; section + 1 != forged.sections.end() && place >= section->stored.size() + 32; ++section) {
        place -= section->stored.size() + 32;
    }
    if (random() % 32 == 0) {
        section->flags = static_cast<std::uint32_t>(random() % 5);
        section->inflated_size = random() % 2 == 0 ? 0 : random() % 100'000;
    } else {
        change(section->stored);
    }
    file = forged.text();
}

void change_saved_state(std::string& file, const Change& change, Random&) {
    file.resize(file.size() - std::min<std::size_t>(file.size(), 8));
    change(file);
    file += little_endian(static_cast<std::uint64_t>(formula_key(file)), 8);
}

}  // namespace sinew::fuzz
