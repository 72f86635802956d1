#include "readers/io/image_header.hpp"

#include "readers/io/budget.hpp"
#include "readers/io/byte_cursor.hpp"
#include "src/report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace sinew::detail {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view format{};
    std::string_view bytes{};
    std::size_t offset = 0;
};

constexpr std::array<Signature, 12> unsupported_formats{{
    {"KTX2", "\xABKTX 20"},
    {"KTX", "\xABKTX 11"},
    {"WebP", "WEBP", 8},
    {"AVIF", "ftypavi", 4},
    {"HEIF", "ftyphei", 4},
    {"JPEG XL", "\xFF\x0A"},
    {"JPEG XL", "JXL ", 4},
    {"TIFF", "II*\0"sv},
    {"TIFF", "MM\0*"sv},
    {"Photoshop", "8BPS"},
    {"Radiance HDR", "#?R"},
    {"OpenEXR", "v/1\x01"},
}};

double pixel_count(const ImageHeader& header) noexcept { return static_cast<double>(header.width) * header.height; }

std::uint32_t read_big_endian(ByteCursor& cursor, std::size_t size) {
    std::uint32_t value = 0;
    for (const std::byte byte : cursor.take(size)) {
        value = (value << 8U) | std::to_integer<std::uint32_t>(byte);
    }
    return value;
}

ImageHeader read_png(ByteCursor cursor) {
    constexpr double best_deflate_ratio = 1032;
    cursor.take(12);
    if (as_text(cursor.take(4)) != "IHDR") {
        cursor.reject(4, Code::malformed, "a PNG image must start with its IHDR chunk");
    }
    ImageHeader header{.format = "PNG", .width = read_big_endian(cursor, 4), .height = read_big_endian(cursor, 4)};
    const auto bits = cursor.read<std::uint8_t>();
    header.least_bytes = pixel_count(header) * bits / 8 / best_deflate_ratio;
    header.bytes_per_pixel = bits > 8 ? 8 : 4;
    return header;
}

/// stb_image before 2.28 writes past its tables for one of more than 256 codes. It reads as many tables as start
/// within the segment's `length`, so this does too.
void check_huffman_tables(ByteCursor cursor, std::size_t length) {
    constexpr std::size_t code_lengths = 16;
    for (const std::size_t end = cursor.offset() + length; cursor.offset() < end;) {
        cursor.take(1);
        std::size_t codes = 0;
        for (const std::byte count : cursor.take(code_lengths)) {
            codes += std::to_integer<std::size_t>(count);
        }
        if (codes > 256) {
            cursor.reject(code_lengths, Code::malformed,
                          concat("a Huffman table of the JPEG image has ", codes, " codes"));
        }
        cursor.take(codes);
    }
}

/// Goes through every segment, checks its tables, and counts the scans. A decoder goes over the whole image for
/// each scan, and one may take only ten bytes.
std::uint64_t check_segments(ByteCursor cursor) {
    std::uint64_t scans = 0;
    std::uint8_t last = 0;
    while (cursor.rest().size() > 2) {
        const auto marker = cursor.read<std::uint8_t>();
        const bool has_length = marker > 0x01 && marker != 0xFF && (marker < 0xD0 || marker > 0xD9);
        if (std::exchange(last, marker) != 0xFF) {
            continue;
        }
        if (marker == 0xD9) {
            break;
        }
        if (has_length) {
            const std::size_t length = std::max(read_big_endian(cursor, 2), 2U) - 2;
            if (marker == 0xC4) {
                check_huffman_tables(cursor, length);
            }
            scans += marker == 0xDA ? 1 : 0;
            cursor.take(std::min(length, cursor.rest().size()));
        }
    }
    return scans;
}

ImageHeader read_jpeg(ByteCursor cursor) {
    const std::uint64_t scans = check_segments(cursor);
    cursor.take(2);
    while (true) {
        std::uint8_t marker = 0;
        while (marker != 0xFF) {
            marker = cursor.read<std::uint8_t>();
        }
        while (marker == 0xFF) {
            marker = cursor.read<std::uint8_t>();
        }
        const std::uint32_t length = std::max(read_big_endian(cursor, 2), 2U);
        const bool starts_frame = (marker & 0xF0U) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
        if (!starts_frame) {
            cursor.take(length - 2);
            continue;
        }
        if (const auto bits = cursor.read<std::uint8_t>(); marker > 0xC2 || bits != 8) {
            cursor.reject(4, Code::unsupported, "lossless, arithmetic and 12-bit JPEG images are not decoded");
        }
        ImageHeader header{.format = "JPEG"};
        header.height = read_big_endian(cursor, 2);
        header.width = read_big_endian(cursor, 2);
        header.least_bytes = pixel_count(header) / 64 / 8;  // A bit for each block.
        constexpr std::uint64_t scans_per_byte = 4;
        header.bytes_per_pixel = std::max(header.bytes_per_pixel, scans / scans_per_byte);
        return header;
    }
}

ImageHeader read_gif(ByteCursor cursor) {
    constexpr double most_pixels_a_code = 4096;
    cursor.take(6);
    ImageHeader header{.format = "GIF", .width = cursor.read<std::uint16_t>(), .height = cursor.read<std::uint16_t>()};
    header.least_bytes = pixel_count(header) / most_pixels_a_code;
    return header;
}

