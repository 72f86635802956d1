#include "readers/blockbench/compression.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace sinew::detail::blockbench {
namespace {

// The characters that hold no bits of their own.
constexpr std::uint32_t even_end = 0x8000;
constexpr std::uint32_t odd_end = 0x8001;
constexpr std::uint32_t stands_for_zero = 0x8002;

[[noreturn]] void fail_as_damaged(Code code, std::string_view cause) {
    fail(code, "compressed project", std::string{cause});
}

/// Removes the first character from valid UTF-8.
std::uint32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::max(std::countl_one(lead), 1));
    std::uint32_t character = lead & (0xFFU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        character = character << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    text.remove_prefix(length);
    return character;
}

/// The bytes that the characters hold, fifteen bits in each.
std::vector<std::uint8_t> unpack_characters(std::string_view text) {
    text = text.substr(0, valid_utf8_length(text));
    std::vector<std::uint8_t> bytes;
    std::uint32_t bits = 0;
    unsigned bit_count = 0;
    while (!text.empty()) {
        const std::uint32_t character = take_character(text);
        if (character == even_end || character == odd_end) {
            const std::size_t in_whole_words = bytes.size() / 2 * 2;
            bytes.resize(character == odd_end && in_whole_words != 0 ? in_whole_words - 1 : in_whole_words);
            return bytes;
        }
        if (character > stands_for_zero) {
            fail_as_damaged(Code::malformed, "it has a character that compression never writes");
        }
        bits = bits << 15U | (character == stands_for_zero ? 0U : character);
        for (bit_count += 15; bit_count >= 8; bit_count -= 8) {
            bytes.push_back(static_cast<std::uint8_t>(bits >> (bit_count - 8)));
        }
    }
    fail_as_damaged(Code::truncated, "it ends, or stops being UTF-8, before its closing mark");
}

/// LZ-UTF8: text in which a lead byte that no continuation follows repeats some of what came before.
/// Calls `put` with each plain byte, and `repeat` with each length and distance.
void walk(std::span<const std::uint8_t> bytes, const auto& put, const auto& repeat) {
    while (!bytes.empty()) {
        if (bytes[0] < 0xC0 || bytes.size() < 2 || bytes[1] >= 0x80) {
            put(static_cast<char>(bytes[0]));
            bytes = bytes.subspan(1);
            continue;
        }
        const bool is_far = bytes[0] >= 0xE0;
        if (is_far && bytes.size() < 3) {
            fail_as_damaged(Code::truncated, "it ends within a repeat");
        }
        repeat(std::size_t{bytes[0] & 0x1FU}, is_far ? std::size_t{bytes[1]} << 8U | bytes[2] : bytes[1]);
        bytes = bytes.subspan(is_far ? 3 : 2);
    }
}

std::string expand(std::span<const std::uint8_t> bytes, Budget& budget) {
    std::size_t size = 0;
    walk(
        bytes, [&](char /*letter*/) { ++size; }, [&](std::size_t length, std::size_t /*distance*/) { size += length; });
    budget.claim(size, [] { return "compressed project"; });

    std::string text;
    text.reserve(size);
    const auto repeat = [&](std::size_t length, std::size_t distance) {
        if (distance == 0 || distance > text.size()) {
            fail_as_damaged(Code::malformed, concat("a repeat at byte ", text.size(), " has nothing to copy"));
        }
        for (; length > 0; --length) {
            text += text[text.size() - distance];
        }
    };
    walk(
        bytes, [&](char letter) { text += letter; }, repeat);
    return text;
}

}  // namespace

std::string decompress(std::string_view text, Budget& budget) { return expand(unpack_characters(text), budget); }

}  // namespace sinew::detail::blockbench
