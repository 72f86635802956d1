#include "tests/render/scenes.hpp"

#include <numbers>

namespace sinew::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

using Order = Picture;
using Sides = Picture;
using Outlines = Picture;
using Maps = Picture;
using Light = Picture;

TEST_F(Order, OrderedBlendingMixesWithWhatCameBefore) {
    add_square(builder, flat(red, AlphaMode::ordered_blend), {.center = -z_axis});
    add_square(builder, flat(half_clear(blue), AlphaMode::ordered_blend));
    EXPECT_TRUE(shows(color_at(), {0.5F, 0, 0.5F, 1}));
}

TEST_F(Order, OrderedBlendingHidesWhatComesLaterBehindIt) {
    canvas.background = green;
    add_square(builder, flat(half_clear(blue), AlphaMode::ordered_blend));
    add_square(builder, flat(red, AlphaMode::ordered_blend), {.center = -z_axis, .reach = 0.9F});
    EXPECT_TRUE(shows(color_at(), {0, 0.5F, 0.5F, 1}));
    EXPECT_TRUE(shows(canvas.at(0.7F, 0), red));
}

TEST_F(Order, WhatIsWhollyClearHidesNothingAndALaterSurfaceWinsATie) {
    add_square(builder, flat(nothing, AlphaMode::ordered_blend), {.center = z_axis});
    add_square(builder, flat(red, AlphaMode::ordered_blend));
    add_square(builder, flat(green, AlphaMode::ordered_blend));
    EXPECT_TRUE(shows(color_at(), green));
}

TEST_F(Order, BlendingWaitsForTheRestAndWritesNoDepth) {
    add_square(builder, flat(half_clear(blue), AlphaMode::blend), {.center = z_axis});
    add_square(builder, flat(half_clear(green), AlphaMode::blend));
    add_square(builder, flat(white, AlphaMode::blend), {.center = -2.0F * z_axis});
    add_square(builder, flat(red), {.center = -z_axis});
    EXPECT_TRUE(shows(color_at(), {0.25F, 0.5F, 0.25F, 1}));
}

TEST_F(Order, EachAlphaModeTakesAlphaInItsOwnWay) {
    Material& material = add_square(builder, flat(red));
    material.base_map = map_of(2, {{1, 1, 1, 0.4F}, {1, 1, 1, 0.6F}});
    for (const auto& [mode, left, right] : {std::tuple{AlphaMode::opaque, red, red},
                                            {AlphaMode::mask, nothing, red},
                                            {AlphaMode::blend, {1, 0, 0, 0.4F}, {1, 0, 0, 0.6F}},
                                            {AlphaMode::ordered_blend, {1, 0, 0, 0.4F}, {1, 0, 0, 0.6F}}}) {
        material.alpha_mode = mode;
        EXPECT_TRUE(shows(color_at(-0.25F), left));
        EXPECT_TRUE(shows(canvas.at(0.25F, 0), right));
    }
}

TEST_F(Order, AHiddenSectionIsLeftOutFromBetweenItsNeighbours) {
    builder.materials.push_back(flat(red));
    for (const float x : {-0.6F, 0.0F, 0.6F}) {
        add_square(builder, MaterialIndex{0}, {.center = x * x_axis, .reach = 0.2F});
    }
    Instance instance{must(builder.build())};
    instance.overrides().set_visible(SectionIndex{1}, false);
    instance.evaluate();
    must(canvas.draw(instance));
    EXPECT_TRUE(shows(canvas.at(-0.6F, 0), red));
    EXPECT_TRUE(shows(canvas.at(0, 0), nothing));
    EXPECT_TRUE(shows(canvas.at(0.6F, 0), red));
}

TEST_F(Sides, OnlyATwoSidedMaterialShowsFromBehindWhateverMirrors) {
    add_square(builder, flat(red), {.center = -0.6F * x_axis, .reach = 0.2F, .rotation = turn(pi, y_axis)});
    add_square(builder, flat(red), {.center = 0.6F * x_axis, .reach = 0.2F});
    add_square(builder, flat(green), {.reach = 0.2F, .rotation = turn(pi, y_axis)}).double_sided = true;
    for (const auto& [view, projection] : {std::pair{1.0F, 1.0F}, {-1.0F, 1.0F}, {1.0F, -1.0F}, {-1.0F, -1.0F}}) {
        canvas.camera.view[1].y = view;
        canvas.camera.projection[1].y = projection;
        EXPECT_TRUE(shows(color_at(-0.6F), nothing));
        EXPECT_TRUE(shows(canvas.at(0.6F, 0), red));
        EXPECT_TRUE(shows(canvas.at(0, 0), green));
    }
}

