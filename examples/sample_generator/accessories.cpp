#include "character.hpp"
#include "shapes.hpp"
#include "skeleton.hpp"

namespace sample {
namespace {

/// A rounded box about the origin.
Mesh pillow(Swatch swatch, const vec3& half_size, std::size_t columns) {
    const auto ring = [&](float height, float girth) {
        return Ring{half_size.y * height, half_size.x * girth, half_size.z * girth};
    };
    return lathe(swatch,
                 {ring(1, 0), ring(0.95F, 0.75F), ring(0.6F, 1), ring(-0.6F, 1), ring(-0.95F, 0.75F), ring(-1, 0)},
                 {.columns = columns, .rows_per_ring = 1, .squareness = 3.2F});
}

Mesh scarf() {
    Mesh mesh = placed(coil(Swatch::gold, {0.062, 0.06}, 0.026F), {0, 0.998, 0.008}, pitch(16) * roll(-5));
    mesh.add(placed(coil(Swatch::gold, {0.05, 0.05}, 0.02F), {0, 1.03, 0.002}, pitch(8) * roll(6)));
    const auto end = [](std::vector<vec3> path) {
        return sweep(Swatch::scarf_end, {.path = std::move(path),
                                         .widths = {0.014F, 0.022F, 0.027F, 0.03F, 0.031F, 0.03F, 0},
                                         .flatness = 0.26F,
                                         .grid = {8, 6}});
    };
    mesh.add(end({{0.036, 0.99, 0.07}, {0.048, 0.935, 0.095}, {0.056, 0.88, 0.1}, {0.062, 0.825, 0.096}}));
    mesh.add(end({{0.04, 0.99, 0.066}, {0.066, 0.955, 0.078}, {0.086, 0.918, 0.08}, {0.1, 0.878, 0.076}}));
    return bound(mesh, limb("chest"));
}

Mesh belt_and_bag() {
    Mesh mesh = placed(
        lathe(Swatch::leather_dark,
              {{0.788F, 0.084F, 0.068F}, {0.786F, 0.093F, 0.078F}, {0.754F, 0.104F, 0.087F}, {0.752F, 0.09F, 0.07F}},
              {.columns = 20, .rows_per_ring = 1, .squareness = 2.15F}),
        {0, 0, 0.004});
    mesh.add(placed(pillow(Swatch::gold, {0.023, 0.021, 0.008}, 12), {0, 0.77, 0.088}, pitch(-14)));
    mesh.add(placed(pillow(Swatch::bag, {0.058, 0.046, 0.028}, 16), {0, 0.738, -0.125}, yaw(180) * pitch(-22)));
    return bound(mesh, limb("hips"));
}

/// The ribbon that ties the ponytail, large enough to show from the front.
Mesh bow() {
    const vec3 knot{0, 1.39, -0.125};
    Mesh mesh = placed(pillow(Swatch::gold, {0.02, 0.022, 0.02}, 8), knot, pitch(-25));
    const auto wing = [&](const vec3& reach, float half_width) {
        return sweep(Swatch::teal,
                     {.path = {knot, knot + reach * 0.4F, knot + reach * 0.75F, knot + reach * 0.95F, knot + reach},
                      .widths = {0.01F, half_width * 0.72F, half_width, half_width * 0.7F, 0},
                      .flatness = 0.36F,
                      .facing = {0, 0.3, 1},
                      .grid = {10, 10}});
    };
    mesh.add_pair(wing({0.14, 0.05, 0}, 0.048F));
    mesh.add_pair(wing({0.13, -0.035, -0.025}, 0.026F));
    return bound(mesh, limb("head"));
}

}  // namespace

void add_accessories(Character& character) {
    character.clothes.add(scarf());
    character.clothes.add(belt_and_bag());
    character.bow = bow();
}

}  // namespace sample
