#include "readers/io/zip_entries.hpp"

#include "readers/io/budget.hpp"
#include "readers/io/byte_cursor.hpp"
#include "readers/io/model_path.hpp"
#include "src/report.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <climits>
#include <new>
#include <utility>

namespace sinew::detail {
namespace {

constexpr std::uint16_t stored = 0;
constexpr std::uint16_t deflated = 8;

struct Directory {
    std::uint64_t count = 0;
    std::uint64_t size = 0;
    std::uint64_t offset = 0;
};

std::uint32_t checksum_of(std::span<const std::byte> bytes) noexcept {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

ByteCursor cursor_at(std::span<const std::byte> archive, std::uint64_t offset, const char* record) {
    ByteCursor cursor{archive};
    cursor.enter(record);
    cursor.take(static_cast<std::size_t>(std::min<std::uint64_t>(offset, SIZE_MAX)));
    return cursor;
}

void expect_signature(ByteCursor& cursor, std::string_view signature) {
    if (as_text(cursor.take(4)) != signature) {
        cursor.reject(4, Code::malformed, "the zip archive is damaged: this record's signature is absent");
    }
}

/// The last record of an archive, which only a comment follows.
std::size_t find_end_record(std::string_view archive) {
    constexpr std::size_t record_size = 22;
    for (std::size_t comment = 0; comment <= UINT16_MAX && record_size + comment <= archive.size(); ++comment) {
        const std::size_t start = archive.size() - record_size - comment;
        if (archive.substr(start, 4) == "PK\5\6" && load<std::uint16_t>(&archive[start + 20]) <= comment) {
            return start;
        }
    }
    if (!archive.starts_with("PK")) {
        fail(Code::unknown_format, {}, "this is not a zip archive");
    }
    fail(Code::truncated, concat("byte ", archive.size()), "the zip archive ends before its directory does");
}

Directory find_directory(std::span<const std::byte> archive) {
    constexpr std::size_t locator_size = 20;
    const std::size_t end = find_end_record(as_text(archive));
    if (end >= locator_size && as_text(archive).substr(end - locator_size, 4) == "PK\6\7") {
        ByteCursor cursor = cursor_at(archive, load<std::uint64_t>(&archive[end - 12]), "zip64 end record");
        expect_signature(cursor, "PK\6\6");
        cursor.take(28);
        return cursor.read<Directory>();
    }
    ByteCursor cursor = cursor_at(archive, end + 4, "end record");
    if (cursor.read<std::uint32_t>() != 0) {
        cursor.reject(4, Code::unsupported, "this is one part of a split zip archive; join the parts first");
    }
    cursor.take(2);
    return {cursor.read<std::uint16_t>(), cursor.read<std::uint32_t>(), cursor.read<std::uint32_t>()};
}

/// The content of the extra field with that id, or nothing.
std::span<const std::byte> find_extra(std::span<const std::byte> fields, std::uint16_t id) noexcept {
    while (fields.size() >= 4) {
        const std::size_t size = std::min<std::size_t>(load<std::uint16_t>(&fields[2]), fields.size() - 4);
        if (load<std::uint16_t>(fields.data()) == id) {
            return fields.subspan(4, size);
        }
        fields = fields.subspan(4 + size);
    }
    return {};
}

/// Looks at the undecoded bytes, which is safe: in no encoding is a dot the second byte of a character.
void check_name(std::string_view name) {
    bool climbs = false;
    for (std::string_view rest = name; !rest.empty() && !climbs;) {
        const std::string_view part = rest.substr(0, rest.find_first_of("/\\"));
        climbs = trim_spaces(part) == "..";
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    }
    if (climbs || is_absolute_path(name)) {
        fail(Code::path_refused, concat("entry ", quote(name)), "its name could lead out of the archive");
    }
}

/// Takes Info-ZIP's second name, unless the entry was renamed by a tool that doesn't know of it.
void prefer_unicode_name(ZipEntry& entry, std::span<const std::byte> field) {
    if (field.size() > 5 && load<std::uint32_t>(&field[1]) == checksum_of(std::as_bytes(std::span{entry.name}))) {
        entry.name = as_text(field.subspan(5));
        entry.has_utf8_name = true;
        check_name(entry.name);
    }
}

/// `entries` is all that stands before the directory.
std::span<const std::byte> find_packed(std::span<const std::byte> entries, std::uint64_t offset, std::uint64_t size) {
    ByteCursor cursor = cursor_at(entries, offset, "local header");
    expect_signature(cursor, "PK\3\4");
    cursor.take(22);
    const auto [name_size, extra_size] = cursor.read<std::array<std::uint16_t, 2>>();
    cursor.take(std::size_t{name_size} + extra_size);
    if (size > cursor.remaining()) {
        fail(Code::truncated, cursor.place(), concat("the entry's ", size, " bytes reach into the directory"));
    }
    return cursor.take(static_cast<std::size_t>(size));
}

ZipEntry read_entry(ByteCursor& cursor, std::span<const std::byte> entries) {
    expect_signature(cursor, "PK\1\2");
    const auto [made_by, needs, flags, method, time, date] = cursor.read<std::array<std::uint16_t, 6>>();
    const auto [checksum, packed_size, size] = cursor.read<std::array<std::uint32_t, 3>>();
    const auto [name_size, extra_size, comment_size, disk, kind] = cursor.read<std::array<std::uint16_t, 5>>();
    const auto [attributes, offset] = cursor.read<std::array<std::uint32_t, 2>>();
    const std::string_view name = as_text(cursor.take(name_size));
    const std::span<const std::byte> extra = cursor.take(extra_size);
    cursor.take(comment_size);
    check_name(name);

    std::span<const std::byte> wide_values = find_extra(extra, 0x0001);
    const auto widen = [&](std::uint32_t value) -> std::uint64_t {
        if (value != UINT32_MAX || wide_values.size() < 8) {
            return value;
        }
        return load<std::uint64_t>(std::exchange(wide_values, wide_values.subspan(8)).data());
    };
    const std::array<std::uint64_t, 3> wide{widen(size), widen(packed_size), widen(offset)};
    constexpr unsigned made_on_unix = 3;
    ZipEntry entry{.name = name,
                   .has_utf8_name = (flags & 0x800U) != 0,
                   .is_link = made_by / 256U == made_on_unix && attributes >> 28U == 0xA,
                   .is_encrypted = (flags & 1U) != 0,
                   .method = method,
                   .checksum = checksum,
                   .size = wide[0],
                   .offset = wide[2],
                   .packed = find_packed(entries, wide[2], wide[1])};
    prefer_unicode_name(entry, find_extra(extra, 0x7075));
    entry.has_utf8_name = entry.has_utf8_name && is_utf8(entry.name);
    return entry;
}

void check_overlaps(std::vector<ZipEntry> entries, std::span<const std::byte> archive) {
    std::sort(entries.begin(), entries.end(), [](const auto& one, const auto& two) { return one.offset < two.offset; });
    for (std::size_t at = 1; at < entries.size(); ++at) {
        const ZipEntry& before = entries[at - 1];
        if (archive.data() + entries[at].offset < before.packed.data() + before.packed.size()) {
            fail(Code::malformed, concat("entry ", quote(entries[at].name)),
                 concat("it overlaps ", quote(before.name), ", as the entries of a zip bomb do"));
        }
    }
}

void check_sizes(const std::vector<ZipEntry>& entries, Budget budget) {
    constexpr std::uint64_t best_deflate_ratio = 1032;
    for (const ZipEntry& entry : entries) {
        const auto place = [&] { return concat("entry ", quote(entry.name)); };
        budget.claim(entry.size, place);
        if ((entry.method == stored && !entry.is_encrypted && entry.size != entry.packed.size()) ||
            (entry.method == deflated && entry.size > entry.packed.size() * best_deflate_ratio)) {
            fail(Code::malformed, place(), concat("its ", entry.packed.size(), " bytes can't unpack to ", entry.size));
        }
    }
}

/// zlib counts in `uInt`, so it is fed in pieces. It returns Z_BUF_ERROR once it can't go on, which ends the loop.
Bytes inflate_exactly(std::span<const std::byte> packed, std::size_t size) {
    Bytes bytes(size + 1);  // The spare byte shows a stream that goes on.
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) {
        throw std::bad_alloc{};
    }
    std::size_t read = 0;
    std::size_t written = 0;
    int status = Z_OK;
    while (status == Z_OK) {
        stream.next_in = reinterpret_cast<const Bytef*>(packed.data() + read);
        stream.next_out = reinterpret_cast<Bytef*>(bytes.data() + written);
        const uInt offered = stream.avail_in = static_cast<uInt>(std::min<std::size_t>(packed.size() - read, INT_MAX));
        const uInt room = stream.avail_out = static_cast<uInt>(std::min<std::size_t>(bytes.size() - written, INT_MAX));
        status = inflate(&stream, Z_NO_FLUSH);
        read += offered - stream.avail_in;
        written += room - stream.avail_out;
    }
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR) {
        throw std::bad_alloc{};
    }
    if (status != Z_STREAM_END || written != size) {
        fail(Code::malformed, {}, concat("the zip entry is damaged: it doesn't unpack to its ", size, " bytes"));
    }
    bytes.pop_back();
    return bytes;
}

std::string method_name(std::uint16_t method) {
    switch (method) {
        case 9: return "Deflate64";
        case 12: return "bzip2";
        case 14: return "LZMA";
        case 93: return "Zstandard";
        case 95: return "XZ";
        case 98: return "PPMd";
        default: return concat("method ", method);
    }
}

}  // namespace

