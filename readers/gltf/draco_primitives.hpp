#pragma once

#include "readers/gltf/accessors.hpp"

namespace sinew::detail::gltf {

inline constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

/// Whether this build has the component `sinew::draco`.
[[nodiscard]] bool has_draco() noexcept;

/// Fails at `place`, with what to do about a build that lacks it.
[[noreturn]] void refuse_draco(json::Value place);

/// Decodes the stream of a primitive's `extension` into the accessors of its `attributes`, and returns
/// its list of triangles. Without Draco it returns null, and the file's uncompressed copy is read.
[[nodiscard]] const Accessor* decode_draco(json::Value extension, json::Value attributes, Accessors& accessors);

}  // namespace sinew::detail::gltf
