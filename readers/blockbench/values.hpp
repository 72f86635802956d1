#pragma once

#include "readers/blockbench/molang_compiler.hpp"
#include "readers/io/budget.hpp"
#include "readers/json/json.hpp"

#include <sinew/core/keyframes.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace sinew::detail::blockbench {

/// A number as people type it: with spaces around it, a decimal comma or a closing `f`.
[[nodiscard]] std::optional<float> parse_typed_number(std::string_view text);

/// As `Value::get`, but the number may also be in a string.
[[nodiscard]] float read_number(json::Value value, float fallback = 0.0F);

/// A cube's corner or size: in doubles, but within what a float can hold.
[[nodiscard]] glm::dvec3 read_corner(json::Value corner);

/// Reads the components of keys, which are numbers or Molang. Equal texts share one formula.
class KeyValueReader {
public:
    /// `options.this_value` is also the value of a component that is absent.
    KeyValueReader(const MolangOptions& options, Budget& budget)
        : compiler_(options, budget), absent_(static_cast<float>(options.this_value)) {}

    /// A broken expression gives 0 and a warning.
    [[nodiscard]] KeyValue read(json::Value value);

private:
    KeyValue compile(json::Value value, std::string_view text);

    MolangCompiler compiler_;
    float absent_;
    std::unordered_map<std::string_view, KeyValue> compiled_;  // The texts are the document's.
};

}  // namespace sinew::detail::blockbench
