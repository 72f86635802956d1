#pragma once

#include "readers/gltf/textures.hpp"

namespace sinew::detail::gltf {

/// Reads the maps of a mesh's materials.
struct MapReader {
    const Textures& textures;
    std::size_t uv_set_count = 1;

    /// From a `textureInfo`, which may be absent. One that names a UV set past the last uses set 0.
    [[nodiscard]] TextureMap read(json::Value info) const;
};

/// The file's materials, at the same indices.
[[nodiscard]] std::vector<Material> read_materials(const Table& materials, const MapReader& maps);

}  // namespace sinew::detail::gltf
