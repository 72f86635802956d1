#include <sinew/runtime/transfer.hpp>

#include "runtime/instance_state.hpp"
#include "runtime/transfer/kept_animator.hpp"
#include "runtime/transfer/kept_overrides.hpp"
#include "runtime/transfer/kept_rig.hpp"
#include "runtime/transfer/state_access.hpp"

namespace sinew {

using detail::Report;
using detail::StateAccess;

struct InstanceState::Parts {
    explicit Parts(const Instance& instance)
        : animator(StateAccess::keep(instance.animator())),
          rig(StateAccess::keep(instance.rig_solver())),
          overrides(instance.model(), StateAccess::state(instance).overrides,
                    StateAccess::state(instance).material_overrides),
          progress(StateAccess::state(instance).progress),
          level(instance.detail()) {}

    void resume(Instance& instance, Report& report) const {
        auto& state = StateAccess::state(instance);
        // All that can fail comes first.
        Animator new_animator{state.model,
                              {.memory = state.options.memory, .formula_host = state.options.formula_host}};
        StateAccess::resume(animator, new_animator, report);
        Pose pose{*state.model, state.options.memory};
        overrides.write(*state.model, pose, report);
        const std::vector<MaterialOverride> materials = overrides.materials(*state.model, report);
        detail::KeptRig new_rig = StateAccess::adapt(rig, state.solver, report);
        state.material_overrides.assign(materials.begin(), materials.end());

        state.animator = std::move(new_animator);
        instance.overrides() = pose;
        state.progress = progress;
        state.set_detail(level);
        StateAccess::resume(std::move(new_rig), gap_seconds > 0.0, state.solver);
        StateAccess::skip(gap_seconds, state.animator);
        state.evaluate();
        if (gap_seconds == 0.0 && animator.numbers.unposed_seconds == 0.0) {
            // This moment had been posed before, and formulas must not count it twice.
            detail::apply_variables(animator.numbers, state.animator.variables());
        }
        state.is_swapped = state.has_swapped = true;
    }

    detail::KeptAnimator animator;
    detail::KeptRig rig;
    detail::KeptOverrides overrides;
    detail::InstanceProgress progress;
    LevelOfDetail level;
    double gap_seconds = 0.0;
};

InstanceState::InstanceState(std::unique_ptr<Parts> parts) noexcept : parts_(std::move(parts)) {}
InstanceState::InstanceState(InstanceState&& other) noexcept = default;
InstanceState& InstanceState::operator=(InstanceState&& other) noexcept = default;
InstanceState::~InstanceState() = default;

Result<InstanceState> InstanceState::capture(const Instance& instance) {
    return detail::guarded(Report{}, [&](Report&) { return InstanceState{std::make_unique<Parts>(instance)}; });
}

void InstanceState::advance(double seconds) noexcept {
    parts_->gap_seconds = std::min(parts_->gap_seconds + detail::elapsed(seconds), max_seconds);
}

double InstanceState::clock() const noexcept { return parts_->animator.numbers.clock + parts_->gap_seconds; }

Status InstanceState::resume(Instance& instance) const {
    return detail::guarded(Report{}, [&](Report& report) {
        parts_->resume(instance, report);
        return Done{};
    });
}

Status transfer_state(Instance& from, Instance& to) {
    return detail::guarded(Report{}, [&](Report& report) {
        auto& old = StateAccess::state(from);
        auto& heir = StateAccess::state(to);
        if (&old == &heir) {
            return Done{};
        }
        if (old.carries(heir) || heir.carries(old)) {
            detail::fail(Code::cycle, {}, "an instance can't take over from one that it rides or carries");
        }
        const detail::Pairing anchors{detail::names_of(from.model().rig().anchors),
                                      detail::names_of(to.model().rig().anchors)};
        old.for_each_rider([&](const auto& rider) {
            if (!anchors.find(rider.seat)) {
                report.warn(Code::unknown_name, "a rider",
                            "the model has no anchor " + detail::quote(anchors.old_name(rider.seat)));
            }
        });
        report.take(report.take(InstanceState::capture(from)).resume(to));

        heir.take_seat_of(old);
        old.for_each_rider([&](auto& rider) {
            if (const std::optional<std::size_t> seat = anchors.find(rider.seat); seat && rider.ride(heir)) {
                rider.seat = AnchorIndex{*seat};
            }
        });
        return Done{};
    });
}

}  // namespace sinew
