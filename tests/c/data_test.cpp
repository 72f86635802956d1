// The library, loading and a model's data, against the C++ interface.

#include "tests/c/calls.hpp"
#include "tests/support/zip_writer.hpp"

#include <sinew/core/gpu_influences.hpp>
#include <sinew/readers/io/image_decoder.hpp>

#include <cstring>
#include <fstream>
#include <map>

namespace sinew::test {
namespace {

std::string read_asset(const std::string& name) {
    std::ifstream file{assets + name, std::ios::binary};
    return {std::istreambuf_iterator<char>{file}, {}};
}

sinew_load_options load_options() {
    sinew_load_options options;
    EXPECT_EQ(sinew_load_options_init(&options, sizeof(options)), SINEW_OK);
    return options;
}

sinew_load_options in_memory(const std::string& bytes) {
    sinew_load_options options = load_options();
    options.bytes = bytes.data();
    options.byte_count = bytes.size();
    return options;
}

template <class Item>
bool holds(const void* data, const std::vector<Item>& items) {
    return items.empty() || (data != nullptr && std::memcmp(data, items.data(), items.size() * sizeof(Item)) == 0);
}

const sinew_load_options* const defaults = nullptr;
const char* const no_text = nullptr;

TEST_F(CInterface, TellsItsVersionFeaturesAndStatuses) {
    const std::uint32_t version = sinew_version();
    EXPECT_EQ(std::to_string(version / 1'000'000) + '.' + std::to_string(version / 1000 % 1000) + '.' +
                  std::to_string(version % 1000),
              SINEW_PROJECT_VERSION);
    EXPECT_EQ(sinew_features() & 3U, SINEW_FEATURE_PHYSICS | SINEW_FEATURE_IMAGES);
    EXPECT_STREQ(sinew_status_name(SINEW_OK), "ok");
    EXPECT_STREQ(sinew_status_name(SINEW_UNKNOWN_NAME), "unknown_name");
    // A new `Code` needs its constant in the header.
    for (const sinew_status status : {-1, SINEW_CONFLICTING_RULES + 1, 65'537, INT32_MIN}) {
        EXPECT_STREQ(sinew_status_name(status), "unknown");
    }
}

TEST_F(CInterface, ReportsHoldTheLastCallAndMayBeAbsent) {
    sinew_model* model = load("sample.glb");
    sinew_model* other = model;
    EXPECT_TRUE(fails(sinew_model_load("absent.pmx", nullptr, &other, report), SINEW_FILE_NOT_FOUND, "absent.pmx"));
    EXPECT_EQ(other, nullptr);
    EXPECT_EQ(sinew_model_load("absent.pmx", nullptr, &other, nullptr), SINEW_FILE_NOT_FOUND);
    EXPECT_TRUE(fails(sinew_instance_update(reinterpret_cast<sinew_instance*>(model), 0.0, report),
                      SINEW_INVALID_ARGUMENT, "instance: it is a sinew_model, not a sinew_instance"));
    std::uint64_t junk[4]{};
    EXPECT_TRUE(fails(sinew_instance_evaluate(reinterpret_cast<sinew_instance*>(junk), report), SINEW_INVALID_ARGUMENT,
                      "no handle"));
    std::uint32_t count = 0;
    EXPECT_EQ(sinew_model_count(model, SINEW_ITEM_BONE, &count, reinterpret_cast<sinew_report*>(model)),
              SINEW_INVALID_ARGUMENT);
    EXPECT_EQ(sinew_model_count(model, SINEW_ITEM_BONE, &count, report), SINEW_OK);
    EXPECT_STREQ(sinew_report_message(report), "");
    EXPECT_STREQ(sinew_report_message(nullptr), "");
    EXPECT_EQ(sinew_report_warning_count(nullptr), 0U);
    EXPECT_EQ(sinew_report_warning(report, 0, nullptr), nullptr);
    EXPECT_EQ(sinew_report_create(nullptr), SINEW_INVALID_ARGUMENT);
    sinew_release(nullptr);
}

TEST_F(CInterface, StructsOfOlderAndNewerProgramsWork) {
    sinew_load_options older;
    std::memset(&older, 0xFF, sizeof(older));
    ASSERT_EQ(sinew_load_options_init(&older, offsetof(sinew_load_options, entry)), SINEW_OK);
    EXPECT_EQ(older.max_bones, UINT32_MAX);
    const sinew_model* model = load("sample.pmx", &older);
    EXPECT_EQ(sinew_load_options_init(&older, 4), SINEW_INVALID_SIZE);
    EXPECT_EQ(sinew_load_options_init(nullptr, sizeof(older)), SINEW_INVALID_ARGUMENT);

    sinew_mesh mesh{};
    mesh.size = offsetof(sinew_mesh, positions);
    call(sinew_model_get_mesh, model, &mesh);
    EXPECT_GT(mesh.vertex_count, 0U);
    EXPECT_EQ(mesh.positions, nullptr);

    struct {
        sinew_load_options known;
        std::uint64_t later = 7;
    } newer;
    ASSERT_EQ(sinew_load_options_init(&newer.known, sizeof(newer)), SINEW_OK);
    EXPECT_EQ(newer.later, 0U);
    load("sample.bbmodel", &newer.known);
    newer.later = 1;
    sinew_model* refused = nullptr;
    EXPECT_TRUE(fails(sinew_model_load("any", &newer.known, &refused, report), SINEW_UNSUPPORTED, "later version"));
}

TEST_F(CInterface, LoadsKeepToTheirOptions) {
    const std::string path = assets + "sample.pmx";
    const auto status_with = [&](const auto& change) {
        sinew_load_options options = load_options();
        change(options);
        sinew_model* model = nullptr;
        return sinew_model_load(path.c_str(), &options, &model, report);
    };
    EXPECT_TRUE(fails(status_with([](auto& o) { o.max_bones = 3; }), SINEW_LIMIT_EXCEEDED, "max_bones"));
    EXPECT_TRUE(fails(status_with([](auto& o) { o.max_vertices = 3; }), SINEW_LIMIT_EXCEEDED, "max_vertices"));
    EXPECT_TRUE(fails(status_with([](auto& o) { o.max_file_bytes = 3; }), SINEW_LIMIT_EXCEEDED, "max_file_bytes"));
    EXPECT_TRUE(fails(status_with([](auto& o) { o.byte_count = 3; }), SINEW_INVALID_ARGUMENT, "bytes"));
    EXPECT_TRUE(fails(status_with([](auto& o) { o.on_progress = [](void*, uint64_t, uint64_t) { return 0; }; }),
                      SINEW_CANCELLED));

    sinew_load_options options = load_options();
    options.fetch_files = 0;
    options.repair = 1;
    const sinew_model* model = load("sample.pmx", &options);
    EXPECT_NE(get<sinew_mesh>(sinew_model_get_mesh, model).tangents, nullptr);
    EXPECT_EQ(get<sinew_texture>(sinew_model_get_texture, model, 0U).bytes, nullptr);
    sinew_image* image = nullptr;
    EXPECT_TRUE(fails(sinew_model_decode_texture(model, 0, &image, report), SINEW_MISSING_TEXTURE, "not read"));
}

TEST_F(CInterface, LoadsFromMemoryAndPacks) {
    const std::string glb = read_asset("sample.glb");
    sinew_load_options options = in_memory(glb);
    const auto* model = make<sinew_model>(sinew_model_load, Any{no_text}, Any{&options});
    EXPECT_EQ(find(model, SINEW_ITEM_BONE, "head"), must(load_model(assets + "sample.glb"))->find_bone("head").value());

    const std::string zip =
        write_zip({{"a/wren.glb", glb}, {"a/walk.vmd", read_asset("walk.vmd")}, {"readme.txt", "Hello"}});
    options = in_memory(zip);
    make<sinew_model>(sinew_model_load, Any{no_text}, Any{&options});
    const auto* zipped = make<sinew_pack>(sinew_pack_open, Any{no_text}, Any{&options});
    const auto info = get<sinew_pack_info>(sinew_pack_get_info, zipped);
    ASSERT_EQ(std::tuple(info.model_count, info.motion_count, info.readme_count), std::tuple(1U, 1U, 1U));
    EXPECT_STREQ(info.models[0], "a/wren.glb");
    EXPECT_STREQ(info.motions[0], "a/walk.vmd");
    EXPECT_STREQ(info.readmes[0], "readme.txt");

    options.pack = make<sinew_pack>(sinew_pack_open, assets.c_str(), Any{defaults});
    sinew_model* refused = nullptr;
    EXPECT_TRUE(fails(sinew_model_load(nullptr, &options, &refused, report), SINEW_INVALID_ARGUMENT, "both"));
    options.bytes = nullptr;
    options.byte_count = 0;
    make<sinew_model>(sinew_model_load_rig, model, "sample.rig.json", Any{&options});
    EXPECT_TRUE(fails(sinew_model_load_rig(model, "../x.json", &options, &refused, report), SINEW_PATH_REFUSED));
}

TEST_F(CInterface, ReadsThroughTheHostsCallbacks) {
    using Store = std::map<std::string, std::string>;
    Store store;
    for (const std::string name : {"sample.pmx", "toon_cloth.png", "toon_skin.png"}) {
        store["wren/" + name] = read_asset(name);
    }
    store["wren/SAMPLE.PNG"] = read_asset("sample.png");
    std::vector<const char*> paths;
    for (const auto& file : store) {
        paths.push_back(file.first.c_str());
    }
    sinew_files files{sizeof(files), 4, paths.data(), &store, nullptr, nullptr};
    sinew_pack* refused = nullptr;
    EXPECT_TRUE(fails(sinew_pack_from_files(&files, nullptr, &refused, report), SINEW_INVALID_ARGUMENT, "`read`"));
    files.measure = [](void* user, const char* path, uint64_t* count) {
        *count = static_cast<Store*>(user)->at(path).size();
        return *count != 0 ? 1 : 0;
    };
    files.read = [](void* user, const char* path, void* bytes, uint64_t count) {
        std::memcpy(bytes, static_cast<Store*>(user)->at(path).data(), count);
        return 1;
    };
    sinew_load_options options = load_options();
    options.pack = make<sinew_pack>(sinew_pack_from_files, &files, Any{defaults});
    const auto* model = make<sinew_model>(sinew_model_load, Any{no_text}, Any{&options});
    const auto map = get<sinew_map>(sinew_model_get_map, model, 0U, SINEW_MAP_BASE);
    EXPECT_EQ(get<sinew_texture>(sinew_model_get_texture, model, map.texture).byte_count,
              store["wren/SAMPLE.PNG"].size());

    store["wren/sample.pmx"].clear();
    sinew_model* unread = nullptr;
    EXPECT_TRUE(fails(sinew_model_load(nullptr, &options, &unread, report), SINEW_FILE_UNREADABLE, "wren/sample.pmx"));
}

TEST_F(CInterface, BonesAndNamesAreThoseOfTheModel) {
    const ModelPtr expected = must(load_model(assets + "sample.pmx", {}, {.fetch_files = true}));
    const sinew_model* model = load("sample.pmx");
    const auto info = get<sinew_model_info>(sinew_model_get_info, model);
    EXPECT_EQ(info.name, expected->metadata().name);
    EXPECT_EQ(info.terms, expected->metadata().terms);
    ASSERT_EQ(info.palette_count, expected->palette().size());
    const Rig& rig = expected->rig();
    const std::size_t counts[]{
        expected->skeleton().size(),  expected->morphs().size(),   expected->mesh().sections.size(),
        expected->materials().size(), expected->textures().size(), rig.ik_chains.size(),
        rig.anchors.size(),           expected->numbers().size()};
    for (std::int32_t kind = 0; kind <= SINEW_ITEM_NUMBER; ++kind) {
        EXPECT_EQ(get<std::uint32_t>(sinew_model_count, model, kind), counts[kind]);
    }
    for (std::uint32_t index = 0; index < counts[0]; ++index) {
        const Bone& own = expected->skeleton().bones()[index];
        const auto bone = get<sinew_bone>(sinew_model_get_bone, model, index);
        EXPECT_EQ(get<const char*>(sinew_model_get_name, model, SINEW_ITEM_BONE, index), own.name);
        EXPECT_EQ(bone.parent, own.parent.valid() ? own.parent.value() : SINEW_NONE);
        EXPECT_EQ(std::bit_cast<glm::vec3>(bone.rest.translation), own.rest.translation);
        EXPECT_EQ(bone.rest.rotation.w, own.rest.rotation.w);
        EXPECT_EQ(matrix_of(bone.rest_matrix), expected->skeleton().rest_matrices()[index]);
        const auto entry = get<sinew_palette_entry>(sinew_model_get_palette_entry, model, index);
        EXPECT_EQ(entry.bone, expected->palette()[index].bone.value());
        EXPECT_EQ(matrix_of(entry.inverse_bind), expected->palette()[index].inverse_bind);
    }
    EXPECT_EQ(get<std::uint32_t>(sinew_model_find_role, model, SINEW_ITEM_BONE, "left_hand"),
              find(model, SINEW_ITEM_BONE, "hand.L"));
    EXPECT_EQ(get<std::uint32_t>(sinew_model_find_role, model, SINEW_ITEM_MORPH, "blink"),
              find(model, SINEW_ITEM_MORPH, "blink"));
    std::uint32_t index = 0;
    EXPECT_TRUE(
        fails(sinew_model_find(model, SINEW_ITEM_BONE, "haed", &index, report), SINEW_UNKNOWN_NAME, "\"head\""));
    EXPECT_EQ(index, SINEW_NONE);
    for (const char* role : {"", "none", "tail"}) {
        EXPECT_TRUE(fails(sinew_model_find_role(model, SINEW_ITEM_BONE, role, &index, report), SINEW_UNKNOWN_NAME));
    }
}

TEST_F(CInterface, MeshAndMorphsAreThoseOfTheModel) {
    const ModelPtr expected = must(load_model(assets + "sample.glb"));
    const Mesh& own = expected->mesh();
    const sinew_model* model = load("sample.glb");
    const auto mesh = get<sinew_mesh>(sinew_model_get_mesh, model);
    ASSERT_EQ(mesh.vertex_count, own.vertices.size());
    EXPECT_TRUE(holds(mesh.positions, own.vertices.positions) && holds(mesh.normals, own.vertices.normals) &&
                holds(mesh.uvs, own.vertices.uvs));

    std::vector<std::uint32_t> indices(mesh.index_count);
    const sinew_buffer to_indices = buffer_of(indices);
    call(sinew_model_copy_indices, model, Any<sinew_conventions*>{}, &to_indices);
    EXPECT_EQ(indices, own.indices);
    const auto godot = get<sinew_conventions>(sinew_conventions_preset, SINEW_PRESET_GODOT);
    call(sinew_model_copy_indices, model, Any{&godot}, &to_indices);
    EXPECT_NE(indices, own.indices);

    std::vector<FourInfluences> four(mesh.vertex_count);
    const std::uint64_t bytes = four.size() * 32 - 16;
    const sinew_buffer entries{&four[0].entries, bytes, 32};
    const sinew_buffer weights{&four[0].weights, bytes, 32};
    call(sinew_model_copy_influences, model, &entries, &weights);
    EXPECT_TRUE(holds(four.data(), four_influences(*expected)));

    const auto section = get<sinew_section>(sinew_model_get_section, model, 1U);
    EXPECT_EQ(std::tuple(section.material, section.first_index, section.index_count),
              std::tuple(own.sections[1].material.value(), own.sections[1].first_index, own.sections[1].index_count));
    const auto morph = get<sinew_morph>(sinew_model_get_morph, model, 0U);
    ASSERT_GT(morph.position_count, 0U);
    ASSERT_EQ(morph.position_count, expected->morphs()[0].positions.size());
    EXPECT_TRUE(holds(morph.positions, expected->morphs()[0].positions));
}

TEST_F(CInterface, ExtraUvSetsAreNumberedFromOne) {
    // One triangle, whose second UV set is the first six floats of its corners (1 0 0), (0 1 0) and (0 0 1).
    const std::string gltf = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 1}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
        "uri": "data:application/octet-stream;base64,AACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/"}]})";
    const sinew_load_options options = in_memory(gltf);
    const auto* model = make<sinew_model>(sinew_model_load, Any{"triangle.gltf"}, Any{&options});
    ASSERT_EQ(get<sinew_mesh>(sinew_model_get_mesh, model).extra_uv_set_count, 1U);
    const float* uvs = get<const float*>(sinew_model_get_extra_uvs, model, 1U);
    EXPECT_EQ(std::tuple(uvs[0], uvs[4], uvs[8]), std::tuple(1.0F, 0.0F, 1.0F));
    EXPECT_TRUE(fails(sinew_model_get_extra_uvs(model, 0, &uvs, report), SINEW_INVALID_INDEX));
}