TEST_F(Sides, AMirroredPlacementKeepsTheFrontAndItsNormal) {
    add_square(builder, toon(), {.rotation = turn(pi, y_axis)});
    canvas.options.normals_as_color = true;
    Instance instance{must(builder.build())};
    instance.set_placement({.scale = -1.0F});
    instance.evaluate();
    must(canvas.draw(instance));
    EXPECT_TRUE(shows(canvas.at(0, 0), {0.5F, 0.5F, 1, 1}));
}

TEST_F(Sides, ABackIsLitAsIfItWereAFront) {
    add_square(builder, toon(), {.rotation = turn(pi, y_axis)}).double_sided = true;
    canvas.options.normals_as_color = true;
    EXPECT_TRUE(shows(color_at(), {0.5F, 0.5F, 1, 1}));
}

TEST_F(Sides, AModelStandsAtItsHolderAndFacesItsForward) {
    // The face is red and on the model's left, and the back of the head is blue.
    add_square(builder, flat(red), {.center = 0.3F * x_axis, .reach = 0.1F});
    add_square(builder, flat(blue), {.center = 0.3F * x_axis, .reach = 0.1F, .rotation = turn(pi, y_axis)});
    Instance instance{must(builder.build())};
    canvas.camera.origin = {1e9, 1e9, 0};
    for (const auto& [forward, heading, x, color] : {std::tuple{Forward::plus_z, 0.0F, 0.3F, red},
                                                     {Forward::plus_z, pi, -0.3F, blue},
                                                     {Forward::minus_z, 0.0F, -0.3F, blue},
                                                     {Forward::minus_z, pi, 0.3F, red}}) {
        canvas.options.forward = forward;
        instance.set_placement({canvas.camera.origin + glm::dvec3{0.25, 0.5, 0}, turn(heading, y_axis)});
        instance.evaluate();
        must(canvas.draw(instance));
        EXPECT_TRUE(shows(canvas.at(0.25F + x, 0.5F), color));
    }
}

TEST_F(Outlines, OnlyAMaterialWithItsEdgeSetHasOneOfItsWidthAndColour) {
    // A closed, flat shape whose normals point away from its middle: its corners swell diagonally.
    Material& material = builder.materials.emplace_back(flat(red));
    material.values.outline_color = blue;
    material.values.outline_width = 0.2F * std::numbers::sqrt2_v<float>;
    add_square(builder, MaterialIndex{0});
    add_square(builder, MaterialIndex{0}, {.center = -1e-3F * z_axis, .rotation = turn(pi, y_axis)});
    builder.mesh.vertices.normals = builder.mesh.vertices.positions;
    EXPECT_TRUE(shows(color_at(0.6F), nothing));

    material.toon.outline = true;
    EXPECT_TRUE(shows(color_at(0.45F), red));
    EXPECT_TRUE(shows(canvas.at(0.55F, 0), blue));
    EXPECT_TRUE(shows(canvas.at(0, -0.67F), blue));
    EXPECT_TRUE(shows(canvas.at(0.73F, 0), nothing));

    builder.mesh.vertices.outline_scales.assign(8, 0.5F);
    EXPECT_TRUE(shows(color_at(0.55F), blue));
    EXPECT_TRUE(shows(canvas.at(0.67F, 0), nothing));

    canvas.options.outlines = false;
    EXPECT_TRUE(shows(color_at(0.55F), nothing));
}

TEST_F(Outlines, AMapScalesTheWidthWhichMayBeAShareOfThePicture) {
    Material material = flat(red);
    material.values.outline_color = blue;
    material.values.outline_width = 0.2F * std::numbers::sqrt2_v<float>;
    material.toon = {.outline = true, .outline_width_map = map_of(1, {{1, 0.5F, 1, 1}})};
    add_square(builder, material);
    add_square(builder, MaterialIndex{0}, {.center = -1e-3F * z_axis, .rotation = turn(pi, y_axis)});
    builder.mesh.vertices.normals = builder.mesh.vertices.positions;
    EXPECT_TRUE(shows(color_at(0.57F), blue));
    EXPECT_TRUE(shows(canvas.at(0.64F, 0), nothing));

    // The picture is 2 high, and the outline stays 0.2 of that across when the square shrinks to half.
    builder.materials[0].toon.outline_on_screen = true;
    EXPECT_TRUE(shows(color_at(0.67F), blue));
    EXPECT_TRUE(shows(canvas.at(0.73F, 0), nothing));
    canvas.camera.projection[0].x = canvas.camera.projection[1].y = 0.5F;
    EXPECT_TRUE(shows(color_at(0.42F), blue));
    EXPECT_TRUE(shows(canvas.at(0.48F, 0), nothing));
}

