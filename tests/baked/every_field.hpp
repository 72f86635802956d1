#pragma once

#include "tests/support/models.hpp"

// A small model with something of every kind. Fields have different values, so that one which takes
// another's place shows. version1.sinew holds it, so it must not change.

namespace sinew::test::every_field {

inline constexpr BoneIndex root{0};
inline constexpr BoneIndex thigh{1};
inline constexpr BoneIndex shin{2};
inline constexpr BoneIndex foot{3};
inline constexpr BoneIndex tail{4};
inline constexpr glm::quat tilt{0.8F, 0.0F, 0.36F, 0.48F};

inline Bytes bytes(std::string_view text) { return {bytes_of(text).begin(), bytes_of(text).end()}; }

inline Mesh mesh() {
    Mesh mesh{.indices = {0, 1, 2}, .sections = {{"skin", MaterialIndex{0}, 0, 3, SeenBy::others}}};
    Vertices& vertices = mesh.vertices;
    vertices.positions = {{1, 2, 3}, {4, 5, 6}, {7, 8, 10}};
    vertices.normals = {x_axis, y_axis, z_axis};
    vertices.tangents.assign(3, {0, 1, 0, -1});
    vertices.uvs.assign(3, {0.1F, 0.2F});
    vertices.extra_uvs = {{{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}}};
    vertices.colors.assign(3, {0.3F, 0.4F, 0.5F, 0.6F});
    vertices.outline_scales = {1, 2, 3};
    vertices.influences.push_back({{PaletteIndex{1}, 0.25F}, {PaletteIndex{0}, 0.75F}});
    vertices.influences.push_back({{PaletteIndex{2}, 0.5F}, {PaletteIndex{3}, 0.5F}});
    vertices.influences.push_back({{PaletteIndex{4}, 1.0F}});
    vertices.blends = {SkinBlend::dual_quaternion, SkinBlend::spherical, SkinBlend::linear};
    vertices.spherical.assign(3, {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}});
    return mesh;
}

inline Material material() {
    const auto map = [](float turn) {
        return TextureMap{TextureIndex{1}, 1, Wrap::mirror, Wrap::repeat, Filter::nearest, {{1, 2}, {3, 4}, turn}};
    };
    const MaterialValues values{{1, 2, 3, 4}, {5, 6, 7},    {8, 9, 10},   11,      {12, 13, 14},
                                {15, 16, 17}, {18, 19, 20}, {4, 3, 2, 1}, 21,      {5, 4, 3, 2},
                                {6, 5, 4, 3}, {7, 6, 5, 4}, {22, 23},     {24, 25}};
    const PbrValues pbr{0.1F, 0.2F, 0.3F, map(4), map(5)};
    const ToonValues toon{map(6), 7, map(7), SphereMode::layer, true, map(8), 0.4F, 0.5F, false,
                          2,      3, map(9), map(10),           true};
    return {"cloth",
            values,
            map(1),
            Shading::unlit,
            ColorSpace::srgb,
            AlphaMode::ordered_blend,
            0.6F,
            true,
            false,
            true,
            map(2),
            0.7F,
            map(3),
            pbr,
            toon,
            {{TextureIndex{2}, {0.5F, 0.25F}}},
            "布"};
}

inline Morph morph() {
    return {.name = "smile",
            .positions = {{0, {1, 2, 3}}},
            .normals = {{1, {4, 5, 6}}},
            .tangents = {{2, {7, 8, 9}}},
            .uvs = {{2, {1, 2, 3, 4}, 1}},
            .bones = {{shin, {3, 2, 1}, tilt}},
            .materials = {{MaterialIndex{0}, MaterialOffset::Operation::multiply, MaterialValues::filled(2)}},
            .group = {{MorphIndex{1}, 0.5F}},
            .flip = {{MorphIndex{1}, 0.25F}},
            .impulses = {{BodyIndex{1}, {1, 2, 3}, {4, 5, 6}, true}},
            .default_weight = 0.75F,
            .role = MorphRole::tongue_out,
            .second_name = "笑い",
            .response = MorphResponse::binary,
            .overrides = {{MorphIndex{1}, MorphOverride::Mode::block}}};
}

