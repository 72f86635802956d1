#pragma once

#include "readers/blockbench/values.hpp"

#include <sinew/core/read_options.hpp>

namespace sinew::detail::blockbench::java {

/// The name of a model or a texture, such as "minecraft:block/stone".
class Location {
public:
    explicit Location(std::string_view text);

    /// Whether the game may have it, if the pack doesn't.
    [[nodiscard]] bool is_games() const noexcept { return space_ == game_space; }

    /// "block/stone"
    [[nodiscard]] const std::string& path() const noexcept { return path_; }

    /// Their paths from the `assets` folder.
    [[nodiscard]] std::string model_file() const { return file("models", ".json"); }
    [[nodiscard]] std::string texture_file() const { return file("textures", ".png"); }

private:
    static constexpr std::string_view game_space = "minecraft";

    [[nodiscard]] std::string file(std::string_view folder, std::string_view extension) const;

    std::string space_{game_space};
    std::string path_;
};

/// Whether a path from the `assets` folder never climbs out of it.
[[nodiscard]] bool stays_inside(std::string_view path);

/// The `assets` folder of a resource pack, for the length of one load.
class Assets {
public:
    Assets(const ReadOptions& options, Budget& budget, Report& report) noexcept
        : options_(options), budget_(budget), report_(report) {}

    /// Nothing for a file that is absent, unreadable, or outside the folder.
    [[nodiscard]] std::optional<Bytes> read(std::string_view path);

    /// What `work` makes of the root of a JSON file. Errors and warnings name that file.
    template <class Work>
    [[nodiscard]] auto parse(std::span<const std::byte> bytes, std::string_view file, const Work& work) {
        return report_.take(guarded(Report{file, options_.strict}, [&](Report& inner) {
            const json::Document document{bytes, inner, options_.limits};
            return work(document.root());
        }));
    }

    [[nodiscard]] const Limits& limits() const noexcept { return options_.limits; }
    [[nodiscard]] Budget& budget() const noexcept { return budget_; }

private:
    const ReadOptions& options_;
    Budget& budget_;
    Report& report_;
};

}  // namespace sinew::detail::blockbench::java
