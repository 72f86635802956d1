#include "tools/sinew/json_writer.hpp"
#include "tools/sinew/selection.hpp"
#include "tools/sinew/system.hpp"

#include <sinew/runtime/roles.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace sinew::cli {
namespace {

using detail::concat;

constexpr Option strict_option{"--strict", "", "Fail on the first warning."};
constexpr std::array options{model_option,  geometry_option, texture_option, rig_option,
                             repair_option, json_option,     strict_option};

/// Each has its key in the JSON. With spaces for underscores, that is also its label.
template <class Value>
struct Field {
    std::string_view key;
    Value value;
};

std::array<Field<std::string_view>, 6> texts_of(const Metadata& metadata) {
    return {{{"name", metadata.name},
             {"second_name", metadata.second_name},
             {"format", metadata.format},
             {"comment", metadata.comment},
             {"second_comment", metadata.second_comment},
             {"credits", metadata.credits}}};
}

std::array<Field<std::size_t>, 14> counts_of(const Model& model) {
    return {{{"vertices", model.mesh().vertices.size()},
             {"triangles", model.mesh().indices.size() / 3},
             {"bones", model.skeleton().size()},
             {"morphs", model.morphs().size()},
             {"materials", model.materials().size()},
             {"textures", model.textures().size()},
             {"clips", model.clips().size()},
             {"ik_chains", model.rig().ik_chains.size()},
             {"rigid_bodies", model.rig().bodies.size()},
             {"joints", model.rig().joints.size()},
             {"springs", model.rig().springs.size()},
             {"closures", model.rig().closures.size()},
             {"anchors", model.rig().anchors.size()},
             {"hit_shapes", model.rig().hit_shapes.size()}}};
}

/// The names of the bones or morphs that have each role, in the order of the roles.
template <class Item, class Role>
std::map<Role, std::vector<std::string_view>> names_by_role(const std::vector<Item>& items,
                                                            const std::vector<Role>& roles) {
    std::map<Role, std::vector<std::string_view>> names;
    for (std::size_t index = 0; index < items.size(); ++index) {
        names[roles[index]].emplace_back(items[index].name);
    }
    names.erase(Role::none);
    return names;
}

auto bones_by_role(const Model& model) { return names_by_role(model.skeleton().bones(), take(find_bone_roles(model))); }

auto morphs_by_role(const Model& model) { return names_by_role(model.morphs(), find_morph_roles(model)); }

void write_roles(JsonWriter& json, const Model& model) {
    json.key("bones").object([&] {
        for (const auto& [role, names] : bones_by_role(model)) {
            json.key(to_string(role)).value(names.front());
        }
    });
    json.key("morphs").object([&] {
        for (const auto& [role, names] : morphs_by_role(model)) {
            json.key(to_string(role)).array(names);
        }
    });
}

void print_json(const Model& model, const std::vector<std::string>& missing, const std::vector<Diagnostic>& warnings) {
    JsonWriter json;
    json.object([&] {
        for (const auto& [key, text] : texts_of(model.metadata())) {
            json.key(key).value(text);
        }
        json.key("terms").value(model.metadata().terms);
        json.key("counts").object([&] {
            for (const auto& [key, count] : counts_of(model)) {
                json.key(key).value(count);
            }
        });
        json.key("roles").object([&] { write_roles(json, model); });
        json.key("clips").array(model.clips(), [&](const ClipPtr& clip) {
            json.object([&] {
                json.key("name").value(clip->name());
                json.key("duration").value(clip->duration());
            });
        });
        json.key("missing_textures").array(missing);
        json.key("warnings").array(warnings);
    });
}

/// Calls `visit` with each line, without its end.
template <class Visit>
void for_each_line(std::string_view text, const Visit& visit) {
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        visit(line);
    }
}

/// Prints nothing for an empty text, and indents each further line.
void print_field(std::string label, std::string_view text) {
    constexpr std::size_t label_width = 17;
    std::replace(label.begin(), label.end(), '_', ' ');
    for_each_line(text, [&](std::string_view line) {
        print(concat(padded(std::exchange(label, {}), label_width), printable(line), '\n'));
    });
}

/// Prints them last and as they are, except that they can't take control of a terminal.
void print_terms(std::string_view terms) {
    print(terms.empty() ? "" : "\nterms\n");
    if (!is_terminal(stdout)) {
        print(terms);
        return;
    }
    for_each_line(terms, [](std::string_view line) { print(concat(printable(line), '\n')); });
}

void print_text(const Model& model, const std::vector<std::string>& missing) {
    for (const auto& [key, text] : texts_of(model.metadata())) {
        print_field(std::string{key}, text);
    }
    print("\n");
    for (const auto& [key, count] : counts_of(model)) {
        print_field(std::string{key}, concat(count));
    }
    print_field("roles",
                concat(bones_by_role(model).size(), " of bones, ", morphs_by_role(model).size(), " of morphs"));
    print(model.clips().empty() && missing.empty() ? "" : "\n");
    for (std::size_t index = 0; index < model.clips().size(); ++index) {
        const Clip& clip = *model.clips()[index];
        const double seconds = std::round(static_cast<double>(clip.duration()) * 100.0) / 100.0;
        print_field(concat("clip ", index), concat(printable(clip.name()), " (", seconds, " s)"));
    }
    for (const std::string& path : missing) {
        print_field("missing texture", printable(path));
    }
    print_terms(model.metadata().terms);
}

void run(const Arguments& arguments) {
    std::vector<std::string> missing;
    OpenOptions opening = open_options(arguments);
    opening.strict = arguments.has(strict_option);
    opening.with_textures = true;  // Only asking a server for a texture tells whether it has it.
    opening.on_missing_texture = [&](std::string_view path) { missing.emplace_back(path); };
    const Result<ModelPtr> loaded = open_model(arguments.only_operand("MODEL"), opening);
    const ModelPtr model = take(loaded);
    if (arguments.has(json_option)) {
        print_json(*model, missing, loaded.warnings());
    } else {
        print_text(*model, missing);
    }
}

}  // namespace

const Command info_command{
    .name = "info",
    .summary = "Show what a model holds, and what is wrong with it.",
    .usage = "MODEL [--model NAME] [--geometry NAME] [--texture FILE] [--rig FILE] [--repair] [--json] [--strict]",
    .options = options,
    .examples =
        "  sinew info hero.pmx\n"
        "  sinew info heroes.zip --model knight\n"
        "  sinew info hero.bbmodel --rig hero.rig.json\n"
        "  sinew info hero.glb --json --strict\n",
    .run = run,
};

}  // namespace sinew::cli
