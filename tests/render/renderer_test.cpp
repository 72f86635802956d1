#include "runtime/render/deformer.hpp"
#include "tests/render/scenes.hpp"

#include <glm/ext/matrix_clip_space.hpp>

#include <thread>

namespace sinew::test {
namespace {

namespace gl = detail::gl;

using Host = Picture;

/// Vertices of every blend and count of influences, under morphs of every kind.
ModelPtr random_model(Random& random, std::size_t bone_count) {
    constexpr VertexIndex vertex_count = 600;
    ModelBuilder builder;
    for (std::size_t bone = 0; bone < bone_count; ++bone) {
        add_bone(builder, "", {}, random.vector());
    }
    Vertices& vertices = builder.mesh.vertices;
    vertices.extra_uvs.resize(2);
    builder.morphs.resize(3);
    for (VertexIndex vertex = 0; vertex < vertex_count; ++vertex) {
        const auto blend = static_cast<SkinBlend>(vertex % 3);
        std::vector<Influence> influences(blend == SkinBlend::spherical ? 2 : 1 + vertex / 3 % max_influences);
        std::size_t entry = random.below(bone_count);
        for (Influence& influence : influences) {
            influence = {PaletteIndex{++entry % bone_count}, random.number(0.1F, 1.0F)};
        }
        vertices.influences.push_back(influences);
        vertices.blends.push_back(blend);
        vertices.spherical.push_back({random.vector(), random.vector(), random.vector()});
        vertices.positions.push_back(random.vector());
        vertices.normals.push_back(random.rotation() * z_axis);
        vertices.tangents.emplace_back(random.rotation() * x_axis, vertex % 2 == 0 ? 1.0F : -1.0F);
        vertices.uvs.emplace_back(random.vector());
        for (std::vector<glm::vec4>& set : vertices.extra_uvs) {
            set.emplace_back(random.vector(), 0.0F);
        }
        builder.mesh.indices.push_back(vertex);
        const auto any_morph = [&]() -> Morph& { return builder.morphs[random.below(builder.morphs.size())]; };
        for (std::size_t round = random.below(3); round > 0; --round) {
            any_morph().positions.push_back({vertex, random.vector()});
            any_morph().normals.push_back({vertex, random.vector(-0.2F, 0.2F)});
            any_morph().tangents.push_back({vertex, random.vector(-0.2F, 0.2F)});
            any_morph().uvs.push_back({vertex, {random.vector(), 0.0F}, static_cast<std::uint8_t>(random.below(3))});
        }
    }
    builder.textures.emplace_back();
    builder.materials.push_back({.emissive_map = {.texture = TextureIndex{0}, .uv_set = 2}});
    return must(builder.build());
}

std::vector<gl::MovingVertex> deform_on_gpu(const Instance& instance) {
    FrameData frame;
    instance.copy_frame(frame);
    detail::Report report;
    const gl::GpuMesh mesh{instance.model(), report};
    gl::Deformer{}.deform(mesh, frame);
    std::vector<gl::MovingVertex> vertices(instance.model().mesh().vertices.size());
    glBindBuffer(GL_ARRAY_BUFFER, mesh.posed.name());
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(std::span{vertices}.size_bytes()), vertices.data());
    return vertices;
}

void expect_gpu_matches_cpu(const Instance& instance) {
    const std::vector<gl::MovingVertex> gpu = deform_on_gpu(instance);
    std::vector<gl::MovingVertex> cpu(gpu.size());
    constexpr std::size_t stride = sizeof(gl::MovingVertex);
    instance.skin(
        {{&cpu[0].position, stride}, {&cpu[0].normal, stride}, {&cpu[0].tangent, stride}, {cpu[0].uvs.data(), stride}});
    std::vector<glm::vec4> extra_uvs(gpu.size());
    morph_extra_uvs(instance.model(), 2, instance.morph_weights(), extra_uvs);
    for (std::size_t vertex = 0; vertex < gpu.size(); ++vertex) {
        SCOPED_TRACE(detail::concat("vertex ", vertex, " of blend ",
                                    static_cast<int>(instance.model().mesh().vertices.blends[vertex])));
        ASSERT_TRUE(near(gpu[vertex].position, cpu[vertex].position, 1e-4F));
        ASSERT_TRUE(near(gpu[vertex].normal, cpu[vertex].normal, 1e-3F));
        ASSERT_TRUE(near(gpu[vertex].tangent, cpu[vertex].tangent, 1e-3F));
        ASSERT_TRUE(near(gpu[vertex].uvs[0], cpu[vertex].uvs[0]));
        ASSERT_TRUE(near(gpu[vertex].uvs[1], glm::vec2{extra_uvs[vertex]}));
    }
}

TEST(Offscreen, SeveralKeepTheirOwnPictures) {
    Offscreen red = must(Offscreen::create({2, 1}));
    red.clear({1.0F, 0.0F, 0.0F, 1.0F});
    Offscreen blue = must(Offscreen::create({1, 1}, {.anti_aliased = false}));
    blue.clear({0.0F, 0.0F, 1.0F, 1.0F});
    EXPECT_EQ(must(red.read()).rgba, (std::vector<std::uint8_t>{255, 0, 0, 255, 255, 0, 0, 255}));
    EXPECT_EQ(must(blue.read()).rgba, (std::vector<std::uint8_t>{0, 0, 255, 255}));

    // The end of the old context leaves the new one current, and a new picture is clear.
    red = must(Offscreen::create({1, 1}));
    EXPECT_TRUE(Renderer::create(*image_decoder()));
    EXPECT_EQ(must(red.read()).rgba, std::vector<std::uint8_t>(4, 0));
}

TEST(Offscreen, RefusesASizeThatCannotBeDrawn) {
    EXPECT_EQ(Offscreen::create({0, 8}).error().code, Code::invalid_argument);
    EXPECT_EQ(Offscreen::create({1U << 24U, 8}).error().code, Code::limit_exceeded);
    EXPECT_EQ(Offscreen::create({8, UINT32_MAX}).error().code, Code::limit_exceeded);
}

TEST(GpuSkinning, MatchesTheCpuForEveryBlendScaleAndMorph) {
    const Offscreen context = must(Offscreen::create({1, 1}));
    Random random{7};
    // More matrices than a uniform block of 64 KiB holds.
    constexpr std::size_t bone_count = 1500;
    Instance instance{random_model(random, bone_count)};
    expect_gpu_matches_cpu(instance);
    instance.overrides().set_morph(MorphIndex{0}, 1.3F);
    instance.overrides().set_morph(MorphIndex{2}, -0.4F);
    for (const std::string_view scale : {"even", "uneven", "mirrored"}) {
        SCOPED_TRACE(scale);
        for (std::size_t bone = 0; bone < bone_count; ++bone) {
            Transform local = random.transform();
            local.scale = scale == "even" ? glm::vec3{local.scale.x} : local.scale;
            local.scale.x *= scale == "mirrored" ? -1.0F : 1.0F;
            instance.overrides().set_local(BoneIndex{bone}, local);
        }
        instance.evaluate();
        expect_gpu_matches_cpu(instance);
    }
}

TEST_F(Host, InstancesShareAModelAndEachShowsItsOwnPose) {
    add_square(builder, flat(red), {.reach = 0.1F});
    builder.morphs.push_back({.positions = {{0, y_axis}, {1, y_axis}, {2, y_axis}, {3, y_axis}}});
    const ModelPtr model = must(builder.build());
    canvas.offscreen.clear(nothing);
    for (const float side : {-0.5F, 0.5F}) {
        Instance instance{model};
        instance.overrides().set_translation(BoneIndex{0}, side * x_axis);
        instance.overrides().set_morph(MorphIndex{0}, side);
        instance.evaluate();
        FrameData frame;
        instance.copy_frame(frame);
        must(canvas.renderer.draw(*model, frame, canvas.camera));
    }
    canvas.image = must(canvas.offscreen.read());
    EXPECT_TRUE(shows(canvas.at(-0.5F, -0.5F), red));
    EXPECT_TRUE(shows(canvas.at(0.5F, 0.5F), red));
    EXPECT_TRUE(shows(canvas.at(0, 0), nothing));
    EXPECT_EQ(canvas.renderer.model_count(), 1U);
}

TEST_F(Host, AModelsMemoryGoesWithItAndIsNeverTakenForAnothers) {
    Material& material = add_square(builder, flat(white));
    for (const glm::vec4& color : {red, green, blue, white}) {
        material.base_map = map_of(1, {color});
        EXPECT_TRUE(shows(color_at(), color));
        EXPECT_EQ(canvas.renderer.model_count(), 1U);
    }
    canvas.renderer.release_unused();
    EXPECT_EQ(canvas.renderer.model_count(), 0U);
}

TEST_F(Host, ATextureThatCannotBeHadWarnsOnceAndLeavesTheColour) {
    builder.textures = {{.path = "absent.png"}, {.path = "junk.png", .bytes = std::make_shared<const Bytes>(9)}, {}};
    Material& material = add_square(builder, toon(red));
    material.base_map.texture = TextureIndex{0};
    material.toon.sphere_map.texture = TextureIndex{1};
    const Instance instance{must(builder.build())};
    EXPECT_TRUE(warns_with(canvas.renderer.prepare(instance.model(), {.sphere_maps = false}), Code::missing_texture,
                           "absent.png"));
    const Status first = canvas.draw(instance);
    ASSERT_EQ(first.warnings().size(), 1U);
    EXPECT_EQ(first.warnings().front().place, "texture 1 \"junk.png\"");
    EXPECT_TRUE(canvas.draw(instance).warnings().empty());
    EXPECT_TRUE(shows(canvas.at(0, 0), red));
}

TEST_F(Host, MistakesAreErrorsAndAnEmptyModelIsNone) {
    EXPECT_TRUE(shows(color_at(), nothing));
    add_square(builder, toon());
    const Instance instance{must(builder.build())};
    FrameData frame;
    EXPECT_TRUE(fails_with(canvas.renderer.draw(instance.model(), frame, {}), Code::invalid_argument, {"palette"}));
    instance.copy_frame(frame);
    const DrawOptions short_ramp{.lighting = {.ramp = std::make_shared<const Image>(Image{2, 2})}};
    EXPECT_TRUE(fails_with(canvas.renderer.draw(instance.model(), frame, {}, short_ramp), Code::invalid_size));
    std::thread{[] {
        EXPECT_TRUE(fails_with(Renderer::create(*image_decoder()), Code::invalid_argument, {"no context"}));
    }}.join();
}

TEST_F(Host, LinesHaveTheirWidthAndMayHideBehindTheModel) {
    add_square(builder, flat(red));
    const std::array lines{Line{{-1, 0, -1}, {1, 0, -1}, green}};
    for (const bool depth_test : {false, true}) {
        color_at();
        must(canvas.renderer.draw_lines(lines, canvas.camera, {.width = 4, .depth_test = depth_test}));
        canvas.image = must(canvas.offscreen.read());
        EXPECT_TRUE(shows(canvas.at(0, 0), depth_test ? red : green));
        EXPECT_TRUE(shows(canvas.pixel(4, 30), green));
        EXPECT_TRUE(shows(canvas.pixel(4, 33), green));
        EXPECT_TRUE(shows(canvas.pixel(4, 34), nothing));
    }
}

TEST_F(Host, ALineThatStartsBehindTheEyeIsCutShort) {
    canvas.offscreen.clear(nothing);
    const std::array lines{Line{{1, 0, 5}, {1, 0, -4}, green}};
    must(canvas.renderer.draw_lines(lines, {.projection = glm::frustum(-1.0F, 1.0F, -1.0F, 1.0F, 1.0F, 9.0F)}, {4}));
    canvas.image = must(canvas.offscreen.read());
    EXPECT_TRUE(shows(canvas.at(0.6F, 0), green));
    EXPECT_TRUE(shows(canvas.at(0.1F, 0), nothing));
}

TEST_F(Host, ItsOwnStateNeitherChangesThePictureNorIsChanged) {
    add_square(builder, flat(half_clear(white), AlphaMode::blend)).base_map = map_of(2, {red, green, blue, white});
    const gl::Buffer buffer;
    const gl::Texture texture;
    const gl::VertexArray layout;
    gl::fill(buffer, GL_ARRAY_BUFFER, std::array<char, 1024>{}, GL_STATIC_DRAW);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer.name());
    glBindBufferRange(GL_UNIFORM_BUFFER, 1, buffer.name(), 256, 64);
    glBindVertexArray(layout.name());
    glActiveTexture(GL_TEXTURE3);
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    glBlendFunc(GL_ZERO, GL_ONE);
    glBlendEquation(GL_MAX);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glDepthFunc(GL_NEVER);
    const auto state = [] {
        std::vector<GLint> values(1);
        glGetIntegeri_v(GL_UNIFORM_BUFFER_START, 1, values.data());
        for (const int name :
             {GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
              GL_UNIFORM_BUFFER_BINDING, GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_BUFFER,
              GL_SAMPLER_BINDING, GL_UNPACK_ROW_LENGTH, GL_BLEND, GL_BLEND_SRC_RGB, GL_BLEND_EQUATION_RGB, GL_CULL_FACE,
              GL_CULL_FACE_MODE, GL_FRONT_FACE, GL_DEPTH_TEST, GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK}) {
            values.push_back(gl::get_integer(name));
        }
        return values;
    };
    const std::vector<GLint> before = state();
    EXPECT_TRUE(shows(color_at(-0.25F, -0.25F), half_clear(blue)));
    must(canvas.renderer.draw_lines({}, canvas.camera));
    must(Renderer::create(*image_decoder()));
    EXPECT_EQ(state(), before);
}

}  // namespace
}  // namespace sinew::test