ImageHeader read_bmp(ByteCursor cursor) {
    cursor.take(10);
    const auto pixels_offset = cursor.read<std::uint32_t>();
    const bool is_os2 = cursor.read<std::uint32_t>() == 12;
    const auto read_side = [&]() -> std::uint32_t {
        // A negative height puts the top row first.
        return is_os2 ? cursor.read<std::uint16_t>()
                      : static_cast<std::uint32_t>(std::abs(std::int64_t{cursor.read<std::int32_t>()}));
    };
    ImageHeader header{.format = "BMP", .width = read_side(), .height = read_side()};
    cursor.take(2);
    const auto bits = cursor.read<std::uint16_t>();
    if (const std::uint32_t packing = is_os2 ? 0 : cursor.read<std::uint32_t>(); packing != 0 && packing != 3) {
        cursor.reject(4, Code::unsupported, "compressed BMP images are not decoded; save it uncompressed or as PNG");
    }
    const double row = std::ceil(static_cast<double>(header.width) * bits / 8);
    header.least_bytes = pixels_offset + std::ceil(row / 4) * 4 * (header.height - 1.0) + row;
    return header;
}

/// TGA has no signature, so this asks whether the header's fields make sense together.
bool is_tga(std::span<const std::byte> encoded) noexcept {
    if (encoded.size() < 18) {
        return false;
    }
    const auto has_palette = std::to_integer<unsigned>(encoded[1]);
    const auto kind = std::to_integer<unsigned>(encoded[2]) & ~8U;
    const auto bits = std::to_integer<unsigned>(encoded[16]);
    return (has_palette == 1 ? kind == 1 : has_palette == 0 && (kind == 2 || kind == 3)) &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

ImageHeader read_tga(ByteCursor cursor) {
    const auto label_size = cursor.read<std::uint8_t>();
    const std::size_t has_palette = cursor.read<std::uint8_t>();
    const bool has_runs = cursor.read<std::uint8_t>() > 8;
    cursor.take(2);
    const std::size_t colours = cursor.read<std::uint16_t>();
    const std::size_t colour_size = (cursor.read<std::uint8_t>() + 7U) / 8;
    cursor.take(4);
    ImageHeader header{.format = "TGA", .width = cursor.read<std::uint16_t>(), .height = cursor.read<std::uint16_t>()};
    const std::size_t pixel_size = (cursor.read<std::uint8_t>() + 7U) / 8;
    cursor.take(1U + label_size + has_palette * colours * colour_size);

    // stb_image would take a file that ends early as ending in black.
    cursor.enter("TGA pixels");
    for (std::size_t pixels = 0; has_runs && pixels < std::size_t{header.width} * header.height;) {
        const auto packet = cursor.read<std::uint8_t>();
        const std::size_t length = (packet & 0x7FU) + 1;
        cursor.take(pixel_size * (packet >= 0x80 ? 1 : length));
        pixels += length;
    }
    header.least_bytes =
        static_cast<double>(cursor.offset()) + (has_runs ? 0 : pixel_count(header) * static_cast<double>(pixel_size));
    return header;
}

}  // namespace

ImageHeader read_image_header(std::span<const std::byte> encoded) {
    const std::string_view text = as_text(encoded);
    const ByteCursor cursor{encoded};
    if (text.starts_with("\x89PNG\r\n\x1A\n")) {
        return read_png(cursor);
    }
    if (text.starts_with("\xFF\xD8\xFF")) {
        return read_jpeg(cursor);
    }
    if (text.starts_with("GIF87a") || text.starts_with("GIF89a")) {
        return read_gif(cursor);
    }
    if (text.starts_with("BM")) {
        return read_bmp(cursor);
    }
    for (const Signature& signature : unsupported_formats) {
        if (text.substr(std::min(signature.offset, text.size())).starts_with(signature.bytes)) {
            fail(Code::unsupported, {}, concat(signature.format, " images are not decoded; save it as PNG"));
        }
    }
    if (!is_tga(encoded)) {
        fail(Code::unknown_format, {}, "this is not a PNG, JPEG, BMP, GIF, TGA or DDS image");
    }
    return read_tga(cursor);
}

void check_image_size(const ImageHeader& header, std::size_t file_size, const Limits& limits) {
    const std::string image = concat("a ", header.format, " image of ", header.width, " by ", header.height, " pixels");
    if (header.width == 0 || header.height == 0) {
        fail(Code::malformed, "header", concat(image, " is empty"));
    }
    check_limit(std::max(header.width, header.height), limits.max_image_side, "pixels a side", "max_image_side",
                "header");
    if (header.least_bytes > static_cast<double>(file_size)) {
        fail(Code::truncated, "header", concat(image, " can't fit in ", file_size, " bytes"));
    }
    const std::uint64_t pixels = std::uint64_t{header.width} * header.height;
    Budget{limits, file_size}.claim(std::min(pixels, UINT64_MAX / header.bytes_per_pixel) * header.bytes_per_pixel,
                                    [] { return "header"; });
}

}  // namespace sinew::detail
