#include "readers/gltf/export/images.hpp"

#include "readers/io/byte_cursor.hpp"
#include "readers/io/image_header.hpp"
#include "src/tolerating.hpp"

#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/png.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace sinew::detail::gltf_export {
namespace {

/// Empty unless the bytes start as a sound PNG or JPEG image does.
std::string_view core_media_type(const Bytes& bytes, const Limits& limits) {
    const Result<std::string_view> format = guarded(Report{}, [&](Report&) {
        const ImageHeader header = read_image_header(bytes);
        check_image_size(header, bytes.size(), limits);
        return header.format;
    });
    if (!succeeded(format) || (*format != "PNG" && *format != "JPEG")) {
        return {};
    }
    return *format == "PNG" ? "image/png" : "image/jpeg";
}

bool is_webp(const Bytes& bytes) {
    const std::string_view text = as_text(bytes);
    return text.size() > 12 && text.starts_with("RIFF") && text.substr(8).starts_with("WEBP");
}

Thumbnail shrink(const Image& image) {
    constexpr std::uint32_t side = 512;
    Thumbnail thumbnail;
    if (image.rgba.empty() || image.rgba.size() != std::size_t{4} * image.width * image.height) {
        return thumbnail;
    }
    for (std::size_t alpha = 3; thumbnail.is_opaque && alpha < image.rgba.size(); alpha += 4) {
        thumbnail.is_opaque = image.rgba[alpha] == UINT8_MAX;
    }
    Image& small = thumbnail.image;
    small = {std::min(image.width, side), std::min(image.height, side)};
    for (std::size_t y = 0; y < small.height; ++y) {
        const std::size_t row = y * image.height / small.height * image.width;
        for (std::size_t x = 0; x < small.width; ++x) {
            const std::uint8_t* const texel = &image.rgba[4 * (row + x * image.width / small.width)];
            small.rgba.insert(small.rgba.end(), texel, texel + 4);
        }
    }
    return thumbnail;
}

}  // namespace

glm::vec4 Thumbnail::at(const glm::vec2& uv) const {
    if (image.rgba.empty()) {
        return glm::vec4{1.0F};
    }
    const auto place_along = [](float coordinate, std::uint32_t size) {
        const float share = std::isfinite(coordinate) ? glm::fract(coordinate) : 0.0F;
        return std::min<std::size_t>(static_cast<std::size_t>(share * static_cast<float>(size)), size - 1);
    };
    const std::size_t place = place_along(uv.y, image.height) * image.width + place_along(uv.x, image.width);
    const std::uint8_t* const texel = &image.rgba[4 * place];
    return glm::vec4{texel[0], texel[1], texel[2], texel[3]} / 255.0F;
}

Images::Images(const std::vector<Texture>& textures, const GltfOptions& options, Report& report)
    : textures_(textures),
      options_(options),
      decoder_(options.decoder != nullptr ? *options.decoder : *image_decoder()),
      report_(report) {}

const EncodedImage& Images::encoded(TextureIndex texture) {
    const std::shared_ptr<const Bytes> bytes = fetch(texture);
    const auto [entry, is_new] = encoded_.try_emplace(bytes.get());
    if (is_new && bytes) {
        entry->second = encode(bytes, texture);
    }
    return entry->second;
}

const Thumbnail& Images::thumbnail(TextureIndex texture) {
    const std::shared_ptr<const Bytes> bytes = fetch(texture);
    const auto [entry, is_new] = thumbnails_.try_emplace(bytes.get());
    if (is_new && bytes) {
        if (const Result<Image> image = decoder_.decode(*bytes, options_.limits)) {
            entry->second = shrink(*image);
        }
    }
    return entry->second;
}

std::shared_ptr<const Bytes> Images::fetch(TextureIndex texture) {
    if (!texture.valid()) {
        return nullptr;
    }
    const Texture& source = textures_[texture];
    if (source.bytes) {
        return source.bytes;
    }
    const auto [entry, is_new] = fetched_.try_emplace(source.path);
    if (is_new && options_.files != nullptr && options_.files->contains(source.path)) {
        entry->second = std::make_shared<const Bytes>(
            report_.take(options_.files->read(source.path, options_.limits.max_file_bytes)));
    } else if (is_new) {
        leave_out(texture, Code::missing_texture, "its image is not at hand");
    }
    return entry->second;
}

EncodedImage Images::encode(const std::shared_ptr<const Bytes>& bytes, TextureIndex texture) {
    if (const std::string_view media_type = core_media_type(*bytes, options_.limits); !media_type.empty()) {
        return {media_type, bytes};
    }
    const Result<Image> image = decoder_.decode(*bytes, options_.limits);
    if (!image && is_webp(*bytes)) {
        return {webp_media_type, bytes};
    }
    Result<Bytes> png = image ? write_png(*image) : image.error();
    if (!png) {
        leave_out(texture, png.error().code, png.error().cause);
        return {};
    }
    return {"image/png", std::make_shared<const Bytes>(*std::move(png))};
}

void Images::leave_out(TextureIndex texture, Code code, std::string_view cause) {
    const Texture& source = textures_[texture];
    report_.warn(code, item_place("texture", texture, source.path.empty() ? source.name : source.path),
                 concat("it is left out: ", cause));
}

}  // namespace sinew::detail::gltf_export