TEST_F(Light, AShadeOfItsOwnMeetsTheLightWhereShiftAndHardnessSay) {
    Material& material = add_square(builder, toon(red));
    material.values.shade_color = {0, 1, 1};
    material.toon = {.shade_shift = -0.8F, .shade_replaces_base = true};
    canvas.options.lighting.direction = {0.8F, 0, 0.6F};
    EXPECT_TRUE(shows(color_at(), {0.1F, 0.9F, 0.9F, 1}));  // A tenth of the light is ambient.
    material.toon.shade_map = map_of(1, {blue});
    EXPECT_TRUE(shows(color_at(), {0.1F, 0, 0.9F, 1}));

    // The light rises from -0.4 to 0.4, and this is at 0.6 - 0.8.
    material.toon.shade_hardness = 0.6F;
    EXPECT_TRUE(shows(color_at(), {0.325F, 0, 0.675F, 1}));
    material.toon.shade_shift = -0.59F;
    material.toon.shade_hardness = 1.0F;
    EXPECT_TRUE(shows(color_at(), red));
}

TEST_F(Light, ARimWithAPowerIsAddedAndItsMapMasksItWithTheSphereMap) {
    Material& material = add_square(builder, toon(black), {.rotation = turn(pi / 3, y_axis)});
    material.values.rim_color = {1, 1, 0};
    material.toon = {.sphere_mode = SphereMode::add, .rim_power = 2.0F, .rim_lift = 0.1F};
    EXPECT_TRUE(shows(color_at(), {0.36F, 0.36F, 0, 1}));  // (1 - cos 60 + 0.1) squared.

    material.toon.sphere_map = map_of(1, {blue});
    material.toon.rim_map = map_of(1, {{1, 0, 0.4F, 1}});
    EXPECT_TRUE(shows(color_at(), {0.36F, 0, 0.4F, 1}));
}

TEST_F(Maps, ATextureStandsUprightAndNearestSamplingKeepsItsEdges) {
    Material& material = add_square(builder, flat(white));
    material.base_map = map_of(2, {red, green, blue, white});
    EXPECT_TRUE(shows(color_at(-0.01F, 0.01F), red));
    EXPECT_TRUE(shows(canvas.at(0.01F, 0.01F), green));
    EXPECT_TRUE(shows(canvas.at(-0.01F, -0.01F), blue));

    material.base_map.filter = Filter::linear;
    EXPECT_TRUE(near(color_at(), grey(0.5F), 0.05F));
}

TEST_F(Maps, EachWrapDecidesWhatLiesPastTheEdge) {
    Material& material = add_square(builder, flat(white));
    material.base_map = map_of(3, {red, green, blue});
    material.base_map.transform.offset.x = 1.0F;
    for (const auto& [wrap, left, middle] :
         {std::tuple{Wrap::repeat, red, green}, {Wrap::clamp, blue, blue}, {Wrap::mirror, blue, green}}) {
        material.base_map.wrap_u = wrap;
        EXPECT_TRUE(shows(color_at(-0.4F), left));
        EXPECT_TRUE(shows(canvas.at(0, 0), middle));
    }
}

TEST_F(Maps, UvsAreScaledTurnedAndMovedAndThenChangedByTheInstance) {
    Material& material = add_square(builder, flat(white));
    material.base_map = map_of(2, {red, green, blue, white});
    // (u, v) goes to (v, 1 - u / 2).
    material.base_map.transform = {.offset = {0, 1}, .scale = {0.5F, 1}, .rotation = pi / 2};
    EXPECT_TRUE(shows(color_at(0.25F, 0.25F), blue));
    EXPECT_TRUE(shows(canvas.at(-0.25F, -0.25F), white));

    const TextureIndex other = add_texture(builder, image_of(2, {black, white, black, black}));
    Instance instance{must(builder.build())};
    instance.set_material_override(MaterialIndex{0}, {.tint = green, .uv_offset = {0.5F, 0.5F}, .base_texture = other});
    instance.evaluate();
    must(canvas.draw(instance));
    EXPECT_TRUE(shows(canvas.at(0.25F, 0.25F), green));
}

TEST_F(Maps, AMapUsesItsOwnUvSet) {
    Material& material = add_square(builder, flat(white));
    material.base_map = map_of(2, {red, green});
    material.base_map.uv_set = 2;
    builder.mesh.vertices.extra_uvs = {std::vector(4, glm::vec4{0.25F}), std::vector(4, glm::vec4{0.75F})};
    EXPECT_TRUE(shows(color_at(-0.25F), green));
}

TEST_F(Maps, ColoursMultiplyInTheirOwnSpace) {
    // By the sRGB standard, 0.5 is 0.214 in linear light, and linear 0.5 and 0.107 are 0.735 and 0.361.
    Material& material = add_square(builder, flat(grey(0.5F)));
    EXPECT_TRUE(shows(color_at(), grey(0.5F)));
    material.color_space = ColorSpace::linear;
    EXPECT_TRUE(shows(color_at(), grey(0.735F)));
    material.base_map = map_of(1, {grey(0.5F)});
    EXPECT_TRUE(shows(color_at(), grey(0.361F)));
    material.color_space = ColorSpace::srgb;
    EXPECT_TRUE(shows(color_at(), grey(0.25F)));
    builder.mesh.vertices.colors.assign(4, {1, 0.214F, 0, 1});
    EXPECT_TRUE(shows(color_at(), {0.25F, 0.125F, 0, 1}));
}

