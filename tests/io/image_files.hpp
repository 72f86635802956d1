#pragma once

#include "tests/support/zip_writer.hpp"

#include <zlib.h>

#include <array>

// Image files as the formats store them. Nothing is checked, so a test can write any defect.

namespace sinew::test {

using Values = std::vector<std::uint8_t>;

inline std::string raw(const Values& values) { return {values.begin(), values.end()}; }
inline std::string two(std::uint64_t value) { return little_endian(value, 2); }
inline std::string four(std::uint64_t value) { return little_endian(value, 4); }

inline std::string big_endian(std::uint64_t value, int size) {
    const std::string bytes = little_endian(value, size);
    return {bytes.rbegin(), bytes.rend()};
}

/// RGBA. Each of the `rows` starts with its filter's number.
inline std::string png(std::uint32_t width, std::uint32_t height, const std::string& rows) {
    const auto chunk = [](const std::string& content) {
        const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(content.data()), content.size());
        return big_endian(content.size() - 4, 4) + content + big_endian(checksum, 4);
    };
    uLongf size = compressBound(rows.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(rows.data()), rows.size());
    return "\x89PNG\r\n\x1A\n" + chunk("IHDR" + big_endian(width, 4) + big_endian(height, 4) + raw({8, 6, 0, 0, 0})) +
           chunk("gAMA" + big_endian(100'000, 4)) + chunk("IDAT" + packed.substr(0, size)) + chunk("IEND");
}

/// One flat block with Y 160, Cb 96 and Cr 168. Each Huffman table has a single code.
inline std::string jpeg(std::uint16_t side, std::uint8_t frame_marker = 0xC0) {
    const auto segment = [](std::uint8_t marker, const std::string& content) {
        return raw({0xFF, marker}) + big_endian(content.size() + 2, 2) + content;
    };
    const std::string one_code = raw({1}) + std::string(15, '\0');
    return "\xFF\xD8" + segment(0xDB, raw({0}) + std::string(64, '\x08')) +
           segment(frame_marker, raw({8}) + big_endian(side, 2) + big_endian(side, 2) +
                                     raw({3, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0})) +
           segment(0xC4, raw({0x00}) + one_code + raw({6, 0x10}) + one_code + raw({0})) +
           segment(0xDA, raw({3, 1, 0, 2, 0, 3, 0, 0, 63, 0})) + raw({0x40, 0x3E, 0x50, 0xFF, 0xD9});
}

/// Red, green, blue and a clear pixel.
inline std::string gif(std::uint16_t side) {
    constexpr std::uint32_t codes = 05'32'4'10'4;  // From the last digit: clear, 0, 1, clear, 2, 3, end.
    return "GIF89a" + two(side) + two(side) + raw({0x81, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}) +
           raw({0x21, 0xF9, 4, 1, 0, 0, 3, 0, 0x2C}) + four(0) + two(2) + two(2) + raw({0, 2, 3}) +
           little_endian(codes, 3) + raw({0, 0x3B});
}

inline std::string bmp(std::int32_t width, std::int32_t height, int bits, const Values& rows,
                       const Values& palette = {}, std::uint32_t packing = 0) {
    const std::size_t start = 54 + palette.size();
    return "BM" + four(start + rows.size()) + four(0) + four(start) + four(40) + four(width) + four(height) + two(1) +
           two(bits) + four(packing) + std::string(20, '\0') + raw(palette) + raw(rows);
}

inline std::string tga(std::uint8_t kind, std::uint16_t width, std::uint16_t height, std::uint8_t flags,
                       const Values& data) {
    return raw({0, 0, kind}) + std::string(9, '\0') + two(width) + two(height) + raw({32, flags}) + raw(data);
}

inline std::string dds(std::uint32_t width, std::uint32_t height, const std::string& format, const std::string& data) {
    return "DDS " + four(124) + four(0x1007) + four(height) + four(width) + std::string(56, '\0') + four(32) +
           format.substr(0, 28) + four(0x1000) + std::string(16, '\0') + format.substr(28) + data;
}

inline std::string coded(const std::string& code) { return four(4) + code + std::string(20, '\0'); }
inline std::string dx10(std::uint32_t dxgi) {
    return coded("DX10") + four(dxgi) + four(3) + four(0) + four(1) + four(0);
}

inline std::string masked(std::uint32_t flags, std::uint32_t bits, const std::array<std::uint32_t, 4>& masks) {
    return four(flags) + four(0) + four(bits) + four(masks[0]) + four(masks[1]) + four(masks[2]) + four(masks[3]);
}

/// A block whose every row has colours 0, 1, 2 and 3.
inline std::string colours(std::uint16_t first, std::uint16_t second) {
    return two(first) + two(second) + four(0xE4E4E4E4);
}

}  // namespace sinew::test
