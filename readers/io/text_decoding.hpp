#pragma once

#include <sinew/core/api.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace sinew::detail {

struct DecodedText {
    std::string text{};     ///< Always valid UTF-8.
    bool repaired = false;  ///< U+FFFD stands for something that was not valid.
    bool cut = false;       ///< Code pages only: the input ended inside a character, which was left out.
};

/// The text, with U+FFFD for each byte that is not part of a character.
[[nodiscard]] SINEW_API DecodedText repair_utf8(std::string_view bytes);

[[nodiscard]] SINEW_API DecodedText decode_utf16le(std::string_view bytes);
[[nodiscard]] SINEW_API DecodedText decode_utf16be(std::string_view bytes);

/// Decodes one of Windows' code pages. Setting iconv up is slow, so keep one decoder for a whole file.
class SINEW_API CodePageDecoder {
public:
    /// `code_page` is iconv's name for it, and must outlive the decoder.
    explicit CodePageDecoder(const char* code_page) noexcept : code_page_(code_page) {}
    CodePageDecoder(const CodePageDecoder&) = delete;
    CodePageDecoder& operator=(const CodePageDecoder&) = delete;
    ~CodePageDecoder();

    /// Fails if the text is not ASCII and the system's iconv lacks the code page.
    [[nodiscard]] DecodedText decode(std::string_view bytes);

private:
    const char* code_page_;
    void* converter_ = nullptr;  // An iconv_t, opened on first need.
};

/// Windows' Shift-JIS. iconv's "SHIFT_JIS" would turn a backslash into a yen sign, and lacks Windows' characters.
struct Cp932Decoder : CodePageDecoder {
    Cp932Decoder() noexcept : CodePageDecoder("CP932") {}
};

/// Whether the bytes make more sense as Chinese in GBK than as Japanese in CP932. Most are valid as both.
[[nodiscard]] bool looks_like_gbk(std::string_view bytes);

/// A text of unknown encoding, such as a readme, as valid UTF-8 with no byte-order mark. It may be
/// UTF-8, UTF-16 of either byte order, CP932 or GBK. U+FFFD stands for what is not valid.
[[nodiscard]] SINEW_API std::string decode_unknown_text(std::span<const std::byte> bytes);

void append_utf8(std::string& text, char32_t code_point);

/// Removes and returns the first character of `text`, which is valid UTF-8 and not empty.
[[nodiscard]] char32_t take_code_point(std::string_view& text) noexcept;

}  // namespace sinew::detail
