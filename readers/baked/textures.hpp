#pragma once

#include "src/report.hpp"

#include <sinew/readers/baked/baked.hpp>

#include <span>
#include <string_view>

namespace sinew::detail::baked {

/// Gives bytes to the textures that go inside the file, and takes them from those that stay outside.
void place_textures(std::span<Texture> textures, const BakedOptions& options, Report& report);

/// Warns of each texture that would stay outside, and that a file in `folder` would not find as it is.
void check_outside_textures(std::span<const Texture> textures, std::string_view folder, const Limits& limits,
                            Report& report);

}  // namespace sinew::detail::baked
