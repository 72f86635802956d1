#pragma once

#include <sinew/core/api.hpp>

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace sinew {

class Formula;

namespace detail {
class FormulaMachine;
}

/// Stands for the name of a variable or a query, so that a frame compares no strings.
enum class FormulaKey : std::uint64_t {};

/// The name's 64-bit FNV-1a hash. It can label a `case`.
[[nodiscard]] constexpr FormulaKey formula_key(std::string_view name) noexcept {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const char letter : name) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3U;
    }
    return FormulaKey{hash};
}

/// The number that stands for a string in a formula. It is good only for testing equality.
[[nodiscard]] constexpr double formula_string(std::string_view text) noexcept {
    constexpr std::uint64_t exact_in_a_double = (std::uint64_t{1} << 53U) - 1;
    return static_cast<double>(static_cast<std::uint64_t>(formula_key(text)) & exact_in_a_double);
}

/// What a formula asks of the host. The views last for the call.
struct FormulaQuery {
    FormulaKey key{};  ///< Of `name`.
    std::string_view name{};
    std::span<const double> arguments{};
};

/// Answers the queries of formulas. Instances that share one may call it at the same time.
class SINEW_API FormulaHost {
public:
    virtual ~FormulaHost() = default;

    /// Nothing, or a number that is not finite, leaves the query to the variable of its name.
    [[nodiscard]] virtual std::optional<double> answer(const FormulaQuery& query) noexcept = 0;
};

/// One character's variables and random numbers, shared by all of its clips. Evaluating a formula writes it.
class SINEW_API FormulaState {
public:
    /// No variables, and seed 0. `memory` must outlive it; null is the default resource.
    explicit FormulaState(std::pmr::memory_resource* memory = nullptr);

    /// Makes room for the variables that the formula writes. Evaluating never allocates, so what a
    /// formula writes without this call is forgotten when it ends.
    void prepare(const Formula& formula);

    /// Nothing if the variable has no value yet.
    [[nodiscard]] std::optional<double> get(FormulaKey key) const noexcept;
    [[nodiscard]] std::optional<double> get(std::string_view name) const noexcept { return get(formula_key(name)); }

    /// Allocates only for a variable that is new. Ignores a value that is not finite.
    void set(FormulaKey key, double value);
    void set(std::string_view name, double value) { set(formula_key(name), value); }

    /// Takes every variable's value away, and keeps the room.
    void clear() noexcept;

    /// The same seed gives the same numbers on every platform.
    void seed(std::uint64_t seed) noexcept { random_ = seed; }
    /// The seed that continues the random numbers from here.
    [[nodiscard]] std::uint64_t next_seed() const noexcept { return random_; }

    /// The variables that have a value, in order of their keys.
    [[nodiscard]] std::vector<std::pair<FormulaKey, double>> values() const;

private:
    friend class detail::FormulaMachine;

    std::pmr::unordered_map<FormulaKey, std::optional<double>> variables_;
    std::uint64_t random_ = 0;
};

/// All that a formula can read beside its constants. Every field may be left as it is.
struct FormulaContext {
    double clip_time = 0.0;         ///< Seconds into the clip; it wraps when the clip loops.
    double life_time = 0.0;         ///< Seconds since the character was made.
    double delta_time = 0.0;        ///< Seconds since the frame before.
    FormulaState* state = nullptr;  ///< Null: variables last one evaluation, and the times seed `random`.
    FormulaHost* host = nullptr;    ///< Null: variables answer the queries.
};

}  // namespace sinew