std::vector<ZipEntry> read_zip_entries(std::span<const std::byte> archive, const Limits& limits) {
    const Directory directory = find_directory(archive);
    const std::size_t start = cursor_at(archive, directory.offset, "directory").offset();
    const std::uint64_t size = std::min<std::uint64_t>(directory.size, archive.size() - start);
    const std::size_t end = start + static_cast<std::size_t>(size);
    // The index has each name in up to four encodings, loose and exact.
    constexpr std::uint64_t index_bytes_for_each = 32;
    constexpr std::uint64_t unclaimed_size = 1U << 16U;
    Budget{limits, archive.size()}.claim(size > unclaimed_size ? size * index_bytes_for_each : 0,
                                         [] { return "directory"; });
    ByteCursor cursor = cursor_at(archive.first(end), start, "directory");
    std::vector<ZipEntry> entries;
    // Some tools let a 16-bit count wrap round, so the directory's own size has the last word.
    while (entries.size() < directory.count || as_text(cursor.rest()).starts_with("PK\1\2")) {
        cursor.enter("entry", entries.size());
        entries.push_back(read_entry(cursor, archive.first(start)));
    }
    check_overlaps(entries, archive);
    check_sizes(entries, {limits, archive.size()});
    return entries;
}

Bytes unpack_zip_entry(const ZipEntry& entry) {
    if (entry.is_encrypted) {
        fail(Code::unsupported, {}, "the zip entry is encrypted; unpack the archive with its password first");
    }
    if (entry.method != stored && entry.method != deflated) {
        fail(Code::unsupported, {},
             concat("the zip entry is packed with ", method_name(entry.method), "; only Deflate is unpacked"));
    }
    Bytes bytes = entry.method == stored ? Bytes(entry.packed.begin(), entry.packed.end())
                                         : inflate_exactly(entry.packed, static_cast<std::size_t>(entry.size));
    if (checksum_of(bytes) != entry.checksum) {
        fail(Code::malformed, {}, "the zip entry is damaged: its checksum is wrong");
    }
    return bytes;
}

}  // namespace sinew::detail
