#pragma once

#include <sinew/core/limits.hpp>
#include <sinew/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sinew {

/// Pixels as 8-bit red, green, blue and alpha, top row first, not premultiplied.
struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> rgba{};
};

/// Turns a texture's encoded bytes into pixels, for whoever draws it. Calls may come from several threads at once.
class SINEW_API ImageDecoder {
public:
    virtual ~ImageDecoder() = default;

    [[nodiscard]] virtual Result<Image> decode(std::span<const std::byte> encoded, const Limits& limits) const = 0;
};

}  // namespace sinew
