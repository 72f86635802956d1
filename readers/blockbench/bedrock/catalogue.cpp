#include "readers/blockbench/bedrock/catalogue.hpp"

#include "readers/blockbench/bedrock/pack_layout.hpp"
#include "readers/io/byte_cursor.hpp"
#include "src/tolerating.hpp"

#include <algorithm>

namespace sinew::detail::blockbench {
namespace {

constexpr std::size_t longest_lineage = 32;
constexpr std::size_t most_names_shown = 12;

Geometry new_geometry(json::Value whole) {
    const auto [identifier, width, height] = whole["description"].pick("identifier", "texture_width", "texture_height");
    return {.name = identifier.get<std::string_view>(), .whole = whole, .uv_width = width, .uv_height = height};
}

/// Its key is "geometry.name" or "geometry.name:geometry.base".
Geometry legacy_geometry(std::string_view key, json::Value whole) {
    const std::size_t colon = key.find(concat(':', geometry_prefix));
    const auto [width, height] = whole.pick("texturewidth", "textureheight");
    return {.name = key.substr(0, colon),
            .base = colon == std::string_view::npos ? std::string_view{} : key.substr(colon + 1),
            .is_legacy = true,
            .whole = whole,
            .uv_width = width,
            .uv_height = height};
}

std::string list_names(std::span<const Geometry> geometries) {
    std::string names;
    for (const Geometry& geometry : geometries.first(std::min(geometries.size(), most_names_shown))) {
        names += concat(names.empty() ? "" : ", ", quote(geometry.name));
    }
    return geometries.size() > most_names_shown ? concat(names, " and ", geometries.size() - most_names_shown, " more")
                                                : names;
}

/// A search takes the product of the two lengths at worst, so a long name is known by its start.
bool may_define(std::string_view text, std::string_view name) {
    constexpr std::size_t longest_name = 128;
    const std::string start = concat('"', name.substr(0, longest_name));
    const auto has = [&](const std::string& words) { return text.find(words) != std::string_view::npos; };
    return name.size() > longest_name ? has(start) : has(start + '"') || has(start + ':');
}

}  // namespace

Catalogue::Catalogue(std::span<const std::byte> bytes, const ReadOptions& options, Budget& budget, Report& report)
    : options_(options), report_(report), budget_(budget) {
    add_file(bytes);
    if (geometries_.empty()) {
        documents_[0].root().fail(Code::unknown_format, "the file holds no Bedrock geometry");
    }
}

void Catalogue::add_file(std::span<const std::byte> bytes) {
    const json::Value root = documents_.emplace_back(bytes, report_, options_.limits).root();
    const auto add = [this](const Geometry& geometry) {
        budget_.claim(sizeof(Geometry));
        geometries_.push_back(geometry);
    };
    for (const auto [key, value] : (root.is_object() ? root : json::Value{}).members()) {
        if (key == "minecraft:geometry") {
            for (const json::Value whole : value.elements()) {
                add(new_geometry(whole));
            }
        } else if (key.starts_with(geometry_prefix) && value.is_object()) {
            add(legacy_geometry(key, value));
        }
    }
}

std::optional<Geometry> Catalogue::find(std::string_view name) const {
    const auto found = std::find_if(geometries_.begin(), geometries_.end(), [name](const Geometry& geometry) {
        return geometry.name == name || short_name(geometry.name) == name;
    });
    return found != geometries_.end() ? std::optional{*found} : std::nullopt;
}

Geometry Catalogue::choose() const {
    const json::Value root = documents_[0].root();
    if (options_.model_name.empty()) {
        if (geometries_.size() > 1) {
            root.warn(Code::unsupported,
                      concat("only the first geometry, ", quote(geometries_[0].name),
                             ", is read; a model name chooses one of ", list_names(std::span{geometries_}.subspan(1))));
        }
        return geometries_[0];
    }
    const std::optional<Geometry> named = find(options_.model_name);
    if (!named) {
        root.fail(Code::invalid_argument,
                  concat("no geometry is named ", quote(options_.model_name), "; there are ", list_names(geometries_)));
    }
    return *named;
}

std::optional<Geometry> Catalogue::find_in_other_files(std::string_view name) {
    for (const std::string& path : likely_geometry_files(options_, name)) {
        const Result<Bytes> bytes = options_.files->read(path, options_.limits.max_file_bytes);
        budget_.claim_file(path, bytes ? bytes->size() : 0);
        if (!succeeded(bytes) || !may_define(as_text(*bytes), name)) {
            continue;
        }
        try {
            add_file(*bytes);
        } catch (Failure& failure) {
            failure.diagnostic.place = concat(quote(path), ", ", failure.diagnostic.place);
            throw;
        }
        if (std::optional<Geometry> found = find(name)) {
            return found;
        }
    }
    return std::nullopt;
}

std::vector<Geometry> Catalogue::lineage() {
    std::vector<Geometry> lineage{choose()};
    while (!lineage.front().base.empty()) {
        const Geometry heir = lineage.front();
        const auto is_base = [&heir](const Geometry& other) { return other.name == heir.base; };
        if (lineage.size() == longest_lineage || std::any_of(lineage.begin(), lineage.end(), is_base)) {
            heir.whole.warn(Code::cycle, concat("geometries build on each other in a loop, or more than ",
                                                longest_lineage, " deep; ", quote(heir.base), " is left out"));
            break;
        }
        std::optional<Geometry> base = find(heir.base);
        base = base ? base : find_in_other_files(heir.base);
        if (!base) {
            heir.whole.warn(Code::file_not_found, concat("it builds on ", quote(heir.base),
                                                         ", which no file within reach holds; those bones are absent"));
            break;
        }
        lineage.insert(lineage.begin(), *base);
    }
    return lineage;
}

}  // namespace sinew::detail::blockbench
