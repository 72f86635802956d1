#pragma once

#include <sinew/core/model.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

// Models and clips of any size. The same arguments always give the same result.

namespace sinew::bench {

/// A tree of short limbs, and a strip of triangles whose vertices have one to four influences.
[[nodiscard]] ModelBuilder generate_model(std::size_t bones, std::size_t vertices);

enum class Keys : std::uint8_t {
    dense,   ///< Linear, 30 a second on all tracks, as exporters bake them.
    sparse,  ///< Eased, about 3 a second at each bone's own times, as in VMD.
};

/// Moves and turns every bone of a generated model.
[[nodiscard]] ClipBuilder generate_clip(std::string name, std::size_t bones, int seconds, Keys keys);

}  // namespace sinew::bench
