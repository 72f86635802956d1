// What stays still: attributes, materials, images, terms and the file itself.

#include "tests/gltf_export/exported.hpp"
#include "tests/support/temporary_folder.hpp"

#include <sinew/readers/io/folder_source.hpp>
#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/png.hpp>

namespace sinew::test {
namespace {

using namespace std::string_view_literals;

/// One pixel of red 10, green 20 and blue 30.
constexpr std::string_view tga = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\x1E\x14\x0A"sv;

std::shared_ptr<const Bytes> shared(std::string_view text) {
    return std::make_shared<const Bytes>(bytes_of(text).begin(), bytes_of(text).end());
}

/// A row of pixels of one shade of grey.
Texture png(std::initializer_list<std::uint8_t> alphas, std::uint8_t grey = 255) {
    Image image{static_cast<std::uint32_t>(alphas.size()), 1};
    for (const std::uint8_t alpha : alphas) {
        image.rgba.insert(image.rgba.end(), {grey, grey, grey, alpha});
    }
    return {.bytes = std::make_shared<const Bytes>(must(write_png(image)))};
}

/// A triangle on the left half of each texture, with the material and that base map.
ModelPtr textured(const std::vector<Texture>& textures, const Material& material = {}) {
    ModelBuilder builder = triangles({});
    builder.textures = textures;
    for (std::size_t index = 0; index < textures.size(); ++index) {
        builder.materials.push_back(material);
        builder.materials.back().base_map.texture = TextureIndex{index};
        add_triangle(builder, "", MaterialIndex{index});
    }
    builder.mesh.vertices.uvs.assign(3 * textures.size(), glm::vec2{0.25F});
    return must(builder.build());
}

TEST(GltfSurface, AttributesAreWrittenWhereASectionHasThem) {
    ModelBuilder builder = triangles({"full", "plain", "mixed"});
    Vertices& vertices = builder.mesh.vertices;
    vertices.tangents.assign(9, glm::vec4{0.0F, 0.0F, 0.0F, 1.0F});
    for (const int vertex : {0, 1, 2, 6}) {
        vertices.tangents[vertex] = {0.0F, 2.0F, 0.0F, -1.0F};
    }
    vertices.colors.assign(9, glm::vec4{1.0F});
    vertices.colors[0] = {0.5F, 2.0F, 0.0F, 1.0F};
    vertices.extra_uvs = {std::vector(9, glm::vec4{0.25F, 0.75F, 0.0F, 0.0F})};
    const Exported exported{*must(builder.build())};

    const auto first_of = [&](const char* name, int count) {
        const std::vector<float> numbers = exported.floats(exported.primitive().attributes.at(name));
        return std::vector(numbers.begin(), numbers.begin() + count);
    };
    EXPECT_EQ(first_of("TANGENT", 4), (std::vector{0.0F, 1.0F, 0.0F, -1.0F}));
    EXPECT_EQ(first_of("COLOR_0", 4), (std::vector{0.5F, 1.0F, 0.0F, 1.0F}));
    EXPECT_EQ(first_of("TEXCOORD_1", 4), (std::vector{0.25F, 0.75F, 0.25F, 0.75F}));
    EXPECT_FALSE(exported.primitive(1).attributes.contains("TANGENT"));
    EXPECT_FALSE(exported.primitive(1).attributes.contains("COLOR_0"));
    const std::vector<float> mixed = exported.floats(exported.primitive(2).attributes.at("TANGENT"));
    EXPECT_NEAR(std::hypot(mixed[4], mixed[5], mixed[6]), 1.0F, 1e-6F);
    EXPECT_TRUE(warns_with(exported.file, Code::unsupported, "\"mixed\": tangents"));
    EXPECT_TRUE(warns_with(exported.file, Code::unsupported, "\"full\": vertex colours"));
}

TEST(GltfSurface, AMaterialComesBackWhole) {
    Material source{.name = "steel", .alpha_mode = AlphaMode::mask, .alpha_cutoff = 0.25F, .double_sided = true};
    source.values.base_color = {0.1F, 0.2F, 0.3F, 0.4F};
    source.values.emissive = {4.0F, 2.0F, 0.0F};
    source.base_map = {{}, 0, Wrap::clamp, Wrap::mirror, Filter::nearest, {{0.5F, 0.25F}, {2.0F, 3.0F}, 1.0F}};
    source.normal_map.texture = source.emissive_map.texture = TextureIndex{0};
    source.normal_scale = 0.5F;
    source.pbr = {0.75F, 0.5F, 0.25F, {TextureIndex{0}}, {TextureIndex{0}}};
    const Exported exported{*textured({png({255})}, source)};
    EXPECT_TRUE(exported.file.warnings().empty());
    EXPECT_EQ(exported.peer.extensionsUsed.size(), 2U);
    EXPECT_EQ(exported.peer.textures.size(), 2U);

    const Material& read = exported.model->materials().at(0);
    const auto fields = [](const Material& material) {
        const TextureMap& map = material.base_map;
        return std::tuple{material.name,
                          material.alpha_mode,
                          material.alpha_cutoff,
                          material.double_sided,
                          material.values.base_color,
                          material.values.emissive,
                          std::tuple{map.wrap_u, map.wrap_v, map.filter},
                          std::tuple{map.transform.offset, map.transform.scale, map.transform.rotation},
                          std::tuple{material.normal_map.texture, material.emissive_map.texture, material.normal_scale},
                          std::tuple{material.pbr.metallic, material.pbr.roughness, material.pbr.occlusion_strength},
                          std::tuple{material.pbr.metallic_roughness_map.texture, material.pbr.occlusion_map.texture}};
    };
    EXPECT_TRUE(fields(read) == fields(source));
}

TEST(GltfSurface, AFlipbookShowsItsFirstFrame) {
    Material source{.shading = Shading::unlit, .frames = {{{}, {0.0F, 0.5F}}, {}}};
    source.values.uv_scale = {1.0F, 0.5F};
    const Exported exported{*textured({png({255})}, source)};
    const Material& read = exported.model->materials().at(0);
    EXPECT_EQ(read.shading, Shading::unlit);
    EXPECT_TRUE(near(read.base_map.transform.offset, {0.0F, 0.5F}));
    EXPECT_TRUE(near(read.base_map.transform.scale, {1.0F, 0.5F}));
    EXPECT_TRUE(warns_with(exported.file, Code::unsupported, "flipbook"));
}

TEST(GltfSurface, ToonBecomesMatteInItsLitColour) {
    Material toon{.shading = Shading::toon, .color_space = ColorSpace::srgb};
    toon.values.base_color = {0.5F, 1.0F, 0.0F, 1.0F};
    toon.values.ambient = {0.2F, 0.4F, 0.0F};
    const Exported exported{*textured({png({255})}, toon)};
    const Material& read = exported.model->materials().at(0);
    EXPECT_TRUE(near(read.values.base_color, {0.2140F, 1.0F, 0.0F, 1.0F}, 1e-3F));  // sRGB 0.5 is 0.2140.
    EXPECT_EQ(read.pbr.metallic, 0.0F);
    EXPECT_TRUE(warns_with(exported.file, Code::unsupported, "toon"));

    toon.toon.sphere_map.texture = TextureIndex{0};
    const ModelPtr dimmed = Exported{*textured({png({255}, 128)}, toon)}.model;
    EXPECT_NEAR(dimmed->materials().at(0).values.base_color.g, 0.2159F, 1e-3F);
}

TEST(GltfSurface, OrderedBlendingGoesByTheTexelsThatShow) {
    Material material{.alpha_mode = AlphaMode::ordered_blend};
    const Exported exported{*textured({png({255, 255}), png({255, 100}), png({100, 255}), png({0, 255})}, material)};
    std::vector<std::string> modes(exported.peer.materials.size());
    std::ranges::transform(exported.peer.materials, modes.begin(), &tinygltf::Material::alphaMode);
    EXPECT_EQ(modes, (std::vector<std::string>{"OPAQUE", "MASK", "BLEND", "MASK"}));

    material.values.base_color.a = 0.5F;
    EXPECT_EQ(Exported{*textured({png({255})}, material)}.peer.materials.at(0).alphaMode, "BLEND");
}

TEST(GltfSurface, ImagesAreKeptConvertedOrWarnedOf) {
    const TemporaryFolder folder;
    folder.write("skin.tga", tga);
    const FolderSource files{folder.path()};
    const Texture kept = png({7});
    const Texture webp{.bytes = shared("RIFF\0\0\0\0WEBPVP8L"sv)};
    const Texture broken{.name = "cut", .bytes = shared("\x89PNG\r\n\x1A\n")};
    const Exported exported{*textured({kept, {.path = "skin.tga"}, kept, webp, {.path = "lost.png"}, broken}),
                            {.files = &files}};

    const std::vector<Texture>& read = exported.model->textures();
    ASSERT_EQ(read.size(), 3U);
    EXPECT_EQ(*read[0].bytes, *kept.bytes);
    EXPECT_EQ(exported.peer.images[1].mimeType, "image/png");
    EXPECT_EQ(read[1].bytes->at(1), std::byte{'P'});
    EXPECT_EQ(must(image_decoder()->decode(*read[1].bytes, {})).rgba, (std::vector<std::uint8_t>{10, 20, 30, 255}));
    EXPECT_EQ(exported.peer.extensionsRequired, std::vector<std::string>{"EXT_texture_webp"});
    EXPECT_EQ(exported.model->materials().at(3).base_map.texture, TextureIndex{2});
    EXPECT_FALSE(exported.model->materials().at(4).base_map.texture.valid());
    EXPECT_TRUE(warns_with(exported.file, Code::missing_texture, "lost.png"));
    EXPECT_TRUE(warns_with(exported.file, Code::truncated, "cut"));
}

TEST(GltfSurface, TermsAndCreditsComeBack) {
    ModelBuilder builder;
    builder.metadata = {.name = "ジェネ", .comment = "\"Hello\"\n", .credits = "By someone", .terms = "CC BY 4.0"};
    builder.metadata.records = {{"generator", "older"}, {"vrm.licenseUrl", "licence"}};
    const Exported exported{*must(builder.build())};
    const Metadata& read = exported.model->metadata();
    EXPECT_EQ(exported.peer.asset.copyright, "CC BY 4.0");
    EXPECT_EQ(std::tie(read.name, read.comment, read.credits, read.terms),
              std::tuple("ジェネ", "\"Hello\"\n", "By someone", "CC BY 4.0"));
    ASSERT_EQ(read.records.size(), 2U);
    EXPECT_EQ(read.records[0].value, "Sinew");
    EXPECT_EQ(read.records[1].value, "licence");
}

TEST(GltfSurface, ThePathChoosesTheContainerAndAFailureLeavesTheOldFile) {
    const TemporaryFolder folder;
    const FolderSource files{folder.path()};
    const ModelPtr model = must(triangles().build());
    must(save_gltf(folder.path("a.GLTF"), *model));
    must(save_gltf(folder.path("a.glb"), *model));
    EXPECT_EQ(must(files.read("a.GLTF", 1U << 20U)).front(), std::byte{'{'});
    EXPECT_FALSE(save_gltf(folder.path("a.glb"), *model, {.clips = std::vector<ClipPtr>(1)}));
    EXPECT_EQ(must(files.read("a.glb", 1U << 20U)), must(write_gltf(*model)));
    EXPECT_EQ(files.list().size(), 2U);
}

}  // namespace
}  // namespace sinew::test
