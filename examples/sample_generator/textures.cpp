#include "textures.hpp"

#include <array>
#include <span>

namespace sample {
namespace {

using namespace colors;

constexpr int atlas_size = 512;
constexpr int gutter = 4;  // Pixels round each swatch that repeat its edge, for filtering.

/// How much of a soft-edged ellipse covers the point.
float spot(const vec2& point, const vec2& center, const vec2& radii, float softness = 0.02F) {
    return ease(1.0F, 1.0F - softness, glm::length((point - center) / radii));
}

bool within(float value, float from, float to) { return value >= from && value < to; }

/// Rises from 0 to 1 and falls again, once in each unit.
float zigzag(float value) { return 1.0F - std::abs(2.0F * glm::fract(value) - 1.0F); }

/// The head as seen from the front.
Color paint_face(const vec2& point) {
    const vec2 folded{std::abs(point.x - 0.5F), point.y};
    Color color = mix(skin, blush, 0.75F * spot(folded, {0.275, 0.775}, {0.135, 0.07}, 0.9F));
    color = mix(color, blush, 0.4F * ease(0.56F, 0.4F, point.y));  // The fringe's shadow.
    return mix(color, rgb(0xE8907E), spot(folded, {0, 0.762}, {0.014, 0.011}, 0.5F));
}

Color paint_eye(const vec2& point) {
    const vec2 center{0.5, 0.5};
    const vec2 radii{0.275, 0.39};
    Color iris = mix(rgb(0x173A58), teal, ease(0.22F, 0.66F, point.y));
    iris = mix(iris, mint, 0.9F * spot(point, {0.5, 0.76}, {0.21, 0.15}, 0.6F));
    iris = mix(iris, rgb(0x14263F), spot(point, {0.5, 0.47}, {0.125, 0.19}, 0.12F));
    iris = mix(rgb(0x173248), iris, spot(point, center, radii - 0.018F, 0.1F));
    Color color = mix(rgb(0xC9C8E2), white, ease(0.3F, 0.38F, point.y - std::abs(point.x - 0.5F) * 0.3F));
    color = mix(color, iris, spot(point, center, radii));
    color = mix(color, white, spot(point, {0.39, 0.35}, {0.088, 0.095}));
    return mix(color, white, spot(point, {0.635, 0.64}, {0.04, 0.04}));
}

Color paint_mouth(const vec2& point) { return mix(mouth, rgb(0xF58A88), spot(point, {0.5, 1.0}, {0.33, 0.52})); }

// On a turned shape x goes round from the back, with the front at 0.5, and y runs down.

Color paint_tunic(const vec2& point) {
    const float across = std::abs(point.x - 0.5F);
    if (across < 0.036F) {
        const vec2 repeated{across, std::fmod(point.y, 0.19F)};
        return mix(cream, leather, spot(repeated, {0, 0.11}, {0.013, 0.03}, 0.1F));
    }
    return across < 0.046F ? gold : teal;
}

Color paint_skirt(const vec2& point) {
    if (point.y > 0.86F - 0.1F * zigzag(point.x * 14.0F)) {
        return cream;
    }
    return within(point.y, 0.62F, 0.67F) ? gold : mix(teal, teal_dark, 0.5F * point.y);
}

Color paint_cap_sleeve(const vec2& point) { return point.y > 0.86F ? gold : teal; }

Color paint_leg(const vec2& point) {
    if (point.y < 0.4F) {
        return skin;
    }
    return within(point.y, 0.44F, 0.47F) || within(point.y, 0.5F, 0.53F) ? cream : navy;
}

Color paint_boot(const vec2& point) {
    const float across = std::abs(point.x - 0.5F);
    if (across < 0.07F && within(point.y, 0.17F, 0.65F)) {
        const bool is_lace = std::abs(zigzag((point.y - 0.17F) / 0.32F * 2.0F) * 0.06F - across) < 0.016F;
        return is_lace ? cream : leather_dark;
    }
    return mix(leather, rgb(0xBC7B4C), spot(point, {0.5, 1}, {0.17, 0.27}));
}

Color paint_hair(const vec2& point) {
    Color color = mix(mix(hair, hair_dark, 0.45F), hair, ease(0.0F, 0.3F, point.y));
    color = mix(color, hair_dark, 0.55F * ease(0.62F, 1.0F, point.y));
    color = mix(color, hair_dark, 0.6F * ease(0.13F, 0.25F, std::abs(point.x - 0.5F)) * ease(0.2F, 0.6F, point.y));
    const float shine = 0.006F + 0.026F * zigzag(point.x * 5.0F) * ease(0.3F, 0.0F, std::abs(point.x - 0.5F));
    return mix(color, hair_light, 0.85F * ease(shine + 0.006F, shine, std::abs(point.y - 0.385F)));
}

Color paint_ponytail(const vec2& point) {
    const Color color = mix(mix(hair_dark, hair, ease(0.0F, 0.25F, point.y)), hair_light, ease(0.55F, 1.05F, point.y));
    return mix(color, hair_dark, 0.4F * ease(0.13F, 0.25F, zigzag(point.x * 2.0F) / 4));
}

Color paint_scarf_end(const vec2& point) {
    return within(point.y, 0.66F, 0.72F) || within(point.y, 0.78F, 0.84F) ? cream : gold;
}

Color paint_bag(const vec2& point) {
    const float flap = 0.62F - 3.0F * (point.x - 0.5F) * (point.x - 0.5F);
    const Color color = point.y < flap ? rgb(0xBC7B4C) : point.y < flap + 0.04F ? leather_dark : leather;
    return mix(color, gold, spot(point, {0.5, 0.58}, {0.035, 0.11}, 0.1F));
}

Color paint_long_skirt(const vec2& point) {
    if (point.y > 0.95F - 0.035F * std::sqrt(zigzag(point.x * 24.0F))) {
        return cream;
    }
    const bool is_diamond = zigzag(point.x * 12.0F + 0.5F) * 0.17F + std::abs(point.y - 0.76F) < 0.045F;
    return is_diamond || within(point.y, 0.85F, 0.87F) ? gold : point.y > 0.66F ? berry_dark : berry;
}

Color paint_jacket(const vec2& point) {
    const float across = std::abs(point.x - 0.5F);
    const vec2 repeated{across, std::fmod(point.y, 0.18F)};
    const Color cloth = across < 0.085F ? navy : across < 0.097F ? gold : violet;
    return mix(cloth, gold, spot(repeated, {0.042, 0.11}, {0.014, 0.032}, 0.1F));
}

Color paint_jacket_sleeve(const vec2& point) {
    return within(point.y, 0.76F, 0.79F) || within(point.y, 0.82F, 0.85F) ? gold : violet;
}

struct Cell {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
    Color (*paint)(const vec2&) = nullptr;  ///< Null: all of `plain`.
    Color plain{0};
};

constexpr Cell plain_cell(int column, const Color& color) { return {column * 32, 480, 32, 32, nullptr, color}; }

/// In the order of `Swatch`.
constexpr std::array cells{
    Cell{0, 0, 160, 160, paint_face},
    Cell{160, 0, 160, 160, paint_eye},
    Cell{0, 160, 320, 128, paint_tunic},
    Cell{320, 0, 192, 160, paint_boot},
    Cell{320, 160, 128, 192, paint_hair},
    Cell{448, 160, 32, 192, paint_ponytail},
    Cell{320, 352, 64, 64, paint_mouth},
    Cell{480, 160, 32, 192, paint_leg},
    Cell{384, 352, 32, 64, paint_cap_sleeve},
    Cell{0, 416, 512, 64, paint_skirt},
    Cell{416, 352, 32, 64, paint_scarf_end},
    Cell{0, 288, 320, 128, paint_bag},
    plain_cell(0, skin),
    plain_cell(1, lash),
    plain_cell(2, rgb(0xA8452F)),
    plain_cell(3, cream),
    plain_cell(4, gold),
    plain_cell(5, navy),
    plain_cell(6, teal),
    plain_cell(7, leather_dark),
    Cell{0, 0, 512, 128, paint_long_skirt},
    Cell{0, 128, 320, 128, paint_jacket},
    Cell{320, 128, 32, 128, paint_jacket_sleeve},
    plain_cell(0, cream),
    plain_cell(1, gold),
    plain_cell(2, leather),
};
constexpr auto first_garment_cell = static_cast<std::size_t>(Swatch::long_skirt);

vec2 inner_size(const Cell& cell) { return {cell.width - 2 * gutter, cell.height - 2 * gutter}; }

Color paint_pixel(const Cell& cell, int x, int y) {
    constexpr int samples = 3;
    Color sum{0};
    for (int index = 0; index < samples * samples; ++index) {
        const vec2 inside = (vec2{index % samples, index / samples} + 0.5F) / float{samples};
        sum += cell.paint(glm::clamp((vec2{x - gutter, y - gutter} + inside) / inner_size(cell), 0.0F, 1.0F));
    }
    return sum / float{samples * samples};
}

Image paint_cells(std::span<const Cell> chosen) {
    Image image{atlas_size, atlas_size};
    for (const Cell& cell : chosen) {
        for (int y = 0; y < cell.height; ++y) {
            for (int x = 0; x < cell.width; ++x) {
                image.set(cell.left + x, cell.top + y, cell.paint == nullptr ? cell.plain : paint_pixel(cell, x, y));
            }
        }
    }
    return image;
}

}  // namespace

vec2 atlas_uv(Swatch swatch, const vec2& point) {
    const Cell& cell = cells.at(static_cast<std::size_t>(swatch));
    const vec2 corner{cell.left + gutter, cell.top + gutter};
    return (corner + glm::clamp(point, 0.0F, 1.0F) * inner_size(cell)) / float{atlas_size};
}

Image paint_atlas() { return paint_cells(std::span{cells}.first(first_garment_cell)); }

Image paint_garment_atlas() { return paint_cells(std::span{cells}.subspan(first_garment_cell)); }

Image paint_ramp(const Color& shade) {
    constexpr int size = 32;
    Image image{size, size};
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            image.set(x, y, mix(white, shade, ease(0.46F, 0.54F, fraction(y, size - 1))));
        }
    }
    return image;
}

}  // namespace sample
