// Levenberg-Marquardt, with damping that grows with the error (Sugihara, 2011), so that a goal out of reach is
// approached smoothly. Closures come first: goals move the links only in ways that keep them closed.

#include "runtime/ik/damped_step.hpp"
#include "runtime/ik/link_angles.hpp"

#include <numeric>

namespace sinew::detail {
namespace {

using Group = LeastSquaresGroup;
using Scratch = LeastSquaresScratch;

constexpr std::size_t link_copies = 4;
constexpr std::uint32_t closing_iterations = 12;
/// In one step, whose angles may meet their limits one after another. Any that is left is clamped.
constexpr int most_solves = 16;

class Solver {
public:
    Solver(const Group& group, Pose& work, Scratch& scratch) noexcept
        : group_(group), work_(work), transforms_(work), scratch_(scratch), links_(copy(0)) {}

    void run(std::span<const std::optional<glm::vec3>> goals) noexcept {
        load();
        if (!set_targets(goals)) {
            return;
        }
        if (follows_from_rest_) {
            follow_from_rest();
        }
        minimise(Aim::closures);
        closed_gap_ = std::max(error(Aim::closures), group_.tolerance) * 1.01;
        minimise(Aim::goals);
        store();
    }

private:
    enum class Aim : std::uint8_t { closures, goals };
    enum Copy : std::uint8_t { before_closing = 1, before_pulling, before_nudge };

    [[nodiscard]] std::span<LinkState> copy(std::size_t index) const noexcept {
        return std::span{scratch_.links}.subspan(index * group_.links.size(), group_.links.size());
    }
    void keep(Copy index) noexcept { std::copy(links_.begin(), links_.end(), copy(index).begin()); }
    void go_back(Copy index) noexcept {
        std::copy_n(copy(index).begin(), links_.size(), links_.begin());
        place_nodes();
    }

    void load() noexcept {
        for (std::size_t index = 0; index < group_.nodes.size(); ++index) {
            const Group::Node& node = group_.nodes[index];
            Scratch::NodeState& state = scratch_.nodes[index];
            state.local = state.animated = transforms_.transform(node.slot);
            if (node.link != Group::none) {
                links_[node.link] = state_for(group_.links[node.link], state.local.rotation);
            }
        }
        place_nodes();
    }

    void store() noexcept {
        for (std::size_t index = 0; index < links_.size(); ++index) {
            if (const glm::quat rotation{links_[index].rotation}; is_finite(rotation)) {
                transforms_.set_rotation(group_.links[index].slot, rotation);
            }
        }
    }

    void place_nodes() noexcept {
        for (std::size_t index = 0; index < group_.nodes.size(); ++index) {
            const Group::Node& node = group_.nodes[index];
            const Transform& local = scratch_.nodes[index].local;
            glm::dmat4 matrix =
                glm::mat4_cast(node.link != Group::none ? links_[node.link].rotation : glm::dquat{local.rotation});
            for (int axis = 0; axis < 3; ++axis) {
                matrix[axis] *= double{local.scale[axis]};
            }
            matrix[3] = glm::dvec4{local.translation, 1.0};
            scratch_.nodes[index].matrix = parent_matrix(node) * matrix;
        }
    }

    [[nodiscard]] glm::dmat4 parent_matrix(const Group::Node& node) const noexcept {
        return node.parent != Group::none ? scratch_.nodes[node.parent].matrix : glm::dmat4{1.0};
    }
    [[nodiscard]] glm::dvec3 place_of(const Group::Point& point) const noexcept {
        return point.node != Group::none ? scratch_.nodes[point.node].matrix * glm::dvec4{point.place, 1.0}
                                         : glm::dvec3{0.0};
    }
    [[nodiscard]] glm::dvec3 value_of(const Group::Task& task) const noexcept {
        return place_of(task.point) - place_of(task.other);
    }

    /// A weight below 1 asks for only that share of the way. Returns whether any task is on.
    bool set_targets(std::span<const std::optional<glm::vec3>> goals) noexcept {
        bool is_any_on = false;
        for (std::size_t index = 0; index < group_.tasks.size(); ++index) {
            const Group::Task& task = group_.tasks[index];
            const bool has_goal = task.chain.valid() && goals[task.chain];
            const float weight = has_goal ? work_.ik(task.chain) : work_.value(Property::closure, task.closure);
            Scratch::TaskState& state = scratch_.tasks[index];
            state.weight = weight > 0.0F ? std::min(weight, 1.0F) : 0.0F;
            state.target =
                glm::mix(value_of(task), has_goal ? glm::dvec3{*goals[task.chain]} : glm::dvec3{0.0}, state.weight);
            is_any_on = is_any_on || state.weight > 0.0;
            follows_from_rest_ = follows_from_rest_ || (task.is_closed_at_rest && state.weight > 0.0);
        }
        return is_any_on;
    }

