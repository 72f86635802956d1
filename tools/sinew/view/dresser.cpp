#include "tools/sinew/view/dresser.hpp"

#include "src/outfit_pieces.hpp"
#include "tools/sinew/allowance.hpp"
#include "tools/sinew/outfits.hpp"

#include <sinew/readers/outfit_sources.hpp>

#include <algorithm>

namespace sinew::cli::view {
namespace {

Outfit altered(Outfit outfit, const Alterations& alterations) {
    for (const Alterations::Added& added : alterations.added) {
        Part& part = add_part(outfit, added.address);
        if (!added.bone.empty()) {
            part.mount = Mount{.bone = added.bone};
        }
    }
    for (const auto& [region, is_hidden] : alterations.hidden) {
        std::erase(outfit.hidden, region);
        if (is_hidden) {
            outfit.hidden.push_back(region);
        }
    }
    return outfit;
}

Outfit without(Outfit outfit, const std::set<std::string>& parts) {
    for (const std::string& name : parts) {
        std::erase_if(outfit.parts, [&](const Part& part) { return part.name == name; });
        std::erase_if(outfit.hidden, [&](const std::string& region) { return region.starts_with(name + '/'); });
    }
    return outfit;
}

}  // namespace

Dresser::Dresser(std::string_view address, OpenOptions options)
    : address_(address),
      options_(std::move(options)),
      is_outfit_file_(is_outfit_file(address)),
      cache_({.limits = allowed().limits}) {
    files_.watch(address_);
    for (const std::string_view rig : options_.rigs) {
        files_.watch(std::string{rig});
    }
}

Result<ModelPtr> Dresser::dress(Alterations alterations) {
    return detail::guarded(detail::Report{address_}, [&](detail::Report& report) {
        if (!definition_) {
            read_definition();
        }
        Outfit outfit = altered(definition_.value_or(Outfit{}), alterations);
        const Outfit worn = without(outfit, alterations.taken_off);
        const std::vector<Source> sources = sources_of(worn, report);
        const bool is_plain = !is_outfit_file_ && worn.parts.empty() && worn.hidden.empty();
        const ModelPtr joined = is_plain ? sources.front().model : report.take(cache_.get(worn, sources))->model;
        ModelPtr model = finish_model(joined, options_, report);
        list_regions(worn);
        alterations_ = std::move(alterations);
        outfit_ = std::move(outfit);
        return model;
    });
}

std::optional<Result<ModelPtr>> Dresser::reload() {
    const std::vector<std::string> changed = files_.take_changed();
    std::optional<Diagnostic> error;
    for (const std::string& path : changed) {
        const Status status = detail::guarded(detail::Report{path}, [&](detail::Report&) {
            if (is_outfit_file_ && path == address_) {
                read_definition();
            } else if (loaded_.contains(path)) {
                load(path);
            }
            return Done{};
        });
        error = status ? error : status.error();
    }
    if (changed.empty()) {
        return std::nullopt;
    }
    return error ? Result<ModelPtr>{*error} : dress(alterations_);
}

void Dresser::read_definition() {
    Outfit outfit;
    outfit.body.source = address_;
    definition_ = is_outfit_file_ ? detail::Report{}.take(load_located_outfit(address_, allowed())) : outfit;
}

void Dresser::load(const std::string& key) {
    files_.watch(key);
    const bool is_body = definition_ && key == definition_->body.source;
    const Result<ModelPtr> model = open_source(key, is_body ? options_ : OpenOptions{.with_textures = true});
    if (!model) {
        throw detail::Failure{model.error()};
    }
    cache_.invalidate(key);
    Loaded& loaded = loaded_[key];
    loaded.source = {key, *model, ++revision_};
    loaded.warnings = model.warnings();
}

std::vector<Source> Dresser::sources_of(const Outfit& outfit, detail::Report& report) {
    std::vector<Source> sources;
    detail::add_missing_sources(outfit, sources, [&](const std::string& key) {
        if (!loaded_.contains(key)) {
            load(key);
        }
        Result<Source> source{loaded_[key].source};
        source.warnings() = loaded_[key].warnings;
        return report.take(std::move(source));
    });
    return sources;
}

void Dresser::list_regions(const Outfit& outfit) {
    std::set<std::string> names{outfit.hidden.begin(), outfit.hidden.end()};
    const auto add = [&](const auto& piece, const std::string& prefix) {
        for (const Region& region : piece.regions) {
            names.insert(prefix + region.name);
        }
        for (const Section& section : loaded_[piece.source].source.model->mesh().sections) {
            if (!section.name.empty() &&
                (piece.sections.empty() || std::ranges::count(piece.sections, section.name) > 0)) {
                names.insert(prefix + section.name);
            }
        }
    };
    add(outfit.body, "");
    for (const Part& part : outfit.parts) {
        add(part, part.name + '/');
    }
    regions_.assign(names.begin(), names.end());
}

}  // namespace sinew::cli::view
