#include "tests/render/scenes.hpp"

#include <sinew/runtime/crowd.hpp>

#include <epoxy/gl.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace sinew::test {
namespace {

struct Counts {
    int calls = 0;
    int triangles = 0;
};

/// While it lives, it counts what is drawn, and the driver seems to have buffer textures of at most `table_size`.
/// libepoxy must have looked both functions up before.
class DriverSpy {
public:
    explicit DriverSpy(GLint table_size) {
        counts = {};
        most_texels = table_size;
        real_draw = std::exchange(glDrawElementsInstanced, draw);
        real_get = std::exchange(glGetIntegerv, get);
    }
    ~DriverSpy() {
        glDrawElementsInstanced = real_draw;
        glGetIntegerv = real_get;
    }

    static inline Counts counts;

private:
    static void draw(GLenum mode, GLsizei count, GLenum type, const void* indices, GLsizei copies) {
        ++counts.calls;
        counts.triangles += count / 3 * copies;
        real_draw(mode, count, type, indices, copies);
    }
    static void get(GLenum name, GLint* value) {
        real_get(name, value);
        *value = name == GL_MAX_TEXTURE_BUFFER_SIZE ? most_texels : *value;
    }

    static inline GLint most_texels = 0;
    static inline PFNGLDRAWELEMENTSINSTANCEDPROC real_draw = nullptr;
    static inline PFNGLGETINTEGERVPROC real_get = nullptr;
};

class Crowds : public Picture {
protected:
    /// A textured and outlined cube of six sections with one material, on two bones and with two morphs.
    ModelPtr cube(SkinBlend blend) {
        builder = {};
        Material material = toon();
        material.base_map = map_of(2, {red, green, blue, white});
        material.toon.outline = true;
        material.values.outline_width = 0.02F;
        builder.materials.push_back(material);
        for (const glm::quat& side : {turn(0, x_axis), turn(quarter, x_axis), turn(2 * quarter, x_axis),
                                      turn(-quarter, x_axis), turn(quarter, y_axis), turn(-quarter, y_axis)}) {
            add_square(builder, MaterialIndex{0}, {side * z_axis * 0.1F, 0.1F, side});
        }
        add_bone(builder, "top");
        Vertices& vertices = builder.mesh.vertices;
        vertices.influences = {};
        builder.morphs.resize(2);
        for (VertexIndex vertex = 0; vertex < vertices.size(); ++vertex) {
            const glm::vec3 position = vertices.positions[vertex];
            const float share = position.y > 0 ? 0.8F : 0.3F;
            vertices.influences.push_back({{PaletteIndex{0}, 1 - share}, {PaletteIndex{1}, share}});
            vertices.normals[vertex] = glm::normalize(position);
            builder.morphs[0].positions.push_back({vertex, position * x_axis});
            builder.morphs[1].uvs.push_back({vertex, {0.3F, 0.2F, 0, 0}});
        }
        if (blend != SkinBlend::linear) {
            vertices.blends.assign(vertices.size(), blend);
        }
        return must(builder.build());
    }

    Instance& add(const ModelPtr& model, const glm::vec3& place) {
        members.push_back(crowd.add(Instance{model}));
        crowd[members.back()].set_placement({canvas.camera.origin + glm::dvec3{place}});
        return crowd[members.back()];
    }

    /// Members in view, from far to near, each with a pose, morph weights and a tint of its own.
    void scatter(const ModelPtr& model, int count) {
        for (int number = 0; number < count; ++number) {
            const glm::vec2 place{random.vector(-0.8F, 0.8F)};
            Instance& member = add(model, {place, 0.3F * static_cast<float>(members.size()) - 9});
            member.set_placement({member.placement().position, random.rotation(), random.number(0.7F, 1.3F)});
            member.overrides().set_local(BoneIndex{1}, {random.vector(-0.05F, 0.05F), turn(random.number(), y_axis),
                                                        number % 2 == 0 ? glm::vec3{1} : random.vector(0.6F, 1.4F)});
            if (number % 3 != 0) {
                member.overrides().set_morph(MorphIndex{0}, random.number(0, 1));
                member.overrides().set_morph(MorphIndex{1}, random.number());
            }
            member.set_material_override(MaterialIndex{0},
                                         {{random.vector(0.3F, 1), 1}, random.vector(), random.vector(0.5F, 2)});
        }
    }

