#pragma once

#include "image.hpp"

namespace sample {

/// A painted cell of the texture atlas.
enum class Swatch {
    face,
    eye,
    tunic,
    boot,
    hair,
    ponytail,
    mouth,
    leg,
    cap_sleeve,
    skirt,
    scarf_end,
    bag,
    skin,
    lash,
    brow,
    cream,
    gold,
    navy,
    teal,
    leather_dark,
    // Those of the garments, which have an atlas of their own.
    long_skirt,
    jacket,
    jacket_sleeve,
    fur,
    star,
    wood,
};

/// The atlas coordinates of a point of a swatch, given in 0..1 from its top left.
vec2 atlas_uv(Swatch swatch, const vec2& point);

Image paint_atlas();
Image paint_garment_atlas();

/// A toon ramp: white at the top, where the light falls, and `shade` at the bottom.
Image paint_ramp(const Color& shade);

}  // namespace sample
