#include "tests/readers/packs.hpp"
#include "tests/support/temporary_folder.hpp"
#include "tests/support/zip_writer.hpp"

#include <sinew/readers/character.hpp>
#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/memory_source.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/pack.hpp>
#include <sinew/readers/textures.hpp>

#include <thread>

namespace sinew::test {
namespace {

const PackOptions lenient{.missing_textures = MissingTextures::warn};

/// Each test runs on a zip and on a folder.
class AnyPack : public testing::TestWithParam<bool> {
protected:
    std::string pack(const std::vector<ZipFile>& files) {
        if (GetParam()) {
            return folder.write("pack.dat", write_zip(files));
        }
        for (const ZipFile& file : files) {
            folder.write("pack/" + file.name, file.content);
        }
        return folder.path("pack");
    }

    TemporaryFolder folder;
};

INSTANTIATE_TEST_SUITE_P(, AnyPack, testing::Bool(), [](const auto& test) { return test.param ? "Zip" : "Folder"; });

TEST_P(AnyPack, ListsModelsMotionsAndReadmesWithoutJunk) {
    const std::string model = Pmx{}.bytes();
    const Pack opened = must(Pack::open(pack({{"b/B.PMX", model},
                                              {"a.model", model},
                                              {"a.pmx.bak", model},
                                              {"b/._B.PMX", "x"},
                                              {"__MACOSX/a.pmx", "x"},
                                              {"dance.vmd", Vmd{}.bytes()},
                                              {"wave.vrma", R"({"asset": {"version": "2.0"}, "nodes": []})"},
                                              {"LICENSE", "x"},
                                              {"b/読んで.txt", "x"},
                                              {"b/fx.fx", "x"},
                                              {"b/a.png", "x"}})));
    EXPECT_EQ(opened.models(), (Strings{"a.model", "b/B.PMX"}));
    EXPECT_EQ(opened.motions(), (Strings{"dance.vmd", "wave.vrma"}));
    EXPECT_EQ(opened.readmes(), (Strings{"LICENSE", "b/読んで.txt"}));
    EXPECT_EQ(text_of(must(opened.files().read("b/fx.fx", 9))), "x");
}

TEST_P(AnyPack, ListsJsonAndTextByContent) {
    const Pack opened = must(Pack::open(pack({{"hero.json", R"({"meta": {"format_version": "4.5"}})"},
                                              {"steve.pmx.txt", Pmx{}.bytes()},
                                              {"manifest.json", R"({"format_version": 2, "header": {}})"},
                                              {"pig.entity.json", R"({"minecraft:client_entity": {}})"},
                                              {"broken.json", "{]"},
                                              {"a.txt", "PMX model by me"},
                                              {"b.md", "glTF sample"}})));
    EXPECT_EQ(opened.models(), (Strings{"hero.json", "steve.pmx.txt"}));
    EXPECT_EQ(opened.motions(), Strings{});
    EXPECT_TRUE(fails_with(opened.load_model("pig"), Code::file_not_found));
    EXPECT_EQ(must(opened.load_model("steve"))->metadata().format, "PMX 2.0");
    EXPECT_EQ(opened.readmes(), (Strings{"a.txt", "b.md"}));
}

TEST_P(AnyPack, FindsItsModelAndMotionUnderAnyName) {
    for (const auto& [model, motion] : {std::pair{"モデル 1/初音 ミク.PMX", "Танец 舞.VMD"},
                                        {"a.glb", "b.pmx"},
                                        {"a.vrm", "b.bin"},
                                        {"a.zip", "b"},
                                        {" a .bin", "b.txt"}}) {
        std::filesystem::remove_all(folder.path("pack"));
        const std::string path = pack({{model, Pmx{.name = u"A"}.bytes()}, {motion, full_vmd().bytes()}});
        EXPECT_EQ(must(load_model(path))->metadata().name, "A") << model;
        EXPECT_EQ(must(load_clips(path)).size(), 1U) << motion;
    }
}

TEST_P(AnyPack, WithSeveralModelsOneMustBeNamed) {
    const std::string path = pack({{"a/miku.pmx", Pmx{.name = u"A"}.bytes()},
                                   {"b/miku.pmx", Pmx{.name = u"B"}.bytes()},
                                   {"b/Hat.pmx", Pmx{.name = u"C"}.bytes()}});
    EXPECT_TRUE(fails_with(load_model(path), Code::invalid_argument, {path, "a/miku.pmx", "b/miku.pmx", "b/Hat.pmx"}));
    EXPECT_TRUE(fails_with(load_model(path, {}, {.entry = "miku"}), Code::invalid_argument, {"2 models"}));
    EXPECT_TRUE(fails_with(load_model(path, {}, {.entry = "rin"}), Code::file_not_found, {"rin", "b/Hat.pmx"}));
    for (const auto& [entry, name] :
         {std::pair{"a/miku.pmx", "A"}, {"B\\MIKU.pmx", "B"}, {"hat.pmx", "C"}, {"hat", "C"}}) {
        EXPECT_EQ(must(load_model(path, {}, {.entry = entry}))->metadata().name, name);
        EXPECT_EQ(must(must(Pack::open(path)).load_model(entry))->metadata().name, name);
    }
}

TEST_P(AnyPack, GivesAllMotionsOrTheNamedOne) {
    const std::string path = pack({{"m/walk.vmd", full_vmd().bytes()}, {"m/run.vmd", full_vmd().bytes()}});
    const std::vector<ClipPtr> clips = must(load_clips(path));
    ASSERT_EQ(clips.size(), 2U);
    EXPECT_EQ(clips[0]->name(), "run");
    EXPECT_EQ(must(must(Pack::open(path)).load_clips("walk")).at(0)->name(), "walk");
    EXPECT_TRUE(fails_with(load_clips(path, {}, {.entry = "hop"}), Code::file_not_found, {"motion", "m/run.vmd"}));
    EXPECT_TRUE(fails_with(load_model(path), Code::unknown_format, {"no model", "m/run.vmd"}));
}

TEST_P(AnyPack, TexturesResolveFromTheModelsFolderAndStayInThePack) {
    folder.write("outside.png", "secret");
    const Pmx pmx = drawing(
        {u"TEX\\Face.PNG ", u"..\\common\\eye.png", u".\\tex/face.png", u"..\\..\\outside.png", u"\\tex\\face.png"});
    const std::string path = pack({{"m/a.pmx", pmx.bytes()}, {"m/tex/face.png", "face"}, {"common/eye.png", "eye"}});
    const Result<ModelPtr> model = load_model(path, {}, lenient);
    EXPECT_EQ(fetched(must(model)), (Strings{"face", "eye", "face", "-", "-"}));
    EXPECT_EQ((*model)->textures()[0].bytes, (*model)->textures()[2].bytes);
    EXPECT_EQ(model.warnings().size(), 2U);
    EXPECT_TRUE(fails_with(load_model(path), Code::missing_texture, {"outside.png", "leads out"}));
}

TEST_P(AnyPack, FilesThatDifferOnlyInCaseStayApart) {
    const std::string path =
        pack({{"a.pmx", drawing({u"a.png", u"A.png"}).bytes()}, {"a.png", "small"}, {"A.png", "big"}});
    if (must(Pack::open(path)).files().list().size() != 3) {
        GTEST_SKIP() << "the file system ignores case";
    }
    EXPECT_EQ(fetched(must(load_model(path))), (Strings{"small", "big"}));
}

TEST_P(AnyPack, AnAbsentTextureThatIsNotDrawnOnlyWarns) {
    const std::string path = pack({{"a.pmx", Pmx{.textures = {u"spare.png"}}.bytes()}});
    EXPECT_TRUE(warns_with(load_model(path), Code::missing_texture, "spare.png"));
}

TEST_P(AnyPack, KeepsTheModelsTermsByteForByte) {
    const std::string terms = "\x8B\x4B\x96\xF1\x82\xC5\x82\xB7\r\n\t1. \r\n";
    const std::string path = pack({{"a/a.pmx", Pmx{}.bytes()},
                                   {"a/changes.txt", "no"},
                                   {"a/readme.txt", "no"},
                                   {"b/terms.txt", "no"},
                                   {"利用規約.txt", terms}});
    const ModelPtr model = must(load_model(path));
    EXPECT_EQ(text_of(model->metadata().terms_bytes), terms);
    EXPECT_EQ(model->metadata().terms, "規約です\r\n\t1. \r\n");
}

TEST_P(AnyPack, AmongReadmesTheOneThatSpeaksOfTermsWins) {
    const std::string path =
        pack({{"a.pmx", Pmx{}.bytes()}, {"readme.txt", "Renamed."}, {"hat.txt", "再配布は自由です。"}});
    EXPECT_EQ(must(load_model(path))->metadata().terms, "再配布は自由です。");
}

TEST_P(AnyPack, KeepsTheTermsInTheModelsOwnFileToo) {
    const std::string gltf = R"({"asset":{"version":"2.0","copyright":"CC0"},"nodes":[{}],"scenes":[{"nodes":[0]}]})";
    EXPECT_EQ(must(load_model(pack({{"a.gltf", gltf}, {"about.txt", "Be kind."}})))->metadata().terms,
              "Be kind.\n\nCC0");
}

TEST_P(AnyPack, AllFilesTogetherHaveALimit) {
    constexpr std::uint16_t stored = 0;
    const std::string big(60'000, 'x');
    const std::string path = pack(
        {{"a.pmx", drawing({u"a.png", u"b.png"}).bytes()}, {"a.png", big, true, stored}, {"b.png", big, true, stored}});
    EXPECT_TRUE(fails_with(load_model(path, {.limits = {.max_unpacked_bytes = 100'000}}, lenient), Code::limit_exceeded,
                           {"max_unpacked_bytes"}));
    EXPECT_TRUE(load_model(path, {.limits = {.max_unpacked_bytes = 130'000}}));
}

TEST(Packs, ZipNamesAreReadSoThatTheTexturesResolve) {
    // The same bytes are "ﾍｷ" in CP932 and "头" in GBK.
    for (const auto& [texture, name] : {std::pair{u"ﾍｷ.png", "ﾍｷ.pmx"}, {u"头.png", "头.pmx"}}) {
        const Pack pack = must(Pack::from_zip(copy_of(
            write_zip({{"\xCD\xB7.pmx", drawing({texture}).bytes(), false}, {"\xCD\xB7.png", "head", false}}))));
        EXPECT_EQ(pack.models(), Strings{name});
        EXPECT_EQ(fetched(must(pack.load_model())), Strings{"head"});
    }
}

TEST(Packs, AZipThatClimbsOutOrIsABombIsRefused) {
    const TemporaryFolder folder;
    const ZipFile model{"a.pmx", Pmx{}.bytes()};
    EXPECT_TRUE(fails_with(load_model(folder.write("a.zip", write_zip({model, {"../x", "x"}}))), Code::path_refused,
                           {"a.zip"}));
    const std::string bomb = folder.write("b.zip", write_zip({model, {"x.png", std::string(4'000'000, '\0')}}));
    EXPECT_TRUE(
        fails_with(load_model(bomb, {.limits = {.max_unpacked_bytes = 1'000'000}}), Code::limit_exceeded, {"b.zip"}));
}

TEST(Packs, TheCorpusPacksResolveFiveTexturesAndNameTheSixth) {
    using Pixel = std::vector<std::uint8_t>;
    for (const char* name : {"pack-sjis.zip", "pack-gbk.zip"}) {
        const std::string path = std::string{SINEW_SOURCE_DIR "/../shared/corpus/mmd/made/"} + name;
        if (!std::filesystem::exists(path)) {
            GTEST_SKIP() << "no corpus";
        }
        const Result<ModelPtr> result = load_model(path, {}, lenient);
        const std::vector<Texture> textures = must(result)->textures();
        ASSERT_EQ(textures.size(), 6U);
        std::vector<Pixel> pixels;
        for (const Texture& texture : std::span{textures}.first(5)) {
            ASSERT_TRUE(texture.bytes) << texture.path;
            pixels.push_back(must(image_decoder()->decode(*texture.bytes, {})).rgba);
            pixels.back().resize(4);
        }
        const std::uint8_t grey = pixels[4][0];
        EXPECT_TRUE(grey > 0 && grey < 255);
        EXPECT_EQ(
            pixels,
            (std::vector<Pixel>{
                {255, 0, 0, 255}, {0, 255, 0, 128}, {0, 0, 255, 255}, {255, 255, 0, 255}, {grey, grey, grey, 255}}));
        const std::string sixth = textures[5].path.substr(textures[5].path.find_last_of("/\\") + 1);
        EXPECT_EQ(result.warnings().size(), 1U);
        EXPECT_TRUE(warns_with(result, Code::missing_texture, sixth));
        EXPECT_TRUE(fails_with(load_model(path), Code::missing_texture, {name, sixth}));
    }
}

TEST(Packs, AModelAtItsOwnPathReadsNothingElseUnlessAsked) {
    const TemporaryFolder folder;
    const std::string path = folder.write("a.pmx", drawing({u"a.png", u"gone.png"}).bytes());
    folder.write("a.png", "a");
    folder.write("shopping.txt", "milk");
    EXPECT_EQ(must(load_model(path, {}, {.fetch_files = true}))->metadata().terms, "");
    folder.write("ReadMe.txt", "terms");
    EXPECT_EQ(fetched(must(load_model(path))), (Strings{"-", "-"}));
    EXPECT_EQ(must(load_model(path))->metadata().terms, "");
    const Result<ModelPtr> whole = load_model(path, {}, {.fetch_files = true});
    EXPECT_EQ(fetched(must(whole)), (Strings{"a", "-"}));
    EXPECT_EQ(whole.warnings().size(), 1U);
    EXPECT_EQ((*whole)->metadata().terms, "terms");
    EXPECT_TRUE(fails_with(load_model(path, {}, {.missing_textures = MissingTextures::fail}), Code::missing_texture,
                           {"gone.png"}));
    EXPECT_TRUE(fails_with(load_model(path, {}, {.entry = "b"}), Code::invalid_argument, {"not a pack"}));
    EXPECT_TRUE(fails_with(Pack::open(path), Code::unknown_format, {path}));
}

TEST(Packs, EveryMissingTextureIsToldAndCounted) {
    const TemporaryFolder folder;
    std::vector<std::u16string> paths;
    while (paths.size() < 40) {
        paths.emplace_back(paths.size() + 1, u'x');
    }
    int told = 0;
    const auto model =
        load_model(folder.write("a.pmx", drawing(paths).bytes()), {}, {.on_missing_texture = [&](auto) { ++told; }});
    EXPECT_EQ(told, 40);
    EXPECT_TRUE(warns_with(model, Code::missing_texture, ": 8 more warnings"));
}

TEST(Packs, DrawnTexturesAreThoseOfSectionsWithTriangles) {
    Pmx pmx = drawing({u"0", u"1", u"2", u"3", u"4"});
    pmx.indices.resize(6);
    pmx.materials = {{.texture = 4}, {.index_count = 0, .texture = 1}, {.texture = 4}};
    ModelBuilder builder = must(read_model(bytes_of(pmx.bytes())))->edit();
    builder.materials[0].frames = {{}, {TextureIndex{2}}};
    builder.materials[2].values.base_color.a = 0.0F;
    builder.materials[2].normal_map.texture = TextureIndex{0};
    EXPECT_EQ(must(find_drawn_textures(*must(builder.build()))),
              (std::vector{TextureIndex{0}, TextureIndex{2}, TextureIndex{4}}));
}

TEST(Packs, DrawnTexturesAreThoseOfEveryKindOfMap) {
    ModelBuilder builder = must(read_model(bytes_of(drawing({u"0"}).bytes())))->edit();
    Material& material = builder.materials.at(0);
    builder.textures.clear();
    for (TextureMap* map :
         {&material.base_map, &material.normal_map, &material.emissive_map, &material.pbr.metallic_roughness_map,
          &material.pbr.occlusion_map, &material.toon.ramp, &material.toon.sphere_map, &material.toon.shade_map,
          &material.toon.rim_map, &material.toon.outline_width_map}) {
        map->texture = TextureIndex{builder.textures.size()};
        builder.textures.emplace_back();
    }
    EXPECT_EQ(must(find_drawn_textures(*must(builder.build()))).size(), builder.textures.size());
}

TEST(Packs, AHostsSourceIsAPackWithProgressCancellingAndATimeLimit) {
    const auto files = std::make_shared<MemorySource>();
    const std::string model = drawing({u"a.png", u"b.png", u"A.PNG"}).bytes();
    must(files->add("m/a.pmx", copy_of(model)));
    must(files->add("m/a.png", copy_of("aaa")));
    must(files->add("m/b.png", copy_of("bb")));
    const Pack pack = must(Pack::from_source(files, {.file_name = "memory"}));
    LoadProgress last;
    EXPECT_TRUE(pack.load_model({}, {}, {.on_progress = [&](const LoadProgress& progress) {
                                    EXPECT_GE(progress.bytes_done, last.bytes_done);
                                    EXPECT_LE(progress.files_done, progress.files_total);
                                    last = progress;
                                }}));
    EXPECT_EQ(last.file, "memory/m/b.png");
    EXPECT_EQ(last.files_done, 3U);
    EXPECT_EQ(last.files_total, 3U);
    EXPECT_EQ(last.bytes_done, model.size() + 5);

    std::stop_source stop;
    EXPECT_TRUE(fails_with(
        pack.load_model({}, {}, {.stop_token = stop.get_token(), .on_progress = [&](auto&) { stop.request_stop(); }}),
        Code::cancelled, {"m/a.png"}));
    const std::chrono::milliseconds moment{2};
    EXPECT_TRUE(
        fails_with(pack.load_model(
                       {}, {}, {.timeout = moment, .on_progress = [&](auto&) { std::this_thread::sleep_for(moment); }}),
                   Code::timed_out));
}

TEST(Library, LoadsByIdAndNothingLeavesTheCharactersFolder) {
    const TemporaryFolder folder;
    for (const std::string place : {"base/miku/", "base/miku/x/", "base/", ""}) {
        folder.write(place + "model.pmx", drawing({u"tex\\a.png"}).bytes());
        folder.write(place + "tex/a.png", "a");
        folder.write(place + "terms.txt", "terms");
    }
    folder.write("base/thief/model.pmx", drawing({u"..\\miku\\tex\\a.png"}).bytes());
    folder.write("base/bare/model.pmx", Pmx{}.bytes());
    const CharacterLibrary library{folder.path("base")};
    EXPECT_EQ(fetched(must(library.load("miku"))), Strings{"a"});
    EXPECT_EQ(must(library.load("miku"))->metadata().terms, "terms");
    for (const char* id : {"", ".", "..", " .. ", "miku/x", "miku\\x", "../base/miku", "C:"}) {
        EXPECT_TRUE(fails_with(library.load(id), Code::path_refused)) << id;
    }
    EXPECT_TRUE(fails_with(library.load("rin"), Code::file_not_found, {"rin/model.pmx"}));
    EXPECT_TRUE(fails_with(library.load("thief"), Code::missing_texture, {"leads out"}));
    EXPECT_TRUE(fails_with(library.load("bare"), Code::file_not_found, {"bare/terms.txt"}));
    EXPECT_TRUE(warns_with(library.load("bare", {}, lenient), Code::file_not_found, "terms.txt"));
}

}  // namespace
}  // namespace sinew::test