    [[nodiscard]] bool serves(Aim aim, std::size_t task) const noexcept {
        return scratch_.tasks[task].weight > 0.0 && group_.tasks[task].closure.valid() == (aim == Aim::closures);
    }

    [[nodiscard]] double error(Aim aim) const noexcept {
        double sum = 0.0;
        for (std::size_t task = 0; task < group_.tasks.size(); ++task) {
            const glm::dvec3 miss = scratch_.tasks[task].target - value_of(group_.tasks[task]);
            sum += serves(aim, task) ? scratch_.tasks[task].weight * glm::dot(miss, miss) : 0.0;
        }
        return std::sqrt(sum);
    }

    /// Adds how the point moves with each link above it to three rows of the Jacobian.
    void add_point(const Group::Point& point, double sign, std::size_t row, DampedStep& step) const noexcept {
        const glm::dvec3 place = place_of(point);
        for (std::size_t index = point.node; index != Group::none; index = group_.nodes[index].parent) {
            const Group::Node& node = group_.nodes[index];
            if (node.link == Group::none) {
                continue;
            }
            const glm::dmat3 parent{parent_matrix(node)};
            const glm::dvec3 lever = glm::inverse(parent) * (place - glm::dvec3{scratch_.nodes[index].matrix[3]});
            std::size_t column = 3 * node.link;
            for (const glm::dvec3& axis : axes_of(group_.links[node.link], links_[node.link])) {
                const glm::dvec3 motion = sign * (parent * glm::cross(axis, lever));
                const std::span<double> rows = step.column(column++).subspan(row, 3);
                rows[0] += motion.x;
                rows[1] += motion.y;
                rows[2] += motion.z;
            }
        }
    }

    /// Scales a link's columns so that a long lever is damped more than a short one, and returns the factor.
    static double even_out(std::size_t link, DampedStep& step) noexcept {
        double lever = 1e-4;
        for (std::size_t column = 3 * link; column < 3 * link + 3; ++column) {
            const std::span<const double> rows = step.column(column);
            lever = std::max(lever, std::sqrt(std::inner_product(rows.begin(), rows.end(), rows.begin(), 0.0)));
        }
        const double factor = 1.0 / std::sqrt(lever);
        for (std::size_t column = 3 * link; column < 3 * link + 3; ++column) {
            for (double& number : step.column(column)) {
                number *= factor;
            }
        }
        return factor;
    }

    /// Takes away the columns of the angles that press against a limit. Returns whether there were any.
    bool drop_stopped_angles(DampedStep& step) const noexcept {
        bool has_dropped = false;
        for (std::size_t column = 0; column < step.change.size(); ++column) {
            if (is_stopped(group_.links[column / 3], links_[column / 3], static_cast<int>(column % 3),
                           step.change[column])) {
                std::fill(step.column(column).begin(), step.column(column).end(), 0.0);
                has_dropped = true;
            }
        }
        return has_dropped;
    }

    /// `momentum` is the share of the last step for the goals that is added.
    void take_step(Aim aim, double damping, double momentum) noexcept {
        constexpr double least_damping = 1e-9;
        const std::span<double> factors = std::span{scratch_.numbers}.first(links_.size());
        DampedStep step{3 * group_.tasks.size(), 3 * links_.size(), std::span{scratch_.numbers}.subspan(links_.size())};
        std::fill(step.damping.begin(), step.damping.end(), least_damping);
        for (std::size_t index = 0; index < group_.tasks.size(); ++index) {
            const Group::Task& task = group_.tasks[index];
            if (serves(aim, index) || serves(Aim::closures, index)) {
                add_point(task.point, 1.0, 3 * index, step);
                add_point(task.other, -1.0, 3 * index, step);
            }
            const glm::dvec3 miss = scratch_.tasks[index].target - value_of(task);
            for (int axis = 0; axis < 3 && serves(aim, index); ++axis) {
                step.error[3 * index + static_cast<std::size_t>(axis)] = miss[axis];
                step.damping[3 * index + static_cast<std::size_t>(axis)] += damping / scratch_.tasks[index].weight;
            }
        }
        for (std::size_t link = 0; link < links_.size(); ++link) {
            factors[link] = even_out(link, step);
        }
        int solves = 0;
        do {
            step.solve();
        } while (++solves < most_solves && drop_stopped_angles(step));
        ++scratch_.steps_taken;
        for (std::size_t link = 0; link < links_.size(); ++link) {
            const glm::dvec3 change{step.change[3 * link], step.change[3 * link + 1], step.change[3 * link + 2]};
            const glm::dvec3 whole = change * factors[link] + links_[link].last_change * momentum;
            turn_by(group_.links[link], whole, links_[link]);
            links_[link].last_change = aim == Aim::goals ? whole : links_[link].last_change;
        }
        place_nodes();
    }

    /// After a move for the goals, closes the closures again. Returns whether they are as closed as before.
    bool stays_closed(Aim aim) noexcept {
        if (aim == Aim::goals) {
            descend(Aim::closures, closing_iterations);
        }
        return aim == Aim::closures || error(Aim::closures) <= closed_gap_;
    }

