#include "readers/io/byte_cursor.hpp"
#include "readers/io/text_decoding.hpp"
#include "src/text.hpp"

#include <algorithm>
#include <utility>

namespace sinew::detail {
namespace {

/// One way to read some bytes, and how much speaks against it.
struct Reading {
    std::string text{};
    std::size_t doubt = 0;
};

/// Counts what was not valid heavily, and lightly the half-width katakana and private characters
/// that GBK turns into when it is read as CP932.
Reading weigh(DecodedText decoded) {
    Reading reading{.text = std::move(decoded.text)};
    if (decoded.cut) {
        reading.text += "\uFFFD";
    }
    for (std::string_view rest = reading.text; !rest.empty();) {
        const char32_t letter = take_code_point(rest);
        const bool is_rare = (letter >= 0xFF61 && letter <= 0xFF9F) || (letter >= 0xE000 && letter <= 0xF8FF);
        reading.doubt += letter == 0xFFFD ? 4U : is_rare ? 1U : 0U;
    }
    return reading;
}

Reading read_as_cp932(std::string_view bytes) { return weigh(Cp932Decoder{}.decode(bytes)); }

/// Everyday Chinese has both bytes of a character above 0xA0, and Japanese in CP932 seldom does.
Reading read_as_gbk(std::string_view bytes) {
    Reading reading = weigh(CodePageDecoder{"GBK"}.decode(bytes));
    for (std::size_t at = 0; at + 1 < bytes.size(); ++at) {
        if (const auto lead = static_cast<unsigned char>(bytes[at]); lead >= 0x80) {
            const auto trail = static_cast<unsigned char>(bytes[++at]);
            reading.doubt += std::min(lead, trail) <= 0xA0 ? 1U : 0U;
        }
    }
    return reading;
}

/// How many more NULs stand at odd offsets than at even ones. Padding at the end doesn't count.
std::ptrdiff_t odd_nul_excess(std::string_view bytes) noexcept {
    bytes = bytes.substr(0, bytes.find_last_not_of('\0') + 1);
    std::ptrdiff_t excess = 0;
    for (std::size_t at = bytes.find('\0'); at != std::string_view::npos; at = bytes.find('\0', at + 1)) {
        excess += at % 2 == 1 ? 1 : -1;
    }
    return excess;
}

}  // namespace

bool looks_like_gbk(std::string_view bytes) { return read_as_gbk(bytes).doubt < read_as_cp932(bytes).doubt; }

std::string decode_unknown_text(std::span<const std::byte> bytes) {
    const std::string_view text = as_text(bytes);
    if (text.starts_with("\xEF\xBB\xBF")) {
        return repair_utf8(text.substr(3)).text;
    }
    if (text.starts_with("\xFF\xFE")) {
        return decode_utf16le(text.substr(2)).text;
    }
    if (text.starts_with("\xFE\xFF")) {
        return decode_utf16be(text.substr(2)).text;
    }
    // In UTF-16, every space and line break has a NUL as its high byte.
    if (const std::ptrdiff_t excess = odd_nul_excess(text); text.size() % 2 == 0 && (excess > 1 || excess < -1)) {
        return (excess > 0 ? decode_utf16le(text) : decode_utf16be(text)).text;
    }
    if (is_utf8(text)) {
        return std::string{text};
    }
    const auto is_likelier = [](const Reading& first, const Reading& second) { return first.doubt < second.doubt; };
    return std::min({read_as_cp932(text), read_as_gbk(text), weigh(repair_utf8(text))}, is_likelier).text;
}

}  // namespace sinew::detail
