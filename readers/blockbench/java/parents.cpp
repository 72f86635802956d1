#include "readers/blockbench/java/parents.hpp"

#include "readers/blockbench/java/game_models.hpp"

#include <set>

namespace sinew::detail::blockbench::java {
namespace {

bool has_shape(const ModelFile& model) noexcept { return model.is_sprite || !model.elements.empty(); }

/// A pack's own file replaces the game's.
std::optional<ModelFile> find_model(const Location& location, Assets& assets) {
    const std::string path = location.model_file();
    if (const std::optional<Bytes> bytes = assets.read(path)) {
        return assets.parse(*bytes, path, [&](json::Value root) { return read_model_file(root, assets.budget()); });
    }
    return location.is_games() ? find_game_model(location.path()) : std::nullopt;
}

void inherit(ModelFile& model, ModelFile parent) {
    if (!has_shape(model)) {
        model.elements = std::move(parent.elements);
        model.is_sprite = parent.is_sprite;
    }
    if (model.render_type.empty()) {
        model.render_type = std::move(parent.render_type);
    }
    if (model.credit.empty()) {
        model.credit = std::move(parent.credit);
    }
    model.variables.merge(parent.variables);
    model.parent = std::move(parent.parent);
}

/// One of the game's costs nothing, unless the shape was to come from it.
void report_absent(const Location& location, ModelFile& model, Report& report) {
    const std::string place = concat("parent ", quote(model.parent));
    if (!location.is_games()) {
        report.warn(
            Code::file_not_found, place,
            concat("the pack's assets have no ", quote(location.model_file()), "; nothing is inherited from it"));
    } else if (!has_shape(model)) {
        model.is_sprite = model.variables.contains("layer0");
        report.warn(Code::file_not_found, place,
                    concat("it comes with the game; copy it to ", quote("assets/" + location.model_file()),
                           model.is_sprite ? ". It is taken for item/generated" : " to give the model its shape"));
    }
}

}  // namespace

void inherit_from_parents(ModelFile& model, Assets& assets, Report& report) {
    std::set<std::string> seen;
    while (!model.parent.empty()) {
        const Location location{model.parent};
        if (!seen.insert(location.model_file()).second) {
            report.warn(Code::cycle, concat("parent ", quote(model.parent)), "it is its own ancestor; the loop is cut");
            return;
        }
        check_limit(seen.size(), assets.limits().max_depth, "parents", "max_depth");
        std::optional<ModelFile> parent = find_model(location, assets);
        if (!parent) {
            report_absent(location, model, report);
            return;
        }
        inherit(model, *std::move(parent));
    }
}

}  // namespace sinew::detail::blockbench::java
