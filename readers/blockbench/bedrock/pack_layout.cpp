#include "readers/blockbench/bedrock/pack_layout.hpp"

#include "readers/io/files.hpp"
#include "src/text.hpp"

#include <algorithm>
#include <optional>

namespace sinew::detail::blockbench {
namespace {

/// The place of a file such as "models/entity/pig.geo.json".
struct PlaceInPack {
    std::string root{};   ///< The way to the pack's root: "../../".
    std::string below{};  ///< The file's folder within that of all models: "entity/".
};

std::string with_slashes(std::string_view path) {
    std::string plain{path};
    std::replace(plain.begin(), plain.end(), '\\', '/');
    return plain;
}

/// Bedrock keeps geometry in "models", and GeckoLib in "geo" or in "geckolib/models".
std::optional<PlaceInPack> place_in_pack(std::string_view file_name) {
    std::string path = concat('/', ascii_lower(with_slashes(file_name)));
    path.erase(path.rfind('/') + 1);
    for (const std::string_view folder : {"/geckolib/models/", "/geo/", "/models/"}) {
        if (const std::size_t start = path.rfind(folder); start != std::string::npos) {
            PlaceInPack place{.below = path.substr(start + folder.size())};
            for (const char letter : std::string_view{path}.substr(start + 1)) {
                place.root += letter == '/' ? "../" : "";
            }
            return place;
        }
    }
    return std::nullopt;
}

void add_once(std::string item, std::vector<std::string>& list) {
    if (std::find(list.begin(), list.end(), item) == list.end()) {
        list.push_back(std::move(item));
    }
}

/// Without ".geo", ".v1.8" and the like.
std::string first_word(std::string_view name) { return std::string{name.substr(0, name.find('.'))}; }

std::vector<std::string> likely_textures(std::string_view file_name, std::string_view identifier) {
    std::vector<std::string> names{first_word(file_stem(with_slashes(file_name)))};
    add_once(first_word(short_name(identifier)), names);
    std::erase(names, "");

    std::vector<std::string> folders{"", "textures/"};
    if (const std::optional<PlaceInPack> place = place_in_pack(file_name)) {
        for (const std::string& kind : std::initializer_list<std::string>{place->below, "entity/", "block/", "item/"}) {
            add_once(concat(place->root, "textures/", kind), folders);
        }
        for (const std::string& name : names) {
            add_once(concat(place->root, "textures/entity/", name, '/'), folders);
        }
    }

    std::vector<std::string> paths;
    for (const std::string& name : names) {
        for (const std::string& folder : folders) {
            paths.push_back(concat(folder, name, ".png"));
        }
    }
    return paths;
}

}  // namespace

std::string find_texture(const ReadOptions& options, std::string_view identifier) {
    if (!options.texture_path.empty() || options.files == nullptr) {
        return options.texture_path;
    }
    for (std::string& path : likely_textures(options.file_name, identifier)) {
        if (is_utf8(path) && options.files->contains(path)) {
            return std::move(path);
        }
    }
    return {};
}

std::vector<std::string> likely_geometry_files(const ReadOptions& options, std::string_view identifier) {
    if (options.files == nullptr) {
        return {};
    }
    std::vector<std::string> paths{first_word(short_name(identifier)) + ".geo.json"};
    for (std::string& path : options.files->list()) {
        if (ascii_lower(path).ends_with(".json")) {
            paths.push_back(std::move(path));
        }
    }
    if (const std::optional<PlaceInPack> place = place_in_pack(options.file_name)) {
        paths.push_back(place->root + "models/mobs.json");  // The game's oldest geometries share this file.
    }
    return paths;
}

}  // namespace sinew::detail::blockbench
