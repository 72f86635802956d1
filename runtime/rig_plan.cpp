#include "runtime/rig_plan.hpp"

#include "src/binds.hpp"

#include <algorithm>
#include <tuple>

namespace sinew::detail {
namespace {

using Step = RigPlan::Step;

struct TimedStep {
    Turn turn;
    BoneIndex bone;
    Step step;
};

std::vector<TimedStep> steps_by_turn(const Rig& rig, std::span<const LeastSquaresGroup> groups) {
    std::vector<TimedStep> steps;
    steps.reserve(rig.inheritances.size());
    for (std::uint32_t index = 0; index < rig.inheritances.size(); ++index) {
        steps.push_back({rig.inheritances[index].turn, rig.inheritances[index].bone, {Step::Kind::inherit, index}});
    }
    for (std::uint32_t index = 0; index < rig.constraints.size(); ++index) {
        steps.push_back({rig.constraints[index].turn, rig.constraints[index].bone, {Step::Kind::constrain, index}});
    }
    for (std::uint32_t index = 0; index < rig.ik_chains.size(); ++index) {
        if (const IkChain& chain = rig.ik_chains[index]; chain.solver != IkSolver::least_squares) {
            steps.push_back({chain.turn, chain.goal, {Step::Kind::solve_ik, index}});
        }
    }
    for (std::uint32_t index = 0; index < groups.size(); ++index) {
        steps.push_back({groups[index].turn, {}, {Step::Kind::solve_group, index}});
    }
    for (std::uint32_t index = 0; index < rig.pins.size(); ++index) {
        steps.push_back({rig.pins[index].turn, {}, {Step::Kind::pin, index}});
    }
    const auto key = [](const TimedStep& timed) {
        return std::tuple{timed.turn.after_physics, timed.turn.layer, timed.bone.value()};
    };
    std::stable_sort(steps.begin(), steps.end(),
                     [&](const TimedStep& a, const TimedStep& b) { return key(a) < key(b); });
    return steps;
}

/// Brings forward the inheritances and constraints that another one reads before their own turn has come.
/// They run again at that turn, to see the IK solved in between.
class SourceResolver {
public:
    SourceResolver(const Rig& rig, const Skeleton& skeleton) : rig_(rig), skeleton_(skeleton), bones_(skeleton.size()) {
        for (std::uint32_t index = 0; index < rig.inheritances.size(); ++index) {
            bones_[rig.inheritances[index].bone].inheritance = Step{Step::Kind::inherit, index};
        }
        for (std::uint32_t index = 0; index < rig.constraints.size(); ++index) {
            bones_[rig.constraints[index].bone].constraint = Step{Step::Kind::constrain, index};
        }
    }

    /// Appends the rule, after all that it reads and that has not run yet.
    void append(Step rule, std::vector<Step>& steps) {
        start(rule);
        while (!tasks_.empty()) {
            const Task task = tasks_.back();
            tasks_.pop_back();
            if (task.need == Need::own_step) {
                steps.push_back(task.step);
            } else if (task.bone.valid()) {
                prepare(task);
            }
        }
    }

private:
    enum class Need : std::uint8_t { own_step, local_transform, model_position, model_transform };
    struct Task {
        Need need = Need::own_step;
        BoneIndex bone{};
        Step step{};
    };
    struct BoneState {
        std::optional<Step> inheritance;  ///< Until it has started, as is the next.
        std::optional<Step> constraint;
        bool has_ancestors = false;
    };

    void prepare(const Task& task) {
        BoneState& bone = bones_[task.bone];
        if (task.need != Need::local_transform && !std::exchange(bone.has_ancestors, true)) {
            tasks_.push_back({Need::model_transform, skeleton_[task.bone].parent});
        }
        if (bone.inheritance) {
            start(*bone.inheritance);
        }
        if (bone.constraint && task.need != Need::model_position) {
            start(*bone.constraint);
        }
    }

    void start(Step step) {
        tasks_.push_back({.step = step});
        if (step.kind == Step::Kind::inherit) {
            const Inheritance& rule = rig_.inheritances[step.index];
            bones_[rule.bone].inheritance.reset();
            const bool is_local = rule.space == InheritSpace::local;
            tasks_.push_back({is_local ? Need::local_transform : Need::model_transform, rule.source});
            return;
        }
        const Constraint& rule = rig_.constraints[step.index];
        bones_[rule.bone].constraint.reset();
        if (rule.kind == Constraint::Kind::aim) {
            tasks_.push_back({Need::model_position, rule.bone});
            tasks_.push_back({Need::model_position, rule.source});
        } else {
            tasks_.push_back({Need::local_transform, rule.source});
        }
    }

    const Rig& rig_;
    const Skeleton& skeleton_;
    std::vector<BoneState> bones_;
    std::vector<Task> tasks_;
};

void place_pins_and_anchors(const Model& model, RigPlan& plan) {
    if (model.rig().pins.empty() && model.rig().anchors.empty()) {
        return;
    }
    const std::span<const glm::mat4> rest = model.skeleton().rest_matrices();
    const Binds binds{model};
    for (const Pin& pin : model.rig().pins) {
        const bool are_bound = !binds.entries(pin.bone).empty() && !binds.entries(pin.source).empty();
        const glm::vec3 bound = are_bound
                                    ? glm::vec3{binds.first(pin.source) *
                                                glm::vec4{into_frame(binds.first(pin.bone), glm::vec3{0.0F}), 1.0F}}
                                    : into_frame(rest[pin.source], rest[pin.bone][3]);
        plan.pin_points.push_back(pin.point.value_or(bound));
    }
    for (const Anchor& anchor : model.rig().anchors) {
        glm::mat4& offset = plan.anchor_offsets.emplace_back(to_matrix(anchor.offset));
        if (anchor.space == Anchor::Space::mesh && anchor.bone.valid()) {
            offset = binds.first(anchor.bone) * offset;
            offset = is_finite(offset) ? offset : glm::mat4{1.0F};
        }
    }
}

}  // namespace

RigPlan::RigPlan(const Model& model) : subtrees(model) {
    const Rig& rig = model.rig();
    const auto& layout = DerivedData::get<PoseLayout>(model);
    std::vector<std::optional<glm::vec3>> fixed_axes(layout.bone_count);
    for (const FixedAxis& rule : rig.fixed_axes) {
        if (rule.mode == FixedAxis::Mode::project) {
            fixed_axes[layout.slots[rule.bone]] = rule.axis;
        }
    }
    for (const Inheritance& rule : rig.inheritances) {
        inheritances.emplace_back(rule, model.skeleton(), layout, fixed_axes[layout.slots[rule.bone]]);
    }
    for (const IkChain& chain : rig.ik_chains) {
        ik_chains.emplace_back(chain, model.skeleton(), layout, fixed_axes);
    }
    groups = group_least_squares(model, fixed_axes);
    place_pins_and_anchors(model, *this);
    for (std::size_t index = 0; index < model.morphs().size(); ++index) {
        if (!model.morphs()[index].bones.empty()) {
            bone_morphs.emplace_back(index);
        }
    }

    SourceResolver sources{rig, model.skeleton()};
    for (const TimedStep& timed : steps_by_turn(rig, groups)) {
        std::vector<Step>& steps = timed.turn.after_physics ? after_physics : before_physics;
        if (timed.step.kind == Step::Kind::inherit || timed.step.kind == Step::Kind::constrain) {
            sources.append(timed.step, steps);
        } else {
            steps.push_back(timed.step);
        }
    }
}

}  // namespace sinew::detail
