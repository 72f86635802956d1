#pragma once

#include "src/report.hpp"

#include <sinew/readers/gltf/export.hpp>

#include <map>

namespace sinew::detail::gltf_export {

inline constexpr std::string_view webp_media_type = "image/webp";

/// An image in a format that glTF allows.
struct EncodedImage {
    std::string_view media_type{};
    std::shared_ptr<const Bytes> bytes{};  ///< Null if it can't be had.
};

/// Enough of an image to tell how it looks.
struct Thumbnail {
    Image image{};          ///< Empty if it can't be had.
    bool is_opaque = true;  ///< Of the whole image.

    /// The texel's sRGB numbers and alpha. The image repeats, and an empty one is white.
    [[nodiscard]] glm::vec4 at(const glm::vec2& uv) const;
};

/// A model's images. Each is fetched when first asked for, and textures with the same bytes share the work.
class Images {
public:
    Images(const std::vector<Texture>& textures, const GltfOptions& options, Report& report);

    /// Warns, once, of one that can't be had.
    [[nodiscard]] const EncodedImage& encoded(TextureIndex texture);

    [[nodiscard]] const Thumbnail& thumbnail(TextureIndex texture);

private:
    [[nodiscard]] std::shared_ptr<const Bytes> fetch(TextureIndex texture);
    [[nodiscard]] EncodedImage encode(const std::shared_ptr<const Bytes>& bytes, TextureIndex texture);
    void leave_out(TextureIndex texture, Code code, std::string_view cause);

    const std::vector<Texture>& textures_;
    const GltfOptions& options_;
    const ImageDecoder& decoder_;
    Report& report_;
    std::map<std::string_view, std::shared_ptr<const Bytes>> fetched_;  // By path.
    std::map<const Bytes*, EncodedImage> encoded_;
    std::map<const Bytes*, Thumbnail> thumbnails_;
};

}  // namespace sinew::detail::gltf_export