TEST_F(Maps, ANormalMapTiltsTheSameWayWithAndWithoutTangents) {
    Material& material = add_square(builder, toon());
    const glm::vec4 tilted{0.5F + 0.5F * glm::vec3{0.48F, 0.6F, 0.64F}, 1};
    material.normal_map = map_of(1, {tilted});
    canvas.options.normals_as_color = true;
    EXPECT_TRUE(shows(color_at(), tilted));
    for (const glm::vec4 tangent : {glm::vec4{1, 0, 0, 1}, {0, 0, 0, 1}}) {
        builder.mesh.vertices.tangents.assign(4, tangent);
        EXPECT_TRUE(shows(color_at(), tilted));
    }
    builder.mesh.vertices.tangents.assign(4, {0, 1, 0, -1});
    EXPECT_TRUE(shows(color_at(), {tilted.g, tilted.r, tilted.b, 1}));

    builder.mesh.vertices.tangents.clear();
    material.normal_map.transform.scale.x = -1.0F;
    EXPECT_TRUE(shows(color_at(), {1 - tilted.r, tilted.g, tilted.b, 1}));
}

TEST_F(Light, TheModelsRampOrElseTheWorldsGivesLightAndShade) {
    Material& material = add_square(builder, toon());
    Lighting& lighting = canvas.options.lighting;
    lighting.direction = -z_axis;
    EXPECT_TRUE(shows(color_at(), white));
    material.toon.stock_ramp = 3;
    EXPECT_TRUE(near(color_at(), grey(0.6F), 0.02F));

    material.toon = {.ramp = map_of(1, {green, red})};
    lighting.ramp = std::make_shared<const Image>(image_of(1, {white, white, blue, blue}));
    EXPECT_TRUE(shows(color_at(), red));
    lighting.direction = z_axis;
    EXPECT_TRUE(shows(color_at(), green));

    lighting.model_ramps = false;
    lighting.color = {1, 1, 0.5F};
    EXPECT_TRUE(shows(color_at(), {1, 1, 0.5F, 1}));
    lighting.direction = -z_axis;
    EXPECT_TRUE(shows(color_at(), {0, 0, 0.5F, 1}));
}

TEST_F(Light, ASphereMapIsLookedUpByTheNormalAsSeen) {
    Material& material = add_square(builder, toon({0.5F, 0.5F, 0, 1}));
    builder.mesh.vertices.normals.assign(4, {1, 1, 1});
    material.toon.sphere_map = map_of(2, {black, {0.5F, 0, 0.5F, 1}, white, black});
    EXPECT_TRUE(shows(color_at(), {0.25F, 0, 0, 1}));
    material.toon.sphere_mode = SphereMode::add;
    EXPECT_TRUE(shows(color_at(), {1, 0.5F, 0.5F, 1}));
    canvas.options.lighting.sphere_maps = false;
    EXPECT_TRUE(shows(color_at(), {0.5F, 0.5F, 0, 1}));
    material.toon.sphere_mode = SphereMode::layer;
    EXPECT_TRUE(shows(color_at(-0.25F, 0.25F), black));
}

TEST_F(Light, TheRimIsOnlyOnTheLitSideOfACurvedSilhouette) {
    add_square(builder, toon(black));
    canvas.options.lighting = {.direction = {1, 0, 0.5F}, .rim_color = {0, 1, 0}};
    for (const auto& [normal, color] : {std::pair{x_axis, green}, {-x_axis, black}, {z_axis, black}}) {
        builder.mesh.vertices.normals = {normal, normal, normal + 0.1F * y_axis, normal + 0.1F * y_axis};
        EXPECT_TRUE(shows(color_at(), color));
    }
    builder.mesh.vertices.normals.assign(4, x_axis);
    EXPECT_TRUE(shows(color_at(), black));
}

TEST_F(Light, AmbientColourJoinsTheDiffuseAndEmissionShowsInTheDark) {
    Material& material = add_square(builder, toon(grey(0.5F)));
    material.values.ambient = glm::vec3{0.4F};
    EXPECT_TRUE(shows(color_at(), grey(0.5F * 0.6F + 0.4F)));

    canvas.options.lighting.color = glm::vec3{0.0F};
    material.values.emissive = {1, 1, 0};
    material.emissive_map = map_of(1, {{0.5F, 0, 1, 1}});
    EXPECT_TRUE(shows(color_at(), {0.5F, 0, 0, 1}));
}

}  // namespace
}  // namespace sinew::test
