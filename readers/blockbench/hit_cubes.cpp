#include "readers/blockbench/hit_cubes.hpp"

#include <sinew/core/rig.hpp>

#include <algorithm>

namespace sinew::detail::blockbench {
namespace {

/// A `*` in the pattern stands for any text.
bool matches(std::string_view pattern, std::string_view name) noexcept {
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) {
        return pattern == name;
    }
    if (!name.starts_with(pattern.substr(0, star))) {
        return false;
    }
    for (; star != std::string_view::npos; star = pattern.find('*')) {
        const std::size_t found = name.find(pattern.substr(0, star));
        if (found == std::string_view::npos) {
            return false;
        }
        name.remove_prefix(found + star);
        pattern.remove_prefix(star + 1);
    }
    return name.ends_with(pattern);
}

}  // namespace

HitCubes::HitCubes(const ReadOptions& options, std::span<const Bone> groups, Budget& budget)
    : groups_(groups), budget_(budget) {
    for (const std::string& pattern : options.hit_shape_names) {
        Wish& wish = wishes_.emplace_back(Wish{pattern});
        for (const Bone& group : groups) {
            wish.groups.push_back(wish.covers(group.parent) || matches(pattern, group.name));
        }
    }
}

bool HitCubes::takes_all_of(BoneIndex group) const noexcept {
    return std::ranges::any_of(wishes_, [&](const Wish& wish) { return wish.covers(group); });
}

std::optional<std::string> HitCubes::pick(std::optional<std::string_view> name, BoneIndex group) {
    bool is_named = false;
    for (Wish& wish : wishes_) {
        const bool names_it = name && matches(wish.pattern, *name);
        is_named = is_named || names_it;
        wish.is_met = wish.is_met || names_it || wish.covers(group);
    }
    if (!is_named && !takes_all_of(group)) {
        return std::nullopt;
    }
    const std::string_view chosen = is_named ? *name : groups_[group].name;
    budget_.claim(sizeof(HitShape) + chosen.size());
    return std::string{chosen};
}

void HitCubes::finish(Report& report) const {
    for (const Wish& wish : wishes_) {
        if (!wish.is_met) {
            report.warn(Code::unknown_name, "hit_shape_names",
                        concat("no cube, and no group with cubes, is named ", quote(wish.pattern)));
        }
    }
}

}  // namespace sinew::detail::blockbench
