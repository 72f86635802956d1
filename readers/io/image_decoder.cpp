#include <sinew/readers/io/image_decoder.hpp>

#include "readers/io/byte_cursor.hpp"
#include "readers/io/dds.hpp"
#include "readers/io/image_header.hpp"
#include "src/report.hpp"

#include <climits>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <vector>

namespace {

/// The largest block that stb_image may have for the image that this thread is decoding. It would
/// otherwise inflate a small PNG's data as far as it goes, whatever size the header gave.
thread_local std::uint64_t largest_block = 0;

/// stb_image reports a lack of memory as it does damage.
thread_local bool lacked_memory = false;

void* checked(void* block, std::size_t size) noexcept {
    lacked_memory = lacked_memory || (block == nullptr && size != 0);
    return block;
}

/// Zeroed, as stb_image leaves the pixels that a damaged file lacks as it finds them.
void* allocate_block(std::size_t size) noexcept {
    return size > largest_block ? nullptr : checked(std::calloc(1, size), size);
}

void* resize_block(void* block, std::size_t size) noexcept {
    return size > largest_block ? nullptr : checked(std::realloc(block, size), size);
}

/// stb_image copies a PNG's empty first chunk of data to null, after which a compiler may drop its tests for null.
void* copy_block(void* to, const void* from, std::size_t size) noexcept {
    return size == 0 ? to : std::memcpy(to, from, size);
}

}  // namespace

// A private copy, because settings such as flipping are global in stb_image, and hosts change them.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_MALLOC allocate_block
#define STBI_REALLOC resize_block
#define STBI_FREE std::free
#define memcpy copy_block
#include <stb_image.h>
#undef memcpy

namespace sinew {
namespace {

/// stb_image refuses a true-colour BMP whose pixels don't follow its header at once, as when it keeps
/// a palette that it doesn't need. Returns such a file without the gap, and nothing for any other.
/// The file has passed `check_image_size`, so its pixels start inside it.
std::vector<std::byte> close_bmp_gap(std::span<const std::byte> bmp) {
    const auto pixels_offset = detail::load<std::uint32_t>(&bmp[10]);
    const auto header_size = detail::load<std::uint32_t>(&bmp[14]);
    if (header_size < 40 || header_size > 124 || detail::load<std::uint16_t>(&bmp[28]) < 16) {
        return {};
    }
    const bool masks_follow = header_size <= 56 && detail::load<std::uint32_t>(&bmp[30]) != 0;
    const std::uint32_t header_end = 14 + header_size + (masks_follow ? 12 : 0);
    if (pixels_offset <= header_end) {
        return {};
    }
    std::vector<std::byte> closed(bmp.begin(), bmp.end());
    closed.erase(closed.begin() + header_end, closed.begin() + pixels_offset);
    std::memcpy(&closed[10], &header_end, sizeof(header_end));
    return closed;
}

Image decode_with_stb(std::span<const std::byte> encoded, const Limits& limits) {
    const detail::ImageHeader header = detail::read_image_header(encoded);
    detail::check_image_size(header, encoded.size(), limits);
    if (encoded.size() > INT_MAX) {  // stb_image counts in an int. It checks its own products.
        detail::fail(Code::unsupported, {}, "image files of 2 GiB or more are not decoded");
    }
    const std::vector<std::byte> closed = header.format == "BMP" ? close_bmp_gap(encoded) : std::vector<std::byte>{};
    if (!closed.empty()) {
        encoded = closed;
    }
    // Room for 16-bit channels, padding to whole blocks, and buffers that grow by doubling.
    largest_block = 20 * (header.width + 32ULL) * (header.height + 32ULL) + 2 * encoded.size() + (1U << 20U);

    lacked_memory = false;
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(encoded.data()), static_cast<int>(encoded.size()),
                              &width, &height, nullptr, STBI_rgb_alpha),
        &stbi_image_free};
    if (!pixels && lacked_memory) {
        throw std::bad_alloc{};
    }
    if (!pixels) {
        // In C++ the reason is thread-local, and it is all the state that a decoding leaves.
        const std::string_view reason = stbi_failure_reason() == nullptr ? "" : stbi_failure_reason();
        detail::fail(Code::malformed, {},
                     detail::concat("the ", header.format, " image is damaged or cut short (stb_image says ",
                                    detail::quote(reason), ")"));
    }
    Image image{.width = static_cast<std::uint32_t>(width), .height = static_cast<std::uint32_t>(height)};
    image.rgba.assign(pixels.get(), pixels.get() + std::size_t{image.width} * image.height * 4);
    return image;
}

class ContentDecoder final : public ImageDecoder {
public:
    [[nodiscard]] Result<Image> decode(std::span<const std::byte> encoded, const Limits& limits) const override {
        return detail::guarded(detail::Report{}, [&](detail::Report&) {
            return detail::as_text(encoded).starts_with("DDS ") ? detail::decode_dds(encoded, limits)
                                                                : decode_with_stb(encoded, limits);
        });
    }
};

}  // namespace

const ImageDecoder* image_decoder() noexcept {
    static const ContentDecoder decoder;
    return &decoder;
}

}  // namespace sinew
