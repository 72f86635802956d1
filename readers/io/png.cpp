#include <sinew/readers/io/png.hpp>

#include "readers/io/output_file.hpp"
#include "src/report.hpp"

#include <zlib.h>

#include <cstdlib>
#include <memory>
#include <new>

namespace {

/// stb's own compressor writes past its buffer if that can't grow. This returns null, and stb frees the result.
unsigned char* compress_with_zlib(const unsigned char* data, int size, int* packed_size, int /*quality*/) noexcept {
    uLongf room = compressBound(static_cast<uLong>(size));
    auto* const packed = static_cast<unsigned char*>(std::malloc(room));
    if (packed == nullptr || compress(packed, &room, data, static_cast<uLong>(size)) != Z_OK) {
        std::free(packed);
        return nullptr;
    }
    *packed_size = static_cast<int>(room);
    return packed;
}

}  // namespace

// A private copy, because settings such as flipping are global in stb_image_write, and hosts change them.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compress_with_zlib
#include <stb_image_write.h>

namespace sinew {

Result<Bytes> write_png(const Image& image) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        constexpr std::uint64_t most_pixels = 1U << 27U;  // stb counts bytes in an int.
        const std::uint64_t pixels = std::uint64_t{image.width} * image.height;
        if (pixels == 0 || pixels > most_pixels) {
            detail::fail(Code::invalid_argument, {},
                         detail::concat("a PNG can be made of 1 to ", most_pixels, " pixels, not of ", pixels));
        }
        if (image.rgba.size() != pixels * 4) {
            detail::fail(Code::invalid_size, {},
                         detail::concat(pixels, " pixels need ", pixels * 4, " bytes, not ", image.rgba.size()));
        }
        int size = 0;
        const std::unique_ptr<void, decltype(&std::free)> file{
            stbi_write_png_to_mem(image.rgba.data(), 0, static_cast<int>(image.width), static_cast<int>(image.height),
                                  4, &size),
            &std::free};
        if (!file) {
            throw std::bad_alloc{};
        }
        const auto* start = static_cast<const std::byte*>(file.get());
        return Bytes(start, start + size);
    });
}

Status save_png(std::string_view path, const Image& image) {
    return detail::guarded(detail::Report{path}, [&](detail::Report& report) {
        detail::write_file(path, report.take(write_png(image)));
        return Done{};
    });
}

}  // namespace sinew
