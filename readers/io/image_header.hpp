#pragma once

#include <sinew/core/api.hpp>
#include <sinew/core/limits.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace sinew::detail {

/// What an image's file says of itself, read before any pixel is.
struct ImageHeader {
    std::string_view format{};
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    double least_bytes = 0;             ///< No shorter file can hold that many pixels. A double, as sides may be huge.
    std::uint64_t bytes_per_pixel = 4;  ///< What decoding claims of the limits.
};

/// The header of a PNG, JPEG, BMP, GIF or TGA file. Fails on any other, by its name if that is known.
[[nodiscard]] SINEW_API ImageHeader read_image_header(std::span<const std::byte> encoded);

/// Fails if the image is empty, past the limits, or more than a file of `file_size` bytes can hold.
/// Each image has a `Budget` of its own.
SINEW_API void check_image_size(const ImageHeader& header, std::size_t file_size, const Limits& limits);

}  // namespace sinew::detail
