#include "readers/baked/container.hpp"

#include "readers/io/byte_cursor.hpp"
#include "src/report.hpp"

#include <sinew/readers/baked/baked.hpp>

#include <xxhash.h>
#include <zlib.h>

#include <algorithm>
#include <limits>

namespace sinew::detail::baked {
namespace {

constexpr std::string_view signature = "\x89SINEW\r\n";
constexpr std::uint32_t format_version = 1;

constexpr std::size_t tag_size = 4;
constexpr std::size_t entry_size = 32;
constexpr std::uint32_t optional_flag = 1U << 0U;
constexpr std::uint32_t deflated_flag = 1U << 1U;

/// No deflated stream grows by more than this.
constexpr std::uint64_t greatest_ratio = 1032;
/// Its one-call functions count in `uLong`, which has 32 bits on some systems.
constexpr std::uint64_t longest_for_zlib = std::numeric_limits<uLong>::max() / 2;

std::uint64_t checksum_of(std::span<const std::byte> bytes) noexcept { return XXH3_64bits(bytes.data(), bytes.size()); }

void check_sum(std::span<const std::byte> bytes, std::uint64_t checksum, std::string_view place) {
    if (checksum_of(bytes) != checksum) {
        fail(Code::malformed, std::string{place}, "its checksum is wrong, so the file is damaged");
    }
}

void read_signature_and_version(ByteCursor& cursor) {
    if (!is_baked(cursor.rest())) {
        fail(Code::unknown_format, {},
             concat("this is no .sinew file: it starts with ", quote(as_text(cursor.rest()).substr(0, 16))));
    }
    cursor.take(signature.size());
    const auto version = cursor.read<std::uint32_t>();
    if (version == 0) {
        cursor.reject(sizeof(version), Code::malformed, "there is no format version 0");
    }
    if (version > format_version) {
        cursor.reject(sizeof(version), Code::unsupported,
                      concat("the file has format version ", version, ", but this Sinew reads up to version ",
                             format_version, "; use a newer one"));
    }
}

bool inflate_into(Bytes& content, std::span<const std::byte> stream) {
    uLongf written = content.size();
    uLong taken = stream.size();
    const int status = uncompress2(reinterpret_cast<Bytef*>(content.data()), &written,
                                   reinterpret_cast<const Bytef*>(stream.data()), &taken);
    if (status == Z_MEM_ERROR) {
        throw std::bad_alloc{};
    }
    return status == Z_OK && written == content.size() && taken == stream.size();
}

/// Empty if deflating gains nothing.
Bytes deflated(const Bytes& content) {
    Bytes stream(content.size() <= longest_for_zlib ? content.size() : 0);
    uLongf written = stream.size();
    const int status = compress(reinterpret_cast<Bytef*>(stream.data()), &written,
                                reinterpret_cast<const Bytef*>(content.data()), stream.size());
    if (status == Z_MEM_ERROR) {
        throw std::bad_alloc{};
    }
    stream.resize(status == Z_OK && written < content.size() ? written : 0);
    return stream;
}

void append(Bytes& file, std::string_view text) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span{text});
    file.insert(file.end(), bytes.begin(), bytes.end());
}

template <class Number>
void append_number(Bytes& file, Number number) {
    append(file, as_text(std::as_bytes(std::span{&number, 1})));
}

}  // namespace

bool StoredSection::is_optional() const noexcept { return (flags & optional_flag) != 0; }

void StoredSection::verify(std::string_view place) const { check_sum(bytes, checksum, place); }

std::span<const std::byte> StoredSection::open(Bytes& buffer, Budget& budget, std::string_view place) const {
    verify(place);
    if ((flags & ~(optional_flag | deflated_flag)) != 0) {
        fail(Code::unsupported, std::string{place}, concat("its flags, ", flags, ", need a newer Sinew"));
    }
    const bool is_deflated = (flags & deflated_flag) != 0;
    const std::uint64_t most = std::min(bytes.size() * greatest_ratio, longest_for_zlib);
    if (is_deflated ? content_size == 0 || content_size > most : content_size != bytes.size()) {
        fail(Code::malformed, std::string{place}, concat("its ", bytes.size(), " bytes can't hold ", content_size));
    }
    if (!is_deflated) {
        return bytes;
    }
    budget.claim(content_size, [&] { return place; });
    buffer.resize(content_size);
    if (!inflate_into(buffer, bytes)) {
        fail(Code::malformed, std::string{place}, concat("it doesn't inflate to its ", content_size, " bytes"));
    }
    return buffer;
}

std::string section_place(std::string_view tag) { return concat("section ", quote(tag)); }

StoredSections split_file(std::span<const std::byte> file) {
    ByteCursor cursor{file};
    read_signature_and_version(cursor);
    ByteCursor table{cursor.take(cursor.read_count(entry_size, "sections") * entry_size)};
    const std::span<const std::byte> head = file.first(cursor.offset());
    check_sum(head, cursor.read<std::uint64_t>(), "the table of sections");

    StoredSections sections;
    while (table.remaining() > 0) {
        cursor.enter("section", sections.size());
        const std::string_view tag = as_text(table.take(tag_size));
        StoredSection section;
        section.flags = table.read<std::uint32_t>();
        section.bytes = cursor.take(std::min<std::uint64_t>(table.read<std::uint64_t>(), SIZE_MAX));
        section.content_size = table.read<std::uint64_t>();
        section.checksum = table.read<std::uint64_t>();
        if (!sections.emplace(tag, section).second) {
            cursor.reject(section.bytes.size(), Code::malformed, concat("the tag ", quote(tag), " is used twice"));
        }
    }
    if (cursor.remaining() > 0) {
        cursor.reject(0, Code::malformed, concat(cursor.remaining(), " bytes follow the last section"));
    }
    return sections;
}

Bytes join_file(std::span<const NewSection> sections, bool deflate) {
    Bytes head;
    Bytes body;
    append(head, signature);
    append_number(head, format_version);
    append_number(head, static_cast<std::uint32_t>(sections.size()));
    for (const NewSection& section : sections) {
        const Bytes stream = deflate ? deflated(section.content) : Bytes{};
        const Bytes& stored = stream.empty() ? section.content : stream;
        append(head, section.tag);
        append_number<std::uint32_t>(head, stream.empty() ? 0 : deflated_flag);
        append_number<std::uint64_t>(head, stored.size());
        append_number<std::uint64_t>(head, section.content.size());
        append_number(head, checksum_of(stored));
        append(body, as_text(stored));
    }
    append_number(head, checksum_of(head));
    append(head, as_text(body));
    return head;
}

}  // namespace sinew::detail::baked

bool sinew::is_baked(std::span<const std::byte> bytes) noexcept {
    return detail::as_text(bytes).starts_with(detail::baked::signature);
}
