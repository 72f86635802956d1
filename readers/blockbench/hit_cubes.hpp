#pragma once

#include "readers/blockbench/values.hpp"

#include <sinew/core/read_options.hpp>
#include <sinew/core/skeleton.hpp>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace sinew::detail::blockbench {

/// Picks the cubes that `ReadOptions::hit_shape_names` asks for.
class HitCubes {
public:
    /// `groups` has parents before their children, and must last as long as this.
    HitCubes(const ReadOptions& options, std::span<const Bone> groups, Budget& budget);

    /// Whether a name asks for all the cubes of this group.
    [[nodiscard]] bool takes_all_of(BoneIndex group) const noexcept;

    /// The name for a cube's hit shape, if it gets one: its own if that was asked for, or else its group's.
    /// A cube of a format that names none has no `name`.
    [[nodiscard]] std::optional<std::string> pick(std::optional<std::string_view> name, BoneIndex group);

    /// Warns of each name that has picked nothing.
    void finish(Report& report) const;

private:
    struct Wish {
        std::string_view pattern{};
        std::vector<bool> groups{};  ///< Whether it names each, or one above it.
        bool is_met = false;

        [[nodiscard]] bool covers(BoneIndex group) const noexcept { return group.valid() && groups[group]; }
    };

    std::span<const Bone> groups_;
    std::vector<Wish> wishes_;
    Budget& budget_;
};

}  // namespace sinew::detail::blockbench
