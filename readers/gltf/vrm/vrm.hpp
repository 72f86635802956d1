#pragma once

#include "readers/gltf/vrm/source.hpp"

// VRM is a set of extensions to glTF. Version 0.x, which is "legacy" here, has the single extension
// `VRM`; 1.0 has several whose names start with `VRMC_`, and some of those also occur in plain glTF.

namespace sinew::detail::gltf::vrm {

/// Whether the file declares or has any of the extensions. Exporters forget the declaration.
[[nodiscard]] bool is_used(json::Value root);

/// Adds what the extensions say to a model and its clips, which have been read as plain glTF.
void read_extensions(const Source& source, ModelBuilder& model, std::span<ClipBuilder> clips, Report& report);

}  // namespace sinew::detail::gltf::vrm
