#pragma once

#include <cstddef>
#include <span>

namespace sinew::detail {

/// The linear system of one step of damped least squares, laid out in the caller's memory.
class DampedStep {
public:
    [[nodiscard]] static constexpr std::size_t memory_for(std::size_t rows, std::size_t columns) noexcept {
        return rows * columns + rows * rows + 3 * rows + columns;
    }

    /// All of it starts as zeros.
    DampedStep(std::size_t rows, std::size_t columns, std::span<double> memory) noexcept;

    /// One column of the Jacobian J.
    [[nodiscard]] std::span<double> column(std::size_t index) const noexcept {
        return jacobian_.subspan(index * error.size(), error.size());
    }

    /// Sets `change` to Jᵀ (J Jᵀ + diag(damping))⁻¹ error. Allocates nothing.
    void solve() noexcept;

    std::span<double> error;
    std::span<double> damping;  ///< Positive. A row with almost none is met exactly.
    std::span<double> change;

private:
    std::span<double> jacobian_;
    std::span<double> square_;
    std::span<double> multipliers_;
};

}  // namespace sinew::detail
