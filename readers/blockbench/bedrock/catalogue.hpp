#pragma once

#include "readers/blockbench/values.hpp"

#include <sinew/core/read_options.hpp>

#include <deque>
#include <string_view>
#include <vector>

namespace sinew::detail::blockbench {

/// One geometry of a file, in either of the two layouts.
struct Geometry {
    std::string_view name{};
    std::string_view base{};  ///< The legacy geometry that it builds on, if any.
    bool is_legacy = false;
    json::Value whole{};
    json::Value uv_width{};
    json::Value uv_height{};
};

/// The geometries of a file, and those of its neighbours that they build on.
class Catalogue {
public:
    /// Fails if the file holds no geometry.
    Catalogue(std::span<const std::byte> bytes, const ReadOptions& options, Budget& budget, Report& report);

    /// The geometry that the options choose, after all those that it builds on.
    [[nodiscard]] std::vector<Geometry> lineage();

private:
    void add_file(std::span<const std::byte> bytes);
    [[nodiscard]] Geometry choose() const;
    [[nodiscard]] std::optional<Geometry> find(std::string_view name) const;
    [[nodiscard]] std::optional<Geometry> find_in_other_files(std::string_view name);

    const ReadOptions& options_;
    Report& report_;
    Budget& budget_;
    std::deque<json::Document> documents_;
    std::vector<Geometry> geometries_;
};

}  // namespace sinew::detail::blockbench
