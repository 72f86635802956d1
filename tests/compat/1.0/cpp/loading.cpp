// Every reader, writer, file source and kind of pack.

#include "check.hpp"

#include <sinew/core/format_reader.hpp>
#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/blockbench/bbmodel.hpp>
#include <sinew/readers/blockbench/bedrock.hpp>
#include <sinew/readers/blockbench/java.hpp>
#include <sinew/readers/blockbench/molang.hpp>
#include <sinew/readers/character.hpp>
#include <sinew/readers/gltf/export.hpp>
#include <sinew/readers/gltf/gltf.hpp>
#include <sinew/readers/io/folder_source.hpp>
#include <sinew/readers/io/http.hpp>
#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/memory_source.hpp>
#include <sinew/readers/io/png.hpp>
#include <sinew/readers/io/url_source.hpp>
#include <sinew/readers/io/zip_source.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/mmd/pmd.hpp>
#include <sinew/readers/mmd/pmx.hpp>
#include <sinew/readers/mmd/standard_skeleton.hpp>
#include <sinew/readers/mmd/vmd.hpp>
#include <sinew/readers/mmd/vpd.hpp>
#include <sinew/readers/pack.hpp>
#include <sinew/readers/textures.hpp>

#include <algorithm>

namespace compat {
namespace {

using Names = std::vector<std::string>;

const std::vector<std::uint8_t> green_and_blue{0, 255, 0, 255, 0, 0, 255, 255};

glm::vec3 rest_of(const ModelPtr& model, std::string_view bone) {
    return place(model->skeleton().rest_matrices()[model->find_bone(bone)]);
}

float top_of(const ModelPtr& model) {
    return std::ranges::max(model->mesh().vertices.positions, {}, [](glm::vec3 at) { return at.y; }).y;
}

/// Its head is at (0, 10, -5) in MMD's space.
bool is_doll(const ModelPtr& model) {
    return model->metadata().name == "人形" && near(rest_of(model, "頭"), {0, 0.8, 0.4});
}

bool is_figure(const ModelPtr& model) {
    return near(rest_of(model, "hand.L"), {0.8, 1.4, 0}) && model->mesh().indices.size() == 18;
}

void mmd() {
    const Bytes pmx = file_bytes("doll.pmx");
    const Bytes pmd = file_bytes("doll.pmd");
    const Bytes vmd = file_bytes("slide.vmd");
    const Bytes vpd = file_bytes("lift.vpd");
    CHECK(is_pmx(pmx) && is_pmd(pmd) && is_vmd(vmd) && is_vpd(vpd));
    CHECK(!is_pmx(pmd) && !is_pmd(pmx) && !is_vmd(vpd) && !is_vpd(vmd));
    CHECK(is_doll(must(read_pmx(pmx))) && is_doll(must(read_pmd(pmd))));
    CHECK(near(rest_of(must(read_pmx(pmx, {.metres_per_unit = 1})), "頭"), {0, 10, 5}));
    CHECK(fails(read_pmx(std::span{pmx}.first(100)), Code::truncated));
    CHECK(fails(read_pmd(pmd, {.limits = {.max_bones = 1}}), Code::limit_exceeded));

    const ClipPtr slide = must(read_vmd(vmd, {.file_name = "slide.vmd"}));
    CHECK(slide->name() == "slide" && near(slide->duration(), 1));
    const ClipPtr lift = must(read_vpd(vpd));
    CHECK(lift->duration() == 0 && lift->channels().at(0).target.name == "センター");
    CHECK(must(make_standard_mmd_skeleton())->skeleton().find(BoneRole::left_hand).valid());
}

void blockbench() {
    const Bytes project = file_bytes("hat.bbmodel");
    const Bytes geometry = file_bytes("pig.geo.json");
    const Bytes animation = file_bytes("pig.animation.json");
    const Bytes block = file_bytes("slab.json");
    CHECK(is_bbmodel(project) && is_bedrock_geometry(geometry) && is_bedrock_animation(animation));
    CHECK(!is_bbmodel(geometry) && !is_bedrock_geometry(animation) && !is_bedrock_animation(block));
    CHECK(is_java_model(block) && !is_java_model(geometry));

    const ModelPtr hat = must(read_bbmodel(project, {.hit_shape_names = {"b*"}}));
    CHECK(near(top_of(hat), 0.25) && hat->find_clip("float") && hat->find_hit_shape("brim").valid());

    const FolderSource folder{""};
    const ModelPtr piglet =
        must(read_bedrock_geometry(geometry, {.files = &folder, .model_name = "piglet", .texture_path = "skin.png"}));
    CHECK(near(rest_of(piglet, "body"), {0, 0.25, 0}) && piglet->textures().at(0).path == "skin.png");
    CHECK(!must(read_bedrock_geometry(geometry))->mesh().indices.empty());
    CHECK(!read_bedrock_geometry(geometry, {.strict = true}));  // It warns that there are two.
    CHECK(must(read_bedrock_animation(animation)).at(0)->name() == "animation.pig.hop");
    CHECK(near(top_of(must(read_java_model(block))), 0.5));

    CHECK(must(compile_molang("math.max(2, 3) * query.anim_time"))->evaluate({.clip_time = 2}) == 6);
    CHECK(must(compile_molang("v.a + this", {.placeholders = "variable.a = 4", .this_value = 1}))->evaluate() == 5);
    CHECK(fails(compile_molang("1 +"), Code::invalid_formula));
}

void any_format() {
    CHECK(is_doll(must(load_model("doll.pmx"))) && is_doll(must(read_model(file_bytes("doll.pmd")))));
    CHECK(must(load_clips("figure.gltf")).size() == 4 && must(read_clips(file_bytes("slide.vmd"))).size() == 1);
    CHECK(fails(load_model("absent.pmx"), Code::file_not_found));
    CHECK(fails(read_model(file_bytes("skin.png")), Code::unknown_format));
    CHECK(fails(load_model("doll.pmx", {.limits = {.max_file_bytes = 10}}), Code::limit_exceeded));

    const ModelPtr doll = must(load_model("doll.pmx"));
    CHECK(must(find_drawn_textures(*doll)) == std::vector{TextureIndex{0}} && !doll->textures()[0].bytes);
    CHECK(must(find_missing_textures(*doll, MemorySource{})) == Names{"skin.png"});
    CHECK(must(find_missing_textures(*doll, FolderSource{"."})).empty());
}

/// The host's format: the word "STICK", then the name of its one bone.
class StickReader final : public FormatReader {
public:
    [[nodiscard]] std::string_view name() const noexcept override { return "Stick"; }
    [[nodiscard]] bool matches(std::span<const std::byte> bytes) const override {
        return text_of(bytes).starts_with("STICK");
    }
    [[nodiscard]] Result<FileContents> read(std::span<const std::byte> bytes,
                                            const ReadOptions& options) const override {
        ModelBuilder parts;
        parts.add_bone({std::string{text_of(bytes).substr(5)}});
        return FileContents{must(parts.build(options.limits))};
    }

private:
    static std::string_view text_of(std::span<const std::byte> bytes) {
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }
};

void host_format() {
    const StickReader reader;
    const std::array<const FormatReader*, 1> readers{&reader};
    CHECK(must(read_model(text_bytes("STICKtwig"), {.readers = readers}))->find_bone("twig").valid());
    CHECK(is_doll(must(load_model("doll.pmx", {.readers = readers}))));
}

void images() {
    const Bytes png = file_bytes("skin.png");
    const Image image = must(image_decoder()->decode(png, {}));
    CHECK(image.width == 2 && image.height == 1 && image.rgba == green_and_blue);
    CHECK(fails(image_decoder()->decode(png, {.max_image_side = 1}), Code::limit_exceeded));
    CHECK(must(image_decoder()->decode(must(write_png(image)), {})).rgba == green_and_blue);
    must(save_png(output_path("copy.png"), image));
    CHECK(must(image_decoder()->decode(file_bytes(output_path("copy.png")), {})).rgba == green_and_blue);
}

class OnePixelDecoder final : public ImageDecoder {
public:
    [[nodiscard]] Result<Image> decode(std::span<const std::byte> /*encoded*/,
                                       const Limits& /*limits*/) const override {
        return Image{1, 1, {1, 2, 3, 255}};
    }
};

void gltf() {
    const Bytes text = file_bytes("figure.gltf");
    CHECK(is_gltf(text) && is_gltf(file_bytes("coat.glb")) && !is_gltf(file_bytes("slab.json")));
    const ModelPtr figure = must(read_gltf(text));
    CHECK(is_figure(figure) && figure->metadata().terms == "The Sinew project");

    const Bytes binary = must(write_gltf(*figure));
    CHECK(binary[0] == std::byte{'g'} && must(read_gltf(binary))->clips().size() == 4);

    MemorySource files;
    must(files.add("skin.png", text_bytes("an image of the host's own kind")));
    const OnePixelDecoder decoder;
    const GltfOptions options{GltfContainer::text, std::vector{figure->find_clip("wave")}, &files, &decoder};
    must(save_gltf(output_path("copy.json"), *figure, options));
    const ModelPtr copy = must(load_model(output_path("copy.json")));
    CHECK(file_bytes(output_path("copy.json"))[0] == std::byte{'{'} && is_figure(copy) && copy->clips().size() == 1);
    CHECK(must(image_decoder()->decode(*copy->textures().at(0).bytes, {})).rgba[2] == 3);
}

void baked() {
    const ModelPtr doll = must(load_model("doll.pmx"));
    const FolderSource folder{"."};
    const Bytes whole = must(write_baked(*doll, {.deflate = true, .files = &folder}));
    CHECK(is_baked(whole) && !is_baked(file_bytes("doll.pmx")));
    CHECK(*must(read_baked(whole))->textures().at(0).bytes == file_bytes("skin.png"));
    must(save_baked(output_path("copy.sinew"), *must(read_baked(whole)), {.textures_outside = true}));
    const ModelPtr copy = must(load_baked(output_path("copy.sinew")));
    CHECK(is_doll(copy) && !copy->textures().at(0).bytes);
}

void file_sources() {
    const FolderSource folder{"library"};
    CHECK(folder.list() == Names{"doll/model.pmx", "doll/skin.png", "doll/terms.txt"});
    CHECK(folder.contains("DOLL\\Skin.PNG") && must(folder.read("doll/terms.txt", 100)).size() == 15);
    CHECK(fails(folder.read("../skin.png", 100), Code::path_refused));

    MemorySource memory;
    CHECK(memory.add("a/b.txt", text_bytes("four")) && !memory.add("/b.txt", {}));
    CHECK(memory.list() == Names{"a/b.txt"} && memory.contains("A/B.TXT") &&
          must(memory.read("a/b.txt", 4)).size() == 4);
    CHECK(fails(memory.read("a/b.txt", 3), Code::limit_exceeded));

    const Bytes archive = file_bytes("pack.zip");
    CHECK(is_zip(archive) && !is_zip(file_bytes("skin.png")));
    CHECK(fails(ZipSource::open(archive, {.max_unpacked_bytes = 100}), Code::limit_exceeded));
    const ZipSource zip = must(ZipSource::open(archive));
    CHECK(zip.list() == Names{"doll.pmx", "old/puppet.pmd", "skin.png", "slide.vmd", "terms.txt"});
    CHECK(zip.contains("Old/Puppet.pmd") && must(zip.read("doll.pmx", 10'000)) == file_bytes("doll.pmx"));
    CHECK(zip.encoding() == NameEncoding::utf8 && zip.possible_encodings().at(0) == NameEncoding::utf8);
    CHECK(zip.with_encoding(zip.possible_encodings().back()).encoding() == zip.possible_encodings().back());
}

/// Serves the working folder at `site`, with no network.
class FolderTransport final : public Transport {
public:
    static constexpr std::string_view site = "https://files.invalid/";

    [[nodiscard]] Result<Bytes> get(const Request& request) const override {
        CHECK(request.url.starts_with(site));
        Result<Bytes> body = FolderSource{"."}.read(request.url.substr(site.size()), request.max_bytes);
        if (body && request.on_progress) {
            request.on_progress(body->size(), body->size());
        }
        return body;
    }
};

void urls() {
    CHECK(is_url("HTTPS://files.invalid") && !is_url("doll.pmx"));
    const FolderTransport transport;
    std::uint64_t received = 0;
    const UrlSource source{"https://files.invalid/library",
                           &transport,
                           {.on_progress = [&](std::uint64_t bytes, std::uint64_t /*expected*/) { received = bytes; }}};
    CHECK(must(source.url_of("a b\\c")) == "https://files.invalid/library/a%20b/c");
    CHECK(must(source.read("doll/terms.txt", 100)).size() == 15 && received == 15);
    CHECK(source.contains("anything") && !source.contains("../skin.png") && source.list().empty());
    CHECK(is_doll(must(load_model("https://files.invalid/pack.zip", {}, {.entry = "doll", .transport = &transport}))));
    CHECK(http_transport() != nullptr);
}

/// The host's own files: the doll, without its texture.
class DollAlone final : public FileSource {
public:
    [[nodiscard]] Result<Bytes> read(std::string_view path, std::uint64_t /*max_bytes*/) const override {
        return contains(path) ? Result{file_bytes("doll.pmx")} : Result<Bytes>{Diagnostic{Code::file_not_found}};
    }
    [[nodiscard]] bool contains(std::string_view path) const override { return path == "doll.pmx"; }
    [[nodiscard]] Names list() const override { return {"doll.pmx"}; }
};

void packs() {
    const Pack pack = must(Pack::open("pack.zip"));
    CHECK(pack.models() == Names{"doll.pmx", "old/puppet.pmd"} && pack.motions() == Names{"slide.vmd"});
    CHECK(pack.readmes() == Names{"terms.txt"} && pack.files().contains("skin.png"));
    CHECK(!pack.load_model() && must(pack.load_clips()).at(0)->name() == "slide");
    const ModelPtr doll = must(pack.load_model("doll"));
    CHECK(doll->metadata().terms == "Use it freely.\n" && *doll->textures().at(0).bytes == file_bytes("skin.png"));
    CHECK(doll->materials().at(0).toon.stock_ramp == 3);

    LoadProgress last;
    const PackOptions options{.host_lighting = true, .on_progress = [&](const LoadProgress& now) { last = now; }};
    const ModelPtr plain = must(must(Pack::from_zip(file_bytes("pack.zip"))).load_model("doll", {}, options));
    CHECK(plain->materials().at(0).toon.stock_ramp == 0 && last.files_done > 0 && last.bytes_done > 0);

    const Pack bare = must(Pack::from_source(std::make_shared<DollAlone>()));
    std::string missing;
    CHECK(fails(bare.load_model(), Code::missing_texture));
    const Result<ModelPtr> warned = bare.load_model(
        {}, {}, {.missing_textures = MissingTextures::warn, .on_missing_texture = [&](std::string_view path) {
                     missing = path;
                 }});
    CHECK(warned && warned.warnings().at(0).code == Code::missing_texture && missing == "skin.png");

    std::stop_source stop;
    stop.request_stop();
    CHECK(fails(load_model("library/doll", {}, {.stop_token = stop.get_token()}), Code::cancelled));
}

void characters() {
    std::function<void()> waiting;
    const Executor later = [&](std::function<void()> job) { waiting = std::move(job); };
    int done = 0;
    Character first = must(Character::request(
        "doll.pmx", later,
        {.capsule_height = 2, .on_done = [&](const Result<ModelPtr>& model) { done += model ? 1 : 2; }}));
    CHECK(first.state() == Character::State::loading && near(top_of(first.model()), 2));
    waiting();
    CHECK(first.state() == Character::State::ready && is_doll(first.model()) && !first.error() && done == 1);
    CHECK(first.progress().bytes_done > 0);

    const CharacterLibrary library{"library"};
    CHECK(must(library.load("doll"))->metadata().terms == "Use it freely.\n");
    first = must(library.request("doll", later));
    first.cancel();
    waiting();
    const Character second = std::move(first);
    CHECK(second.state() == Character::State::failed && second.error()->code == Code::cancelled);
}

}  // namespace
}  // namespace compat

int main() {
    using namespace compat;
    return run({mmd, blockbench, any_format, host_format, images, gltf, baked, file_sources, urls, packs, characters});
}