    /// Steps on while that lessens the error, and damps harder wherever it doesn't. Towards a goal out of reach the
    /// error falls slowly, and momentum is what straightens a long chain in time.
    void descend(Aim aim, std::uint32_t iterations) noexcept {
        const Copy saved = aim == Aim::goals ? before_pulling : before_closing;
        const double usual = std::max(1.0, static_cast<double>(group_.longest_chain) / 2.0);
        const double hopeless = std::max(1e4, 64.0 * usual);
        double caution = usual;
        double momentum = 0.0;
        double present = error(aim);
        for (; iterations > 0 && present > group_.tolerance && caution < hopeless; --iterations) {
            keep(saved);
            take_step(aim, caution * present, momentum);
            if (stays_closed(aim) && error(aim) < present) {
                const bool is_slow = error(aim) > 0.9 * present;
                momentum = aim == Aim::goals && is_slow ? 0.6 : 0.0;
                present = error(aim);
                caution = std::max(caution / 2.0, usual);
            } else {
                go_back(saved);
                caution *= std::exchange(momentum, 0.0) > 0.0 ? 1.0 : 4.0;
            }
        }
    }

    /// A straight limb whose goal lies along it has no slope to go down, so what falls short is tried again a little
    /// bent.
    void minimise(Aim aim) noexcept {
        constexpr double nudge = 0.1;
        descend(aim, group_.iterations);
        const double stuck = error(aim);
        if (stuck <= group_.tolerance) {
            return;
        }
        keep(before_nudge);
        for (std::size_t link = 0; link < links_.size(); ++link) {
            const auto away = [&](int number) {
                return is_stopped(group_.links[link], links_[link], number, nudge) ? -nudge : nudge;
            };
            turn_by(group_.links[link], {away(0), away(1), away(2)}, links_[link]);
        }
        place_nodes();
        const bool is_closed = stays_closed(aim);
        descend(aim, group_.iterations);
        if (!is_closed || !(error(aim) < 0.9 * stuck)) {
            go_back(before_nudge);
        }
    }

    /// Leads the bones from their rest to the pose in small turns, closing as it goes. A linkage can be put together
    /// in two ways, and this keeps to the one that it rests in, with no memory of the frame before.
    void follow_from_rest() noexcept {
        constexpr float largest_half_turn = 0.125F;
        float half_turn = 0.0F;
        for (const Group::Node& node : group_.nodes) {
            half_turn = std::max(half_turn, std::acos(std::min(1.0F, std::abs(transforms_.turn(node.slot).w))));
        }
        const int steps = static_cast<int>(half_turn / largest_half_turn) + 1;
        for (int done = 0; done <= steps; ++done) {
            for (std::size_t index = 0; index < group_.nodes.size(); ++index) {
                move_node(index, static_cast<float>(done) / static_cast<float>(steps), done == 0);
            }
            place_nodes();
            descend(Aim::closures, closing_iterations);
        }
    }

    void move_node(std::size_t index, float share, bool is_first) noexcept {
        const Group::Node& node = group_.nodes[index];
        Scratch::NodeState& state = scratch_.nodes[index];
        const glm::quat before = state.local.rotation;
        state.local.rotation = turn_towards(transforms_.rest_rotation(node.slot), state.animated.rotation, share);
        state.local.translation = glm::mix(transforms_.rest_translation(node.slot), state.animated.translation, share);
        if (node.link != Group::none) {
            const glm::quat solved =
                is_first ? no_rotation : glm::quat{links_[node.link].rotation} * glm::conjugate(before);
            links_[node.link] = state_for(group_.links[node.link], solved * state.local.rotation);
        }
    }

    const Group& group_;
    Pose& work_;
    LocalTransforms transforms_;
    Scratch& scratch_;
    std::span<LinkState> links_;
    bool follows_from_rest_ = false;
    double closed_gap_ = 0.0;
};

template <class T>
void grow_to(std::size_t size, std::pmr::vector<T>& list) {
    list.resize(std::max(list.size(), size));
}

}  // namespace

LeastSquaresScratch::LeastSquaresScratch(std::span<const Group> groups, std::pmr::memory_resource* memory)
    : nodes(memory), links(memory), tasks(memory), numbers(memory) {
    for (const Group& group : groups) {
        grow_to(group.nodes.size(), nodes);
        grow_to(link_copies * group.links.size(), links);
        grow_to(group.tasks.size(), tasks);
        grow_to(group.links.size() + DampedStep::memory_for(3 * group.tasks.size(), 3 * group.links.size()), numbers);
    }
}

void solve_least_squares(const Group& group, std::span<const std::optional<glm::vec3>> goals, Pose& work,
                         Scratch& scratch) noexcept {
    Solver{group, work, scratch}.run(goals);
}

}  // namespace sinew::detail
