#include <sinew/readers/io/zip_source.hpp>

#include "readers/io/byte_cursor.hpp"
#include "readers/io/model_path.hpp"
#include "readers/io/path_map.hpp"
#include "readers/io/text_decoding.hpp"
#include "readers/io/zip_entries.hpp"
#include "src/report.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace sinew {
namespace {

using detail::ZipEntry;
using NameIndex = detail::PathMap<const ZipEntry*>;

std::vector<NameEncoding> encodings_to_try(const std::vector<ZipEntry>& entries) {
    using enum NameEncoding;
    std::string unmarked;
    for (const ZipEntry& entry : entries) {
        if (!entry.has_utf8_name) {
            unmarked.append(entry.name).push_back('/');
        }
    }
    if (std::all_of(unmarked.begin(), unmarked.end(), [](char byte) { return (byte & 0x80) == 0; })) {
        return {utf8};
    }
    return detail::looks_like_gbk(unmarked) ? std::vector{utf8, gbk, cp932, cp437}
                                            : std::vector{utf8, cp932, gbk, cp437};
}

bool names_a_file(std::string_view name) {
    const std::vector<std::string_view> parts = detail::split_model_path(name);
    return !parts.empty() && !name.ends_with('/') && !name.ends_with('\\') &&
           std::find(parts.begin(), parts.end(), detail::macos_folder) == parts.end();
}

/// The files by their names in that encoding, or nothing if a name is not valid in it. Of two
/// entries with one name the later counts, as it would on unpacking.
std::optional<NameIndex> index_names(const std::vector<ZipEntry>& entries, NameEncoding encoding) {
    detail::CodePageDecoder decoder{encoding == NameEncoding::cp932 ? "CP932"
                                    : encoding == NameEncoding::gbk ? "GBK"
                                                                    : "CP437"};
    NameIndex index;
    for (const ZipEntry& entry : entries) {
        // Decoding comes before splitting, since the second byte of a character may be a backslash.
        const bool as_utf8 = entry.has_utf8_name || encoding == NameEncoding::utf8;
        const detail::DecodedText name = as_utf8 ? detail::repair_utf8(entry.name) : decoder.decode(entry.name);
        if (name.repaired || name.cut) {
            return std::nullopt;
        }
        if (!entry.is_link && names_a_file(name.text)) {
            const detail::PathKeys keys = detail::path_keys(name.text);
            index[keys.loose][keys.exact] = &entry;
        }
    }
    return index;
}

}  // namespace

struct ZipSource::Archive {
    Bytes bytes{};
    std::vector<ZipEntry> entries{};
    std::vector<NameEncoding> encodings{};
    std::map<NameEncoding, NameIndex> indexes{};
};

bool is_zip(std::span<const std::byte> bytes) noexcept {
    return detail::as_text(bytes).starts_with("PK\3\4") || detail::as_text(bytes).starts_with("PK\5\6");
}

Result<ZipSource> ZipSource::open(Bytes archive, const Limits& limits) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        const auto opened = std::make_shared<Archive>();
        opened->bytes = std::move(archive);
        opened->entries = detail::read_zip_entries(opened->bytes, limits);
        for (const NameEncoding encoding : encodings_to_try(opened->entries)) {
            if (std::optional<NameIndex> index = index_names(opened->entries, encoding)) {
                opened->encodings.push_back(encoding);
                opened->indexes.emplace(encoding, std::move(*index));
            }
        }
        if (opened->encodings.empty()) {
            detail::fail(Code::invalid_text, {}, "the zip archive's names are valid in no known encoding");
        }
        return ZipSource{opened, opened->encodings.front()};
    });
}

std::vector<NameEncoding> ZipSource::possible_encodings() const { return archive_->encodings; }

ZipSource ZipSource::with_encoding(NameEncoding encoding) const noexcept {
    return {archive_, archive_->indexes.contains(encoding) ? encoding : encoding_};
}

Result<Bytes> ZipSource::read(std::string_view path, std::uint64_t max_bytes) const {
    return detail::guarded(detail::Report{path}, [&](detail::Report&) {
        const ZipEntry& entry = *detail::find_file(archive_->indexes.at(encoding_), path, "the zip archive");
        detail::check_limit(entry.size, max_bytes, "bytes", "max_file_bytes");
        return detail::unpack_zip_entry(entry);
    });
}

bool ZipSource::contains(std::string_view path) const {
    return detail::has_file(archive_->indexes.at(encoding_), path);
}

std::vector<std::string> ZipSource::list() const { return detail::sorted_paths(archive_->indexes.at(encoding_)); }

}  // namespace sinew
