// The weights follow the runtime's solvers. They only need to be right within a small factor: their job is to
// keep products, which a small file can make huge, from growing without bound.

#include "src/rig_work.hpp"

#include "src/joined_links.hpp"
#include "src/report.hpp"
#include "src/text.hpp"

#include <algorithm>
#include <cmath>

namespace sinew::detail {
namespace {

/// The longest time that one update simulates, after any settling.
constexpr double longest_frame_seconds = 0.25;

template <class List>
double count(const List& list) noexcept {
    return static_cast<double>(list.size());
}

/// A rule of the rig, for an error's place.
struct Item {
    std::string_view kind{};
    std::size_t index = SIZE_MAX;  ///< Or none, for a whole kind.
    std::string_view name{};
};

class Estimate {
public:
    Estimate(const Skeleton& skeleton, const Rig& rig, std::span<const Morph> morphs, std::size_t material_count)
        : skeleton_(skeleton), rig_(rig), depths_(skeleton.size()), passes_(rig.foot_placement ? 2.0 : 1.0) {
        for (const BoneIndex bone : skeleton.depth_order()) {
            depths_[bone] = depth(skeleton[bone].parent) + 1.0;
        }
        add_morphs(morphs, material_count);
        add_followers();
        add_chains();
        for (const std::vector<LeastSquaresMember>& members : join_by_links(rig)) {
            add_least_squares(members);
        }
        add_springs();
        add_bodies(morphs);
    }

    [[nodiscard]] const RigWork& work() const noexcept { return work_; }

    [[nodiscard]] std::string dearest_place() const {
        return dearest_.index == SIZE_MAX ? std::string{dearest_.kind}
                                          : item_place(dearest_.kind, dearest_.index, dearest_.name);
    }

private:
    /// The bones that are visited to find one's place in model space.
    [[nodiscard]] double depth(BoneIndex bone) const noexcept { return bone.valid() ? depths_[bone] : 0.0; }

    void add(double amount, const Item& item) noexcept {
        work_.update += amount;
        if (amount > dearest_amount_) {
            dearest_amount_ = amount;
            dearest_ = item;
        }
    }

    void add_to_frame(double amount, const Item& item) noexcept {
        work_.frame += amount * passes_;
        add(amount * passes_, item);
    }

    void add_morphs(std::span<const Morph> morphs, std::size_t material_count) noexcept {
        double amount = 0.0;
        for (const Morph& morph : morphs) {
            amount += count(morph.bones) + (count(morph.group) + count(morph.overrides)) / 8.0;
            for (const MaterialOffset& offset : morph.materials) {
                amount += offset.material.valid() ? 1.0 : static_cast<double>(material_count);
            }
        }
        add_to_frame(amount, {"morphs"});
    }

    /// A rule that another one reads may run twice.
    void add_followers() noexcept {
        double amount = 0.0;
        for (const Inheritance& rule : rig_.inheritances) {
            amount += 2.0 * (rule.space == InheritSpace::model ? depth(rule.source) : 1.0);
        }
        add_to_frame(std::exchange(amount, 0.0), {"inheritances"});
        for (const Constraint& rule : rig_.constraints) {
            amount += 2.0 * (rule.kind == Constraint::Kind::aim ? depth(rule.bone) + depth(rule.source) : 1.0);
        }
        add_to_frame(std::exchange(amount, 0.0), {"constraints"});
        for (const Pin& pin : rig_.pins) {
            amount += 2.0 * depth(pin.bone) + depth(pin.source);
        }
        add_to_frame(std::exchange(amount, 0.0), {"pins"});
        if (rig_.foot_placement) {
            for (const FootPlacement::Leg& leg : rig_.foot_placement->legs) {
                const IkChain& chain = rig_.ik_chains[leg.chain];
                amount +=
                    4.0 * (depth(chain.effector) + depth(chain.goal) + depth(leg.foot)) + count(rig_.ik_chains) / 8.0;
            }
            add_to_frame(amount, {"foot placement"});
        }
    }

    [[nodiscard]] double iteration_of(const IkChain& chain) const noexcept {
        if (chain.solver == IkSolver::aim) {
            return count(chain.links) * (depth(chain.effector) + 8.0);
        }
        // Cyclic descent carries the goal from each link to the next, in the order in which they are listed.
        double amount = 0.0;
        double last = depth(chain.effector);
        for (const IkLink& link : chain.links) {
            amount += 3.0 + 2.0 * std::abs(depth(link.bone) - std::exchange(last, depth(link.bone)));
        }
        return chain.solver == IkSolver::ccd ? amount : 0.0;
    }

    void add_chains() noexcept {
        for (std::size_t index = 0; index < rig_.ik_chains.size(); ++index) {
            const IkChain& chain = rig_.ik_chains[index];
            const double walks = 4.0 * depth(chain.effector) + depth(chain.goal) + depth(chain.pole);
            add_to_frame(walks + chain.iterations * iteration_of(chain), {"IK chain", index, chain.name});
        }
    }

