#pragma once

#include <sinew/core/file_source.hpp>
#include <sinew/core/image.hpp>

#include <string_view>

namespace sinew {

/// The image as a PNG file with 8-bit RGBA pixels. In `sinew::image`.
[[nodiscard]] SINEW_API Result<Bytes> write_png(const Image& image);

/// Writes that file at a UTF-8 path, whole or not at all.
SINEW_API Status save_png(std::string_view path, const Image& image);

}  // namespace sinew
