#include "readers/io/text_decoding.hpp"

#include "readers/io/byte_cursor.hpp"
#include "src/report.hpp"

#include <iconv.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <new>

namespace sinew::detail {
namespace {

constexpr std::string_view replacement = "\xEF\xBF\xBD";

void replace(DecodedText& decoded) {
    decoded.text += replacement;
    decoded.repaired = true;
}

bool is_high_surrogate(char32_t unit) noexcept { return unit >= 0xD800 && unit < 0xDC00; }
bool is_low_surrogate(char32_t unit) noexcept { return unit >= 0xDC00 && unit < 0xE000; }

iconv_t open_converter(const char* code_page) {
    iconv_t converter = iconv_open("UTF-8", code_page);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        if (errno == ENOMEM) {
            throw std::bad_alloc{};
        }
        fail(Code::unsupported, {}, concat("this system's iconv can't decode ", code_page, " text"));
    }
    return converter;
}

}  // namespace

DecodedText repair_utf8(std::string_view bytes) {
    DecodedText decoded;
    while (true) {
        const std::size_t length = valid_utf8_length(bytes);
        decoded.text += bytes.substr(0, length);
        if (length == bytes.size()) {
            return decoded;
        }
        replace(decoded);
        bytes.remove_prefix(length + 1);
    }
}

DecodedText decode_utf16le(std::string_view bytes) {
    DecodedText decoded;
    const std::size_t units = bytes.size() / 2;
    const auto unit_at = [&](std::size_t index) -> char32_t { return load<char16_t>(bytes.data() + 2 * index); };
    for (std::size_t index = 0; index < units; ++index) {
        const char32_t unit = unit_at(index);
        if (is_high_surrogate(unit) && index + 1 < units && is_low_surrogate(unit_at(index + 1))) {
            append_utf8(decoded.text, 0x10000 + ((unit - 0xD800) << 10) + (unit_at(++index) - 0xDC00));
        } else if (is_high_surrogate(unit) || is_low_surrogate(unit)) {
            replace(decoded);
        } else {
            append_utf8(decoded.text, unit);
        }
    }
    if (bytes.size() % 2 != 0) {
        replace(decoded);
    }
    return decoded;
}

DecodedText decode_utf16be(std::string_view bytes) {
    std::string swapped{bytes};
    for (std::size_t at = 1; at < swapped.size(); at += 2) {
        std::swap(swapped[at - 1], swapped[at]);
    }
    return decode_utf16le(swapped);
}

CodePageDecoder::~CodePageDecoder() {
    if (converter_ != nullptr) {
        iconv_close(static_cast<iconv_t>(converter_));
    }
}

DecodedText CodePageDecoder::decode(std::string_view bytes) {
    if (std::all_of(bytes.begin(), bytes.end(), [](char byte) { return static_cast<unsigned char>(byte) < 0x80; })) {
        return {.text = std::string{bytes}};
    }
    if (converter_ == nullptr) {
        converter_ = open_converter(code_page_);
    }
    DecodedText decoded{.text = std::string(bytes.size() * 3, '\0')};  // No byte becomes more than three.
    char* in = const_cast<char*>(bytes.data());                        // iconv only reads it.
    char* out = decoded.text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = decoded.text.size();
    // iconv stops before a bad character with EILSEQ, and before a cut one with EINVAL. These code pages have no
    // shift state to reset. A converter serves one thread at a time, as a decoder does.
    while (iconv(static_cast<iconv_t>(converter_), &in, &in_left, &out, &out_left) == SIZE_MAX) {
        if (errno != EILSEQ || in_left == 0 || out_left < replacement.size()) {
            decoded.cut = true;
            break;
        }
        decoded.repaired = true;
        out = std::copy(replacement.begin(), replacement.end(), out);
        out_left -= replacement.size();
        ++in;
        --in_left;
    }
    decoded.text.resize(decoded.text.size() - out_left);
    return decoded;
}

void append_utf8(std::string& text, char32_t code_point) {
    if (code_point < 0x80) {
        text += static_cast<char>(code_point);
        return;
    }
    const int followers = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> followers) | (code_point >> (6 * followers)));
    for (int follower = followers - 1; follower >= 0; --follower) {
        text += static_cast<char>(0x80U | ((code_point >> (6 * follower)) & 0x3FU));
    }
}

char32_t take_code_point(std::string_view& text) noexcept {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto marks = static_cast<std::size_t>(std::countl_one(lead));
    char32_t code_point = lead & (0x7FU >> marks);
    for (std::size_t at = 1; at < marks; ++at) {
        code_point = (code_point << 6) | (static_cast<unsigned char>(text[at]) & 0x3FU);
    }
    text.remove_prefix(std::max<std::size_t>(marks, 1));
    return code_point;
}

}  // namespace sinew::detail
