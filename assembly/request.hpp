#pragma once

#include "src/report.hpp"

#include <sinew/assembly/assembler.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sinew::detail {

/// The body or one part, with its source found and the names that hide its regions gathered.
struct RequestedPiece {
    const Source* source = nullptr;
    const Part* part = nullptr;  ///< Null for the body.
    std::span<const std::string> sections{};
    std::span<const Region> regions{};
    /// Names of its regions, sections or materials, whoever hides them: sorted, and each once.
    std::vector<std::string_view> hidden{};

    [[nodiscard]] const Model& model() const noexcept { return *source->model; }
    /// Empty for the body.
    [[nodiscard]] std::string_view name() const noexcept;
    /// For a diagnostic: `body "witch"` or `part "hat"`.
    [[nodiscard]] std::string place() const;
};

/// An outfit whose keys and hidden names are known to exist. It points into the outfit and the sources. With
/// `Part::hides` and `Part::slot` left aside, it is all that decides the result.
struct Request {
    std::vector<RequestedPiece> pieces{};  ///< The body, then the parts.
    AssemblySettings settings{};
};

/// Reads no more of a model than the names of its sections and materials.
[[nodiscard]] Request make_request(const Outfit& outfit, std::span<const Source> sources, Report& report);

[[nodiscard]] AssemblyPtr assemble(const Request& request, const Limits& limits, Report& report);

}  // namespace sinew::detail
