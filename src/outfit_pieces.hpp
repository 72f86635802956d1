#pragma once

#include <sinew/core/outfit.hpp>
#include <sinew/core/source.hpp>

#include <string>
#include <unordered_set>
#include <vector>

namespace sinew::detail {

/// Appends `load(key)` for each key of the outfit that `sources` lacks, once, and the body's first.
template <class Load>
void add_missing_sources(const Outfit& outfit, std::vector<Source>& sources, const Load& load) {
    std::unordered_set<std::string> known;
    for (const Source& source : sources) {
        known.insert(source.key);
    }
    const auto add = [&](const std::string& key) {
        if (known.insert(key).second) {
            sources.push_back(load(key));
        }
    };
    add(outfit.body.source);
    for (const Part& part : outfit.parts) {
        add(part.source);
    }
}

}  // namespace sinew::detail