    Image draw_each_alone() {
        canvas.offscreen.clear(nothing);
        for (const MemberIndex member : members) {
            FrameData frame;
            crowd[member].copy_frame(frame);
            frame.palette.assign(crowd.palette(member).begin(), crowd.palette(member).end());
            for (std::size_t entry = 0; entry < frame.dual_quaternions.size(); ++entry) {
                frame.dual_quaternions[entry] = to_dual_quaternion(frame.palette[entry]);
            }
            must(canvas.renderer.draw(crowd[member].model(), frame, canvas.camera, canvas.options));
        }
        return must(canvas.offscreen.read());
    }

    /// Updates and draws the crowd, which must look as its members do when drawn alone in the order of `members`.
    Counts draw(GLint table_size = 65536) {
        crowd.update(0.1);
        const Image alone = draw_each_alone();
        EXPECT_GT(std::ranges::count(alone.rgba, 255), 20) << "too little is drawn to compare";
        const DriverSpy spy{table_size};
        canvas.offscreen.clear(nothing);
        must(canvas.renderer.draw(crowd, canvas.camera, canvas.options));
        canvas.image = must(canvas.offscreen.read());
        EXPECT_TRUE(
            std::ranges::equal(canvas.image.rgba, alone.rgba, [](int a, int b) { return std::abs(a - b) <= 1; }));
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        return DriverSpy::counts;
    }

