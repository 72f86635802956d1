#pragma once

#include <sinew/core/read_options.hpp>

#include <string>
#include <string_view>
#include <vector>

// Where resource packs and mods keep what belongs to a geometry. Paths are for `ReadOptions::files`.

namespace sinew::detail::blockbench {

inline constexpr std::string_view geometry_prefix = "geometry.";

/// "pig" of "geometry.pig".
[[nodiscard]] inline std::string_view short_name(std::string_view identifier) noexcept {
    return identifier.substr(identifier.starts_with(geometry_prefix) ? geometry_prefix.size() : 0);
}

/// The image that the options name, or else a PNG that exists and is named as the file or as the
/// geometry. Empty if there is none.
[[nodiscard]] std::string find_texture(const ReadOptions& options, std::string_view identifier);

/// The files in which a geometry of that name may be. They need not exist.
[[nodiscard]] std::vector<std::string> likely_geometry_files(const ReadOptions& options, std::string_view identifier);

}  // namespace sinew::detail::blockbench
