#pragma once

#include <string>
#include <string_view>
#include <vector>

// Small, sound files that between them use every feature of their formats.

namespace sinew::fuzz {

using Files = std::vector<std::string>;

/// The file at a path from the project's root.
[[nodiscard]] std::string project_file(std::string_view path);

/// Those of a folder, in the order of their names. None if there is no such folder.
[[nodiscard]] Files project_files(std::string_view folder);

[[nodiscard]] Files pmx_seeds();
[[nodiscard]] Files pmd_seeds();
[[nodiscard]] Files vmd_seeds();
[[nodiscard]] Files vpd_seeds();
[[nodiscard]] Files gltf_seeds();
[[nodiscard]] Files vrm_seeds();
[[nodiscard]] Files blockbench_seeds();
[[nodiscard]] Files molang_seeds();
[[nodiscard]] Files lz_seeds();
[[nodiscard]] Files zip_seeds();
[[nodiscard]] Files image_seeds();
[[nodiscard]] Files baked_seeds();
[[nodiscard]] Files saved_state_seeds();
[[nodiscard]] Files definition_seeds();

/// A PNG of four frames, for the models that name a texture.
[[nodiscard]] std::string flipbook_png();

}  // namespace sinew::fuzz
