#pragma once

#include "runtime/host_numbers.hpp"
#include "runtime/host_world.hpp"
#include "runtime/mount.hpp"
#include "runtime/skin_plan.hpp"

#include <sinew/runtime/instance.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sinew {

namespace detail {

/// What an instance has still to catch up with in its next `evaluate`.
struct InstanceProgress {
    std::uint64_t seen_jumps = 0;
    double unposed_seconds = 0.0;
    bool has_jumped = true;
};

}  // namespace detail

struct Instance::State : detail::Mount<State> {
    State(ModelPtr shared_model, const InstanceOptions& given)
        : model(std::move(shared_model)),
          options(given),
          animator(model, {.memory = options.memory, .formula_host = options.formula_host}),
          pose(*model, options.memory),
          overrides(*model, options.memory),
          solver(model, {.physics = options.physics,
                         .memory = options.memory,
                         .springs = options.springs,
                         .space = options.space}),
          morph_weights(model->morphs().size(), options.memory),
          model_matrices(model->skeleton().size(), options.memory),
          palette(model->palette().size(), options.memory),
          material_overrides(options.memory) {
        // Laid out now, so that no frame has to.
        static_cast<void>(detail::DerivedData::get<detail::SkinPlan>(*model));
        compute_morph_weights(*model, pose, morph_weights);
        compute_model_matrices(pose, model_matrices);
        write_palette();
    }

    void write_palette() noexcept {
        compute_palette(*model, pose, model_matrices, palette);
        options.space.fold_into(palette);
    }

    /// Physics starts afresh after a seek, from the moment of the seek.
    void follow_jumps() noexcept {
        if (std::exchange(progress.seen_jumps, animator.jump_count()) != animator.jump_count()) {
            solver.reset_physics();
            progress.unposed_seconds = 0.0;
            progress.has_jumped = true;
        }
    }

    void advance(double seconds) noexcept {
        follow_jumps();
        animator.advance(seconds);
        progress.unposed_seconds = std::min(progress.unposed_seconds + detail::elapsed(seconds), max_seconds);
    }

    void evaluate() noexcept {
        if (carrier() != nullptr) {
            sit_on(*carrier(), carrier()->is_discontinuous);
        }
        follow_jumps();
        animator.write(pose);
        if (has_overrides) {
            apply_layer(overrides, {}, pose);
        }
        if (options.hooks != nullptr) {
            options.hooks->after_animation(pose);
        }
        if (!level.morphs) {
            std::ranges::fill(morph_weights, 0.0F);
        } else if (!morph_weights.empty()) {
            compute_morph_weights(*model, pose, morph_weights);
        }
        solver.solve(pose, morph_weights, std::exchange(progress.unposed_seconds, 0.0), model_matrices);
        if (options.hooks != nullptr) {
            options.hooks->after_rig(model_matrices);
        }
        write_palette();
        is_discontinuous = std::exchange(progress.has_jumped, false);
        is_swapped = std::exchange(has_swapped, false);
    }

    /// Keeps riders on their anchors, as those were last posed, while this one is moved and not posed.
    void carry_riders() noexcept {
        lead([](State& state) {
            if (state.carrier() != nullptr) {
                state.sit_on(*state.carrier(), false);
            }
        });
    }

    /// Whether the next `evaluate` won't continue the last.
    [[nodiscard]] bool is_cut() noexcept {
        follow_jumps();
        return progress.has_jumped || has_swapped;
    }

    void set_detail(const LevelOfDetail& given) noexcept {
        level = given;
        solver.set_detail(level);
    }

    void sit_on(const State& host, bool is_jump) noexcept {
        const Placement base = detail::from_host(host.options.space, host.solver.placement());
        const Transform anchor = to_transform(anchor_matrix(*host.model, seat, host.model_matrices));
        const float scale = std::cbrt(std::abs(anchor.scale.x * anchor.scale.y * anchor.scale.z));
        const Placement placement = detail::to_host(
            options.space, {base.position + glm::dvec3{base.rotation * (anchor.translation * base.scale)},
                            base.rotation * anchor.rotation, base.scale * scale});
        is_jump ? teleport(placement) : solver.set_placement(placement);
    }

    /// Rides what the other did, in its place.
    void take_seat_of(State& other) noexcept {
        dismount();
        if (other.carrier() != nullptr && ride(*other.carrier())) {
            seat = other.seat;
            other.dismount();
        }
    }

    void teleport(const Placement& placement) noexcept {
        solver.teleport(placement);
        progress.has_jumped = true;
    }

    ModelPtr model;
    InstanceOptions options;
    Animator animator;
    Pose pose;
    Pose overrides;
    RigSolver solver;
    std::pmr::vector<float> morph_weights;
    std::pmr::vector<glm::mat4> model_matrices;
    std::pmr::vector<glm::mat4> palette;
    std::pmr::vector<MaterialOverride> material_overrides;  ///< Empty until the first is set.
    AnchorIndex seat;                                       ///< The carrier's anchor, if it rides.
    detail::InstanceProgress progress;
    LevelOfDetail level;
    bool has_overrides = false;  ///< Whether anyone has had the chance to write them.
    bool is_discontinuous = true;
    bool has_swapped = false;  ///< Since the last `evaluate`. Unlike a jump, riders don't feel it.
    bool is_swapped = false;
};

}  // namespace sinew