TEST_F(CInterface, MaterialsAndTexturesAreThoseOfTheModel) {
    const ModelPtr expected = must(load_model(assets + "sample.pmx", {}, {.fetch_files = true}));
    sinew_model* model = load("sample.pmx");
    for (std::uint32_t index = 0; index < expected->materials().size(); ++index) {
        const Material& own = expected->materials()[index];
        const auto material = get<sinew_material>(sinew_model_get_material, model, index);
        EXPECT_EQ(std::tuple(material.shading, material.srgb_colors), std::tuple(+SINEW_SHADING_TOON, 1));
        EXPECT_EQ(material.outline != 0, own.toon.outline);
        EXPECT_EQ(material.double_sided != 0, own.double_sided);
        const auto values = get<sinew_material_values>(sinew_model_get_material_values, model, index);
        EXPECT_EQ(values.base_texture, own.base_map.texture.value());
        EXPECT_TRUE(holds(values.base_color, std::vector{own.values}));  // Both list the floats in one order.
        EXPECT_EQ(get<sinew_map>(sinew_model_get_map, model, index, SINEW_MAP_RAMP).texture,
                  own.toon.ramp.texture.value());
        EXPECT_EQ(get<sinew_map>(sinew_model_get_map, model, index, SINEW_MAP_NORMAL).texture, SINEW_NONE);
    }
    const Texture& own = expected->textures()[0];
    const auto texture = get<sinew_texture>(sinew_model_get_texture, model, 0U);
    EXPECT_EQ(texture.path, own.path);
    EXPECT_TRUE(texture.byte_count == own.bytes->size() && holds(texture.bytes, *own.bytes));
    const auto* image = make<sinew_image>(sinew_model_decode_texture, model, 0U);
    release(model);
    const auto pixels = get<sinew_pixels>(sinew_image_get_pixels, image);
    const Image decoded = must(image_decoder()->decode(*own.bytes, {}));
    ASSERT_EQ(std::tuple(pixels.width, pixels.height), std::tuple(decoded.width, decoded.height));
    EXPECT_TRUE(holds(pixels.rgba, decoded.rgba));
}

}  // namespace
}  // namespace sinew::test
