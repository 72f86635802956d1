#pragma once

#include <sinew/core/file_source.hpp>
#include <sinew/core/image.hpp>
#include <sinew/core/model.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

/// @file
/// Writes any Model as glTF 2.0. In `sinew::gltf_export`. Calls may run at the same time.

namespace sinew {

/// Either is one file, with its data and images inside.
enum class GltfContainer : std::uint8_t {
    binary,  ///< `.glb`
    text,    ///< `.gltf`
};

struct GltfOptions {
    /// Absent: text for a path that ends in `.gltf`, and otherwise binary.
    std::optional<GltfContainer> container{};
    /// The clips to write. Absent: the model's own. glTF holds absolute step, linear and cubic `Curve`s of
    /// translation, rotation, scale and morph weight, so bake anything else to keys first.
    std::optional<std::vector<ClipPtr>> clips{};
    /// Supplies the textures of which the model has only paths. Null: those are left out.
    const FileSource* files = nullptr;
    /// Reads the textures that are neither PNG nor JPEG, which become PNG. Null: Sinew's own.
    const ImageDecoder* decoder = nullptr;
    Limits limits{};  ///< For the textures that are read.
};

/// The bytes of a file, in which node N is bone N. A model always gives the same ones. Warns once of each
/// kind of thing that is approximated or left out, and of each texture whose image can't be had.
[[nodiscard]] SINEW_API Result<Bytes> write_gltf(const Model& model, const GltfOptions& options = {});

/// Writes them to a UTF-8 path, through a temporary file, so a failure leaves what was there.
[[nodiscard]] SINEW_API Status save_gltf(std::string_view path, const Model& model, const GltfOptions& options = {});

}  // namespace sinew
