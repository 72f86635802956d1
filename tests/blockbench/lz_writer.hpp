#pragma once

#include <bitset>
#include <string>

namespace sinew::test {

/// Writes LZ-UTF8 bytes as the editor stores them: fifteen bits to a character, then a closing mark.
inline std::string packed(std::string bytes) {
    const bool is_odd = bytes.size() % 2 != 0;
    bytes.resize(bytes.size() + (is_odd ? 1 : 0));
    std::string bits;
    for (const char byte : bytes) {
        bits += std::bitset<8>(static_cast<unsigned char>(byte)).to_string();
    }
    bits.resize((bits.size() + 14) / 15 * 15, '0');
    std::string text = "<lz>";
    const auto write = [&text](unsigned long character) {
        const auto tail = [character](unsigned shift) {
            return static_cast<char>(0x80U | (character >> shift & 0x3FU));
        };
        if (character < 0x80) {
            text += static_cast<char>(character);
        } else if (character < 0x800) {
            text += {static_cast<char>(0xC0U | character >> 6U), tail(0)};
        } else {
            text += {static_cast<char>(0xE0U | character >> 12U), tail(6), tail(0)};
        }
    };
    for (std::size_t start = 0; start < bits.size(); start += 15) {
        const unsigned long character = std::bitset<15>(bits, start, 15).to_ulong();
        write(character != 0 ? character : 0x8002);
    }
    write(is_odd ? 0x8001 : 0x8000);
    return text;
}

}  // namespace sinew::test
