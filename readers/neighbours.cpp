#include "readers/neighbours.hpp"

#include "readers/io/byte_cursor.hpp"
#include "readers/io/text_decoding.hpp"
#include "readers/json/recognition.hpp"
#include "readers/pack_files.hpp"
#include "src/text.hpp"

#include <algorithm>
#include <array>

namespace sinew::detail {
namespace {

using namespace std::string_view_literals;

/// A file, as far as it takes to tell its kind.
class Evidence {
public:
    Evidence(std::span<const std::byte> bytes, std::string_view name) : bytes_(bytes), extension_(extension_of(name)) {
        constexpr std::size_t head_size = 4096;
        const std::string head = decode_unknown_text(bytes.first(std::min(bytes.size(), head_size)));
        head_ = ascii_lower(head.substr(std::min(head.find_first_not_of(" \t\r\n"), head.size())));
    }

    /// Whether exactly these bytes stand at `offset`.
    [[nodiscard]] bool has_magic(std::string_view magic, std::size_t offset = 0) const noexcept {
        return bytes_.size() >= offset && as_text(bytes_).substr(offset).starts_with(magic);
    }
    [[nodiscard]] bool is_all_zeros() const noexcept {
        return !bytes_.empty() && as_text(bytes_).find_first_not_of('\0') == std::string_view::npos;
    }

    // These read the start of the file as text, in any encoding and letter case.
    [[nodiscard]] bool opens_with(std::string_view words) const noexcept { return head_.starts_with(words); }
    [[nodiscard]] bool has_line(std::string_view start) const {
        return opens_with(start) || head_.find(concat('\n', start)) != std::string::npos;
    }
    [[nodiscard]] bool has_tag(std::string_view tag) const {
        return opens_with("<") && head_.find(concat('<', tag)) != std::string::npos;
    }

    /// At the top level of JSON.
    [[nodiscard]] bool has_key(std::string_view key, json::Shape shape = json::Shape::object) const noexcept {
        return json::has_any(bytes_, {{key, shape}});
    }

    /// One of Sinew's own JSON definitions.
    [[nodiscard]] bool is_definition(std::string_view kind) const {
        return has_key("kind", json::Shape::string) && as_text(bytes_).find(quote(kind)) != std::string_view::npos;
    }

