#pragma once

#include <sinew/core/file_source.hpp>
#include <sinew/core/limits.hpp>

#include <span>
#include <string>
#include <vector>

namespace sinew {

class FormatReader;

/// What every reader takes. The defaults are safe on any bytes.
struct ReadOptions {
    /// Names the file in errors and warnings. Its stem names a model or clip that has no name.
    std::string file_name{};
    /// Opens the files that the model names, for the length of the call. Null: none is opened.
    const FileSource* files = nullptr;
    /// Fails on the first warning.
    bool strict = false;
    Limits limits{};
    /// Metres in one unit of a format that has no fixed scale. 0: the format's usual value, which
    /// is 0.08 for MMD and 1/16 for Blockbench.
    float metres_per_unit = 0.0F;
    /// Which model of a file that holds several, such as "geometry.pig". Empty: the first.
    std::string model_name{};
    /// The image for a model whose format names none, as a path for `files`. Empty: a likely one is looked for.
    std::string texture_path{};
    /// The host's own formats, tried in order before Sinew's. They must last for the call.
    std::span<const FormatReader* const> readers{};
    /// For a format built of cubes: those with these names, or in groups with them, become hit shapes, whether
    /// or not they are visible. A `*` stands for any text.
    std::vector<std::string> hit_shape_names{};
    /// Lets an outfit file name URLs, and paths that lead out of its folder. Only for files that are trusted.
    bool outside_sources = false;
};

}  // namespace sinew
