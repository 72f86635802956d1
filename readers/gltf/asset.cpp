#include "readers/gltf/asset.hpp"

#include "readers/gltf/draco_primitives.hpp"
#include "readers/gltf/meshopt.hpp"
#include "readers/gltf/metadata_members.hpp"
#include "readers/gltf/textures.hpp"

#include <algorithm>

namespace sinew::detail::gltf {
namespace {

constexpr std::array<std::string_view, 5> read_extensions{"KHR_materials_emissive_strength",
                                                          "KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit",
                                                          "KHR_mesh_quantization", "KHR_texture_transform"};

constexpr std::array<std::string_view, 8> vrm_extensions{"VRM",
                                                         "VRMC_materials_hdr_emissiveMultiplier",
                                                         "VRMC_materials_mtoon",
                                                         "VRMC_node_constraint",
                                                         "VRMC_springBone",
                                                         "VRMC_springBone_extended_collider",
                                                         "VRMC_vrm",
                                                         "VRMC_vrm_animation"};

/// Exporters mark it as required, but a character is whole without its lights.
constexpr std::string_view lights_extension = "KHR_lights_punctual";

bool is_read(std::string_view extension) {
    const auto is_in = [&](std::span<const std::string_view> names) {
        return std::ranges::count(names, extension) > 0;
    };
    return is_in(read_extensions) || is_in(image_extensions) || is_in(meshopt_extensions) || is_in(vrm_extensions) ||
           (extension == draco_extension && has_draco());
}

void check_version(json::Value asset) {
    const auto [version, least_version] = asset.pick("version", "minVersion");
    const std::string number = version.is_number() ? number_text(version.as<double>()) : version.as<std::string>();
    if (number != "2" && !number.starts_with("2.")) {
        version.fail(Code::unsupported, concat("this is glTF ", quote(number), "; export it again as glTF 2.0"));
    }
    if (const auto least = least_version.get<std::string_view>("2.0"); least != "2.0") {
        least_version.fail(Code::unsupported, concat("the file needs glTF ", quote(least), ", and Sinew reads 2.0"));
    }
}

void read_own_extras(json::Value members, Metadata& metadata) {
    for (const auto& [key, text] : metadata_members) {
        metadata.*text = members[key].get<std::string>();
    }
    for (const json::Value record : members["records"].elements()) {
        Record& added = metadata.records.emplace_back();
        added.key = record["key"].get<std::string>();
        added.value = record["value"].get<std::string>();
    }
}

}  // namespace

void check_support(json::Value root) {
    const auto [asset, required, used, cameras] = root.pick("asset", "extensionsRequired", "extensionsUsed", "cameras");
    if (!asset) {
        root.fail(Code::unknown_format, "the JSON has no \"asset\", so it is not glTF");
    }
    check_version(asset);
    for (const json::Value extension : required.elements()) {
        if (const auto name = extension.as<std::string_view>(); !is_read(name) && name != lights_extension) {
            if (name == draco_extension) {
                refuse_draco(extension);
            }
            extension.fail(Code::unsupported, concat("the file requires the extension ", quote(name),
                                                     ", which Sinew doesn't read; export it again without"));
        }
    }
    for (const json::Value extension : used.elements()) {
        if (const auto name = extension.as<std::string_view>(); !is_read(name)) {
            extension.warn(Code::unsupported, concat("the extension ", quote(name), " is not read"));
        }
    }
    if (cameras.size() > 0) {
        cameras.warn(Code::unsupported, "cameras are not read; their nodes are plain bones");
    }
}

Metadata read_metadata(json::Value root, bool is_glb) {
    const auto [copyright, generator, extras] = root["asset"].pick("copyright", "generator", "extras");
    Metadata metadata{.format = is_glb ? "GLB 2.0" : "glTF 2.0", .terms = copyright.get<std::string>()};
    if (generator) {
        metadata.records.push_back({"generator", generator.get<std::string>()});
    }
    if (extras.is_object()) {  // Extras may be anything.
        read_own_extras(extras["sinew"], metadata);
    }
    return metadata;
}

}  // namespace sinew::detail::gltf