    void add_least_squares(std::span<const LeastSquaresMember> members) {
        double walks = 0.0;
        double iterations = 0.0;
        bool has_limits = false;
        std::vector<std::uint32_t> links;
        for (const LeastSquaresMember& member : members) {
            walks += depth(member.end.bone) + depth(member.other_end.bone);
            iterations = std::max<double>(iterations, member.iterations);
            for (const IkLink& link : member.links) {
                links.push_back(link.bone.value());
                has_limits = has_limits || link.limits;
            }
        }
        std::ranges::sort(links);
        links.erase(std::unique(links.begin(), links.end()), links.end());

        // Each step squares the Jacobian and factors that, and does so again where links meet their limits.
        const double rows = 3.0 * count(members);
        const double system = rows * rows * (3.0 * count(links) + rows / 3.0) / 32.0;
        const double step = 4.0 * (walks + count(links)) + (has_limits ? 4.0 : 1.0) * system;
        work_.least_squares_step = std::max(work_.least_squares_step, step);

        // Chains come first. Each step for their goals is followed by up to a dozen that close the closures again.
        const IkChainIndex chain = members.front().chain;
        const ClosureIndex closure = members.back().closure;
        const double for_closures = closure.valid() ? (chain.valid() ? 26.0 * iterations : 0.0) + 180.0 : 0.0;
        add(passes_ * step * (2.0 * iterations + for_closures + 4.0),
            chain.valid() ? Item{"IK chain", chain, rig_.ik_chains[chain].name}
                          : Item{"closure", closure, rig_.closures[closure].name});
    }

    [[nodiscard]] double most_steps(double steps_per_second) const noexcept {
        return steps_per_second * (longest_frame_seconds + rig_.physics.settle_seconds) + 2.0;
    }

    /// Each joint is followed up to the nearest ancestor that swings.
    [[nodiscard]] double walks_between_joints() const {
        std::vector<bool> swings(skeleton_.size());
        for (const Spring& spring : rig_.springs) {
            for (const SpringJoint& joint : spring.joints) {
                swings[joint.bone] = true;
            }
        }
        double amount = 0.0;
        std::vector<BoneIndex> above(skeleton_.size());
        for (const BoneIndex bone : skeleton_.depth_order()) {
            const BoneIndex parent = skeleton_[bone].parent;
            above[bone] = !parent.valid() || swings[parent] ? parent : above[parent];
            amount += swings[bone] && above[bone].valid() ? depth(bone) - depth(above[bone]) : 0.0;
        }
        return amount;
    }

    void add_springs() {
        if (rig_.springs.empty()) {
            return;
        }
        work_.spring_step = 2.0 * (count(rig_.springs) + count(rig_.colliders));
        for (const Spring& spring : rig_.springs) {
            work_.spring_step += count(spring.joints) * (8.0 + count(spring.colliders));
        }
        add(work_.spring_step * most_steps(rig_.physics.spring_steps_per_second), {"springs"});
        add_to_frame(walks_between_joints(), {"springs"});
    }

    void add_bodies(std::span<const Morph> morphs) noexcept {
        constexpr double steps_like_a_reset = 128.0;
        if (std::ranges::none_of(rig_.bodies, &RigidBody::is_simulated)) {
            return;
        }
        // Bodies may all come to one place, where each pair has to be looked at.
        const double bodies = count(rig_.bodies);
        work_.body_step =
            2.0 * (bodies + count(rig_.joints)) * (rig_.physics.iterations + 10.0) + bodies * bodies / 64.0;
        for (const Morph& morph : morphs) {
            work_.body_step += count(morph.impulses);
        }
        add(work_.body_step * std::max(most_steps(rig_.physics.steps_per_second), steps_like_a_reset),
            {"rigid bodies"});
    }

    const Skeleton& skeleton_;
    const Rig& rig_;
    std::vector<double> depths_;
    double passes_;  ///< Placing feet solves the rig twice.
    RigWork work_;
    Item dearest_;
    double dearest_amount_ = 0.0;
};

}  // namespace

RigWork measure_rig_work(const Model& model) {
    return Estimate{model.skeleton(), model.rig(), model.morphs(), model.materials().size()}.work();
}

void check_rig_work(const ModelBuilder& parts, const Skeleton& skeleton, const Limits& limits) {
    const Estimate estimate{skeleton, parts.rig, parts.morphs, parts.materials.size()};
    check_product(estimate.work().update, limits.max_rig_work, "units of work in one update of the rig", "max_rig_work",
                  estimate.dearest_place());
}

void check_product(double amount, std::uint64_t limit, std::string_view what, std::string_view field,
                   std::string_view place) {
    constexpr double largest = 1e19;
    check_limit(static_cast<std::uint64_t>(std::min(amount, largest)), limit, what, field, place);
}

}  // namespace sinew::detail
