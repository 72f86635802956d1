// The only file of the runtime that sees Eigen, which compiles slowly.

#include "runtime/ik/damped_step.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <utility>

namespace sinew::detail {

DampedStep::DampedStep(std::size_t rows, std::size_t columns, std::span<double> memory) noexcept {
    std::fill_n(memory.begin(), memory_for(rows, columns), 0.0);
    const auto take = [&memory](std::size_t count) {
        return std::exchange(memory, memory.subspan(count)).first(count);
    };
    error = take(rows);
    damping = take(rows);
    change = take(columns);
    jacobian_ = take(rows * columns);
    square_ = take(rows * rows);
    multipliers_ = take(rows);
}

void DampedStep::solve() noexcept {
    using Vector = Eigen::Map<Eigen::VectorXd>;
    const auto rows = static_cast<Eigen::Index>(error.size());
    const auto columns = static_cast<Eigen::Index>(change.size());
    const Eigen::Map<Eigen::MatrixXd> jacobian{jacobian_.data(), rows, columns};
    Eigen::Map<Eigen::MatrixXd> square{square_.data(), rows, rows};
    Vector multipliers{multipliers_.data(), rows};

    square.noalias() = jacobian.lazyProduct(jacobian.transpose());
    square.diagonal() += Vector{damping.data(), rows};
    multipliers = Vector{error.data(), rows};
    const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factors{square};
    factors.solveInPlace(multipliers);
    if (factors.info() != Eigen::Success || !multipliers.allFinite()) {
        multipliers.setZero();
    }
    Vector{change.data(), columns}.noalias() = jacobian.transpose().lazyProduct(multipliers);
}

}  // namespace sinew::detail
