#pragma once

#include "readers/blockbench/molang_compiler.hpp"
#include "readers/json/json.hpp"

#include <sinew/core/keyframes.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace sinew::detail::blockbench {

/// Counts what one load expands its file into, against `Limits::max_unpacked_bytes`.
class Allowance {
public:
    explicit Allowance(const Limits& limits) noexcept : limit_(limits.max_unpacked_bytes) {}

    void spend(std::uint64_t bytes) { check_limit(spent_ += bytes, limit_, "unpacked bytes", "max_unpacked_bytes"); }

private:
    std::uint64_t limit_;
    std::uint64_t spent_ = 0;
};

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
    KeyValueReader(const MolangOptions& options, Allowance& allowance)
        : compiler_(options), absent_(static_cast<float>(options.this_value)), allowance_(allowance) {}

    /// A broken expression gives 0 and a warning.
    [[nodiscard]] KeyValue read(json::Value value);

private:
    KeyValue compile(json::Value value, std::string_view text);

    MolangCompiler compiler_;
    float absent_;
    Allowance& allowance_;
    std::unordered_map<std::string_view, KeyValue> compiled_;  // The texts are the document's.
};

}  // namespace sinew::detail::blockbench