inline Rig rig() {
    const std::vector<IkLink> links{{shin, AngleLimits{{-1, -2, -3}, {1, 2, 3}}, 0.5F}, {thigh}};
    Rig rig;
    rig.inheritances = {{tail, thigh, 0.5F, 0.25F, InheritSpace::model, {-2, true}}};
    rig.fixed_axes = {{shin, y_axis, FixedAxis::Mode::redirect_keys}};
    rig.ik_chains = {
        {"leg", tail, foot, links, 7, 0.01F, true, {1}, IkSolver::two_bone, root, false, true, 0.1F, y_axis}};
    rig.bodies = {{"hip",
                   thigh,
                   BodyMode::drives_bone,
                   Shape::capsule,
                   {1, 2, 3},
                   {{4, 5, 6}, tilt},
                   7,
                   0.1F,
                   0.2F,
                   0.3F,
                   0.4F,
                   8,
                   9,
                   "腰",
                   true},
                  {}};
    rig.joints = {{"knee",
                   BodyIndex{0},
                   BodyIndex{1},
                   {{1, 2, 3}, tilt},
                   {x_axis, y_axis, z_axis},
                   {z_axis, x_axis, y_axis},
                   "膝",
                   false}};
    rig.physics = {12.5F, {1, 2, 3}, 90, 11, 0.5F, true, 45};
    rig.anchors = {{"grip", foot, {{1, 2, 3}, tilt, {4, 5, 6}}, Anchor::Space::mesh}};
    rig.constraints = {{foot, tail, Constraint::Kind::roll, z_axis, 0.5F, {3, true}}};
    rig.springs = {{"hair", {{tail, {1, 2, 3}, 4, {5, 6, 7}, 0.8F, 0.9F}}, {ColliderIndex{0}}, root}};
    rig.colliders = {{"ball", thigh, Collider::Kind::plane, {1, 2, 3}, {4, 5, 6}, x_axis, 7, true}};
    rig.gaze = {Gaze::Mode::morphs, thigh, {1, 2, 3}, shin, foot, {1, 2}, {3, 4}, {5, 6}, {7, 8}};
    rig.closures = {{"loop", {foot, {1, 2, 3}}, {tail, {4, 5, 6}}, links, 9, 0.02F, false, {4, true}}};
    rig.pins = {{foot, tail, glm::vec3{1, 2, 3}, 0.5F, {5, true}}};
    rig.foot_placement = {root, {{IkChainIndex{0}, foot, 0.1F}}, 0.2F, 0.3F, 0.4F};
    rig.hit_shapes = {{"head", shin, Shape::box, {1, 2, 3}, {{4, 5, 6}, tilt}}};
    return rig;
}

/// Its first two values call one formula, which adds 0.1 to its argument.
inline Keyframes keyframes() {
    const FormulaPtr callee =
        must(FormulaBuilder{{{Operation::temporary}, {Operation::constant, 0, 0.1}, {Operation::add}}}.build());
    const auto call_with = [&](const FormulaStep& argument) {
        return must(FormulaBuilder{{argument, {Operation::call, 1, 0.0, "", callee}}}.build());
    };
    Keyframe key{0.5F,
                 {{{1}, {2}, {3}}},
                 KeyVector{{{4}, {5}, {6}}},
                 Segment::bezier,
                 {x_axis, y_axis},
                 {z_axis, x_axis},
                 {Easing::Shape::back, Easing::Direction::in_out, 1.5F}};
    key.value[0].formula = call_with({Operation::constant, 0, 2.0});
    key.value[1].formula = call_with({Operation::variable, 0, 0.0, "speed"});
    return {{key}, true, 0.01F};
}

inline ClipPtr clip() {
    const auto curve = [](std::vector<float> values) { return Curve{.times = {0}, .values = std::move(values)}; };
    ClipBuilder clip{.name = "walk", .duration = 2.5F, .playback = Playback::ping_pong, .additive = true};
    clip.channels.push_back({{"shin", 2, BoneRole::left_foot, MorphRole::none, NameMatch::prefix},
                             Property::euler,
                             keyframes(),
                             Basis::proportional});
    clip.channels.push_back({{.name = "smile", .morph_role = MorphRole::happy},
                             Property::morph,
                             Curve{Interpolation::eased, {1}, {2}, {{0.1F, 0.2F, 0.3F, 0.4F}}}});
    clip.events = {{0.25F, "step", "left", "grip"}};
    clip.camera = {curve({1, 2, 3}), curve({4, 5, 6}), curve({7}), curve({8}), curve({1})};
    return must(clip.build());
}

inline ModelPtr model() {
    ModelBuilder parts;
    add_bone(parts, "root");
    parts.add_bone({"thigh", root, {{1, 2, 3}, tilt, {2, 4, 8}}, {}, BoneRole::left_upper_leg, "足"});
    parts.add_bone({"shin", thigh, {-y_axis}, glm::vec3{0.5F, 0, 0}});
    add_bone(parts, "foot", shin, -y_axis);
    add_bone(parts, "tail", root, -z_axis);
    for (const BoneIndex bone : {tail, foot, shin, thigh, BoneIndex{}}) {
        parts.palette.push_back({bone, {1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 10, 0, 11, 12, 13, 1}});
    }
    parts.mesh = mesh();
    parts.morphs = {morph(), {}};
    parts.materials = {material()};
    const auto shared = std::make_shared<const Bytes>(bytes("shared image"));
    parts.textures = {{"face", "images/face.png", std::make_shared<const Bytes>(bytes("face image"))},
                      {"one", "", shared},
                      {"two", "", shared}};
    parts.rig = rig();
    parts.clips = {clip()};
    parts.numbers = {"heat"};
    parts.metadata = {"name",
                      "second",
                      "comment",
                      "remark",
                      "format",
                      "credits",
                      "terms",
                      {{"face", "顔", {foot}, {MorphIndex{1}}}},
                      {{"key", "value"}},
                      bytes("\xFF\xFEterms")};
    return must(parts.build());
}

}  // namespace sinew::test::every_field