    static constexpr float quarter = glm::half_pi<float>();
    Random random{5};
    Crowd crowd;
    std::vector<MemberIndex> members;
};

TEST_F(Crowds, TakeTheSameCallsHoweverManyTheirMembers) {
    const ModelPtr linear = cube(SkinBlend::linear);
    const ModelPtr dual = cube(SkinBlend::dual_quaternion);
    for (const int count : {2, 20}) {
        scatter(linear, count);
        scatter(dual, count);
        const Counts counts = draw();
        EXPECT_EQ(counts.calls, 4);  // A surface and an outline for each model.
        EXPECT_EQ(counts.triangles, 24 * static_cast<int>(members.size()));
    }
}

TEST_F(Crowds, MayBeMirroredFarFromTheOriginAndSeenInPerspective) {
    canvas.camera = {glm::lookAt(glm::vec3{0.5F, 0.5F, -3}, {0, 0, -7}, y_axis),
                     glm::perspective(0.7F, 1.0F, 0.1F, 20.0F),
                     {3e9, -1e8, 7e9}};
    canvas.options.forward = Forward::minus_z;
    scatter(cube(SkinBlend::linear), 12);
    for (std::size_t number = 0; number < members.size(); number += 2) {
        Placement placement = crowd[members[number]].placement();
        placement.scale = -placement.scale;
        crowd[members[number]].set_placement(placement);
    }
    EXPECT_EQ(draw().calls, 4);  // For each hand.
    canvas.camera.projection[0].x *= -1;
    canvas.options.normals_as_color = true;
    EXPECT_EQ(draw().calls, 2);
}

TEST_F(Crowds, AreSplitWhereTheDriversTablesAreFull) {
    scatter(cube(SkinBlend::dual_quaternion), 11);
    EXPECT_EQ(draw(39).calls, 2 * 3);  // A palette takes 8 texels, so 4 fit.
}

TEST_F(Crowds, ShowTheirOwnPalettesAndNotTheInstances) {
    scatter(cube(SkinBlend::dual_quaternion), 3);
    for (const MemberIndex member : members) {
        crowd.set_update_interval(member, 4);
        crowd[member].play(clip_of({linear_channel("root", Property::translation, {0, 1}, {0, 0, 0, 1, 0, 0})}));
    }
    for (int update = 0; update < 6; ++update) {
        draw();
    }
    EXPECT_TRUE(std::ranges::any_of(members, [&](MemberIndex member) {
        return !near(crowd.palette(member)[0], crowd[member].palette()[0], 0.05F);
    }));
}

TEST_F(Crowds, DrawNothingThatIsHiddenOrOutOfView) {
    const ModelPtr model = cube(SkinBlend::linear);
    add(model, {0.5F, 0, 0});
    add(model, {-0.5F, 0, 0}).overrides().set_visible(SectionIndex{0}, false);
    add(model, {0, 0, 0}).overrides().set_visible(false);
    for (const glm::vec3& outside : {1.5F * x_axis, 1.5F * y_axis, 11.0F * z_axis}) {
        add(model, outside);
        add(model, -outside);
    }
    EXPECT_EQ(draw().triangles, 24 + 20);
}

TEST_F(Crowds, KeepAMemberThatReachesIntoViewByABoneAMorphOrAnOutline) {
    const ModelPtr model = cube(SkinBlend::linear);
    add(model, {3, 0.6F, 0}).overrides().set_translation(BoneIndex{0}, -4.0F * x_axis);
    add(model, {1.5F, 0, 0}).overrides().set_morph(MorphIndex{0}, 8);
    for (const bool is_on_screen : {false, true}) {
        builder.materials[0].toon.outline_on_screen = is_on_screen;
        builder.materials[0].values.outline_width = is_on_screen ? 0.15F : 0.3F;
        builder.mesh.vertices.outline_scales.assign(24, 2.0F);
        add(must(builder.build()), {is_on_screen ? -0.5F : 0.5F, -1.42F, 0});
    }
    EXPECT_EQ(draw().triangles, 4 * 24);
    EXPECT_TRUE(shows(canvas.at(-0.5F, -0.99F), black));
    EXPECT_TRUE(shows(canvas.at(0.5F, -0.99F), black));
}

TEST_F(Crowds, TakeACallForEachTextureAndMorphedMaterial) {
    add_square(builder, flat(white), {.reach = 0.1F}).base_map = map_of(1, {red});
    const TextureIndex other = map_of(1, {blue}).texture;
    MaterialOffset glow{.material = MaterialIndex{0}};
    glow.values.emissive = glm::vec3{green};
    builder.morphs.push_back({.materials = {glow}});
    const ModelPtr model = must(builder.build());
    for (const float y : {-0.5F, 0.5F}) {
        add(model, {-0.5F, y, 0});
        add(model, {0, y, 0}).set_material_override(MaterialIndex{0}, {.base_texture = other});
        add(model, {0.5F, y, 0}).overrides().set_morph(MorphIndex{0}, 1);
    }
    EXPECT_EQ(draw().calls, 3);
    EXPECT_TRUE(shows(canvas.at(-0.5F, 0.5F), red));
    EXPECT_TRUE(shows(canvas.at(0, 0.5F), blue));
    EXPECT_TRUE(shows(canvas.at(0.5F, 0.5F), {1, 1, 0, 1}));
}

TEST_F(Crowds, BlendWhatIsSeenThroughFromFarToNear) {
    for (const std::string_view cause : {"blend", "colour", "texture", "vertices", "outline", "none"}) {
        SCOPED_TRACE(cause);
        builder = {};
        add_square(builder, flat(green), {{0, 0.6F, 0}, 0.1F});
        Material& veil = add_square(builder, flat(red, cause == "blend" ? AlphaMode::blend : AlphaMode::ordered_blend));
        veil.values.base_color.w = cause == "blend" || cause == "colour" ? 0.5F : 1.0F;
        veil.base_map = map_of(1, {cause == "texture" ? half_clear(white) : white});
        veil.toon.outline = cause == "outline";
        veil.values.outline_width = 0.01F;
        veil.values.outline_color = half_clear(white);
        add_square(builder, flat(blue), {{0.3F, 0, -0.1F}, 0.3F});
        if (cause == "vertices") {
            builder.mesh.vertices.colors.assign(12, half_clear(white));
        }
        const std::array models{must(builder.build()), must(builder.build())};
        crowd = Crowd{};
        members.clear();
        for (const float place : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F, 5.0F}) {
            add(models[members.size() % 2], {0.3F - 0.12F * place, 0.03F * place, -place});
        }
        std::ranges::reverse(members);
        const int alone = cause == "none" ? 0 : (cause == "blend" ? 1 : (cause == "outline" ? 3 : 2));
        const int in_all = cause == "outline" ? 4 : 3;
        EXPECT_EQ(draw().calls, 2 * (in_all - alone) + 6 * alone);

        const DriverSpy spy{65536};
        must(canvas.renderer.draw(crowd, canvas.camera, {.sort_see_through = false}));
        EXPECT_EQ(DriverSpy::counts.calls, 2 * in_all);
    }
}

TEST_F(Crowds, MayBeEmptyOrHaveModelsWithNoMesh) {
    canvas.offscreen.clear(nothing);
    must(canvas.renderer.draw(crowd, canvas.camera));
    add(must(builder.build()), {0, 0, 0});
    crowd.update(0.1);
    add(cube(SkinBlend::linear), {0, 0, 0});
    must(canvas.renderer.draw(crowd, canvas.camera));
    EXPECT_TRUE(std::ranges::all_of(must(canvas.offscreen.read()).rgba, std::logical_not{}));
    EXPECT_EQ(draw().triangles, 24);
}

}  // namespace
}  // namespace sinew::test
