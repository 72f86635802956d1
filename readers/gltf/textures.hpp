#pragma once

#include "readers/gltf/buffers.hpp"

#include <sinew/core/material.hpp>

namespace sinew::detail::gltf {

/// Extensions that only give a texture an image in another encoding.
inline constexpr std::array<std::string_view, 4> image_extensions{"EXT_texture_webp", "EXT_texture_avif",
                                                                  "KHR_texture_basisu", "MSFT_texture_dds"};

/// Each of the file's images is a Texture, at the same index. Its textures and samplers go into the
/// maps that use them.
class Textures {
public:
    /// Claims the memory for the images that lie in buffers.
    Textures(json::Value root, Buffers& buffers, Budget& budget);

    [[nodiscard]] std::vector<Texture> read_images() const;

    /// The image and sampler of the texture that `reference` names, if any.
    [[nodiscard]] TextureMap map_of(json::Value reference) const;

    /// The map for a material's `textureInfo`, which may be absent.
    [[nodiscard]] TextureMap read_map(json::Value info) const;

private:
    Table images_;
    Buffers& buffers_;
    Table textures_;
    std::vector<TextureMap> maps_;  // For each texture: its image and its sampler.
};

}  // namespace sinew::detail::gltf
