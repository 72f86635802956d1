#pragma once

#include "runtime/ik/link.hpp"

#include <memory_resource>
#include <vector>

namespace sinew::detail {

/// Chains and closures that share links, and so are solved together.
struct LeastSquaresGroup {
    static constexpr std::size_t none = SIZE_MAX;

    /// A bone on the way from a root to one of the points.
    struct Node {
        Slot slot = 0;
        std::size_t parent = none;
        std::size_t link = none;
    };

    /// A point in a node's frame.
    struct Point {
        std::size_t node = none;
        glm::vec3 place{0.0F};
    };

    /// A point that must reach a chain's goal, or meet a closure's other point.
    struct Task {
        IkChainIndex chain{};
        ClosureIndex closure{};
        Point point{};
        Point other{};
        bool is_closed_at_rest = false;
    };

    std::vector<Node> nodes;  ///< Parents first.
    std::vector<Link> links;
    std::vector<Task> tasks;
    Turn turn;
    std::uint32_t iterations = 0;   ///< The most that a member asks for.
    double tolerance = 1e30;        ///< The least.
    std::size_t longest_chain = 0;  ///< In links.
};

[[nodiscard]] std::vector<LeastSquaresGroup> group_least_squares(const Model& model, FixedAxes fixed_axes);

/// One character's working memory for any of its groups.
struct LeastSquaresScratch {
    /// What the solver changes of a link.
    struct LinkState {
        glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
        glm::dvec3 angles{0.0};  ///< If it has limits or a fixed axis.
        glm::dvec3 last_change{0.0};
    };
    struct NodeState {
        Transform animated{};
        Transform local{};  ///< A link's rotation is in its `LinkState`.
        glm::dmat4 matrix{1.0};
    };
    struct TaskState {
        double weight = 0.0;
        glm::dvec3 target{0.0};  ///< For the point, or for the way to it from the other point.
    };

    LeastSquaresScratch(std::span<const LeastSquaresGroup> groups, std::pmr::memory_resource* memory);

    std::pmr::vector<NodeState> nodes;
    std::pmr::vector<LinkState> links;  ///< The present ones, then room for three copies.
    std::pmr::vector<TaskState> tasks;
    std::pmr::vector<double> numbers;
    std::uint64_t steps_taken = 0;
};

/// Turns the group's links. `goals` has the model-space goal of each chain of the model that is on.
void solve_least_squares(const LeastSquaresGroup& group, std::span<const std::optional<glm::vec3>> goals, Pose& work,
                         LeastSquaresScratch& scratch) noexcept;

}  // namespace sinew::detail