    [[nodiscard]] bool has_extension(std::string_view extension) const noexcept { return extension_ == extension; }

private:
    std::span<const std::byte> bytes_;
    std::string extension_;
    std::string head_;
};

struct Neighbour {
    std::string_view kind;
    std::string_view advice;
    bool (*matches)(const Evidence& file);
};

constexpr std::string_view convert = "convert it to glTF 2.0 (.glb), for example with Blender";
constexpr std::string_view convert_to_pmx = "import it into PMX Editor and save it as PMX";
constexpr std::string_view unpack = "unpack it and open the folder, as Sinew opens only zips";
constexpr std::string_view open_its_model = "open the model that names it";
constexpr std::string_view open_bedrock_files = "open the geometry in models/ and the motions in animations/";
constexpr std::string_view open_java_model = "open the model that it names, in models/";

// A failed download keeps the name of what it should have been, so those come first.
constexpr auto neighbours = std::to_array<Neighbour>({
    {"a Git LFS pointer, not the file itself", "run `git lfs pull`, or download the raw file",
     [](const Evidence& file) { return file.opens_with("version https://git-lfs"); }},
    {"an HTML web page, such as an error or a sign-in page", "download the file itself again, by its raw link",
     [](const Evidence& file) {
         return file.has_tag("!doctype html") || file.has_tag("html") || file.has_tag("head>") || file.has_tag("body ") ||
                file.has_tag("body>");
     }},
    {"a server's error message", "check the address, and download the file again",
     [](const Evidence& file) {
         return file.opens_with("404") || file.opens_with("not found") || file.has_tag("error>");
     }},
    {"nothing but zeros, as after a download that broke off", "download or copy the file again",
     [](const Evidence& file) { return file.is_all_zeros(); }},
    {"the metadata that macOS keeps beside a file", "open the file whose name lacks the \"._\"",
     [](const Evidence& file) { return file.has_magic("\0\5\x16\7"sv); }},

    {"an FBX file", convert,
     [](const Evidence& file) {
         return file.has_magic("Kaydara FBX Binary") || file.opens_with("; fbx") || file.has_line("fbxheaderextension:");
     }},
    {"a Collada file", convert, [](const Evidence& file) { return file.has_tag("collada"); }},
    {"a BVH motion", "convert it to glTF 2.0 (.glb) or VRMA, for example with Blender",
     [](const Evidence& file) { return file.opens_with("hierarchy"); }},
    {"a USD scene", convert, [](const Evidence& file) { return file.has_magic("PXR-USDC") || file.opens_with("#usda"); }},
    {"a PLY mesh", convert, [](const Evidence& file) { return file.opens_with("ply") && file.has_line("format "); }},
    {"a glTF 1.0 file", "export it again as glTF 2.0", [](const Evidence& file) { return file.has_key("accessors"); }},
    {"a Live2D model, which is flat", "Sinew reads 3D models only",
     [](const Evidence& file) { return file.has_magic("MOC3") || file.has_key("FileReferences"); }},
    {"a Unity asset bundle", "export the model from its Unity project as VRM or glTF 2.0",
     [](const Evidence& file) { return file.has_magic("UnityFS"); }},

    {"a MikuMikuDance project (PMM), which only names its models",
     "open the PMX or PMD file, and export the motion from MikuMikuDance as VMD",
     [](const Evidence& file) { return file.has_magic("Polygon Movie maker"); }},
    {"a MikuMikuMoving motion (MVD)", "export it from MikuMikuMoving as VMD",
     [](const Evidence& file) { return file.has_magic("Motion Vector Data file"); }},
    {"a DirectX .x file, such as an MMD accessory", convert_to_pmx,
     [](const Evidence& file) { return file.has_magic("xof ") || file.opens_with("xof "); }},
    {"a Metasequoia document", convert_to_pmx, [](const Evidence& file) { return file.opens_with("metasequoia doc"); }},

    {"a Sinew state machine", "read it with `load_state_machine`",
     [](const Evidence& file) { return file.is_definition("state_machine"); }},
    {"a Sinew rig file", "open the model that it is for, and add it with `load_rig` or `--rig`",
     [](const Evidence& file) { return file.is_definition("rig"); }},

    {"a Bedrock animation controller, which only chooses among animations", "open the .animation.json that holds them",
     [](const Evidence& file) { return file.has_key("animation_controllers"); }},
    {"a Bedrock render controller", open_bedrock_files,
     [](const Evidence& file) { return file.has_key("render_controllers"); }},
    {"a Bedrock entity file, which only names its parts", open_bedrock_files,
     [](const Evidence& file) {
         return file.has_key("minecraft:client_entity") || file.has_key("minecraft:entity") ||
                file.has_key("minecraft:attachable");
     }},
    {"a Java blockstate, which only chooses among models", open_java_model,
     [](const Evidence& file) { return file.has_key("variants") || file.has_key("multipart", json::Shape::array); }},
    {"an OptiFine entity model", "open it in Blockbench and save it as a project (.bbmodel)",
     [](const Evidence& file) { return file.has_key("textureSize", json::Shape::array); }},

    {"an image", open_its_model,
     [](const Evidence& file) {
         return file.has_magic("\x89PNG") || file.has_magic("\xFF\xD8\xFF") || file.has_magic("GIF8") ||
                file.has_magic("DDS ") || file.has_magic("8BPS") || file.has_magic("WEBP", 8) ||
                file.has_magic("\xABKTX") || (file.has_magic("BM") && file.has_magic("\0\0\0\0"sv, 6));
     }},
    {"a RAR archive", unpack, [](const Evidence& file) { return file.has_magic("Rar!\x1A\7"); }},
    {"a 7z archive", unpack, [](const Evidence& file) { return file.has_magic("7z\xBC\xAF\x27\x1C"); }},
    {"an LZH archive", unpack, [](const Evidence& file) { return file.has_magic("-lh", 2) && file.has_magic("-", 6); }},
    {"a zip archive", "unpack it, or open it by itself as a pack",
     [](const Evidence& file) { return file.has_magic("PK\3\4"); }},

    // These may have no sign in their first bytes, or only that of their compression.
    {"a Blender project", "export it from Blender as glTF 2.0 (.glb)",
     [](const Evidence& file) { return file.has_magic("BLENDER") || file.has_extension(".blend"); }},
    {"a Unity package", "import it into Unity, and export the model as VRM or glTF 2.0",
     [](const Evidence& file) { return file.has_magic("archtemp.tar", 10) || file.has_extension(".unitypackage"); }},
    {"a VRoid Studio project", "export it from VRoid Studio as VRM",
     [](const Evidence& file) { return file.has_extension(".vroid"); }},
    {"a Wavefront OBJ file", convert,
     [](const Evidence& file) {
         return file.has_line("mtllib ") || (file.has_line("v ") && file.has_line("f ")) || file.has_extension(".obj");
     }},
    {"an STL mesh", convert, [](const Evidence& file) { return file.opens_with("solid ") || file.has_extension(".stl"); }},
    {"a TGA image", open_its_model, [](const Evidence& file) { return file.has_extension(".tga"); }},
    {"a tar archive", unpack, [](const Evidence& file) { return file.has_magic("ustar", 257); }},
    {"compressed with gzip, xz or Zstandard", "unpack it first",
     [](const Evidence& file) {
         return file.has_magic("\x1F\x8B") || file.has_magic("\3757zXZ") || file.has_magic("\x28\xB5\x2F\xFD");
     }},
});

}  // namespace

std::optional<std::string> describe_neighbour(std::span<const std::byte> bytes, std::string_view name) {
    const Evidence file{bytes, name};
    for (const Neighbour& neighbour : neighbours) {
        if (neighbour.matches(file)) {
            return concat(neighbour.kind, "; ", neighbour.advice);
        }
    }
    return std::nullopt;
}

}  // namespace sinew::detail
