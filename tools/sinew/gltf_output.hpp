#pragma once

#include "tools/sinew/arguments.hpp"

#include <sinew/core/file_source.hpp>
#include <sinew/runtime/bake.hpp>

namespace sinew::cli {

inline constexpr Option tolerance_option{"--tolerance", "METRES",
                                         "For glTF: how far baked keys may stray. The default is 0.0005."};
inline constexpr Option endless_option{"--endless", "SECONDS",
                                       "For glTF: how much to bake of a clip with no end. The default is 10."};

/// What those and `physics_option` ask for. Throws `UsageError`.
[[nodiscard]] BakeKeysOptions bake_keys_options(const Arguments& arguments);

/// Writes the model as `.glb` or `.gltf`, with each of its clips baked to keys. Shows its progress on a terminal.
void write_gltf_file(std::string_view path, const ModelPtr& model, BakeKeysOptions options, const FileSource* files);

}  // namespace sinew::cli
