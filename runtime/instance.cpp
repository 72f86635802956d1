#include <sinew/runtime/instance.hpp>

#include "runtime/memory.hpp"
#include "runtime/mount.hpp"
#include "runtime/skin_plan.hpp"
#include "src/report.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace sinew {

struct Instance::State : detail::Mount<State> {
    State(ModelPtr shared_model, const InstanceOptions& given)
        : model(std::move(shared_model)),
          options(given),
          animator(model, {.memory = options.memory, .formula_host = options.formula_host}),
          pose(*model, options.memory),
          overrides(*model, options.memory),
          solver(model, {.physics = options.physics, .memory = options.memory, .springs = options.springs}),
          morph_weights(model->morphs().size(), options.memory),
          model_matrices(model->skeleton().size(), options.memory),
          palette(model->palette().size(), options.memory),
          material_overrides(options.memory) {
        // Laid out now, so that no frame has to.
        static_cast<void>(detail::DerivedData::get<detail::SkinPlan>(*model));
        compute_morph_weights(*model, pose, morph_weights);
        compute_model_matrices(pose, model_matrices);
        compute_palette(*model, pose, model_matrices, palette);
    }

    /// Physics starts afresh after a seek, from the moment of the seek.
    void follow_jumps() noexcept {
        if (std::exchange(seen_jumps, animator.jump_count()) != animator.jump_count()) {
            solver.reset_physics();
            unposed_seconds = 0.0;
            has_jumped = true;
        }
    }

    void advance(double seconds) noexcept {
        follow_jumps();
        animator.advance(seconds);
        unposed_seconds += seconds > 0.0 && std::isfinite(seconds) ? seconds : 0.0;
    }

    void evaluate() noexcept {
        if (carrier() != nullptr) {
            sit_on(*carrier(), carrier()->is_discontinuous);
        }
        follow_jumps();
        animator.write(pose);
        apply_layer(overrides, {}, pose);
        if (options.hooks != nullptr) {
            options.hooks->after_animation(pose);
        }
        compute_morph_weights(*model, pose, morph_weights);
        solver.solve(pose, morph_weights, std::exchange(unposed_seconds, 0.0), model_matrices);
        if (options.hooks != nullptr) {
            options.hooks->after_rig(model_matrices);
        }
        compute_palette(*model, pose, model_matrices, palette);
        is_discontinuous = std::exchange(has_jumped, false);
    }

    void sit_on(const State& host, bool is_jump) noexcept {
        const Placement& base = host.solver.placement();
        const Transform anchor = to_transform(anchor_matrix(*host.model, seat, host.model_matrices));
        const float scale = std::cbrt(std::abs(anchor.scale.x * anchor.scale.y * anchor.scale.z));
        const Placement placement{base.position + glm::dvec3{base.rotation * (anchor.translation * base.scale)},
                                  base.rotation * anchor.rotation, base.scale * scale};
        is_jump ? teleport(placement) : solver.set_placement(placement);
    }

    void teleport(const Placement& placement) noexcept {
        solver.teleport(placement);
        has_jumped = true;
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
    std::uint64_t seen_jumps = 0;
    double unposed_seconds = 0.0;  ///< Since the last `evaluate`.
    bool has_jumped = true;        ///< Likewise.
    bool is_discontinuous = true;
};

void Instance::Release::operator()(State* state) const noexcept {
    std::pmr::polymorphic_allocator<>{state->options.memory}.delete_object(state);
}

Instance::Instance(const ModelPtr& model, const InstanceOptions& options) {
    assert(model);
    InstanceOptions filled = options;
    filled.memory = detail::or_default(options.memory);
    state_.reset(std::pmr::polymorphic_allocator<>{filled.memory}.new_object<State>(model, filled));
}

Instance::Instance(Instance&& other) noexcept = default;
Instance& Instance::operator=(Instance&& other) noexcept = default;
Instance::~Instance() = default;

const Model& Instance::model() const noexcept { return *state_->model; }

Animator& Instance::animator() noexcept { return state_->animator; }

const Animator& Instance::animator() const noexcept { return state_->animator; }

Binding Instance::play(ClipPtr clip, const PlayOptions& options) { return animator().play(std::move(clip), options); }

RigSolver& Instance::rig() noexcept { return state_->solver; }

const RigSolver& Instance::rig() const noexcept { return state_->solver; }

Pose& Instance::overrides() noexcept { return state_->overrides; }

void Instance::set_material_override(MaterialIndex material, const MaterialOverride& change) {
    const bool has_texture = !change.base_texture.valid() || change.base_texture < model().textures().size();
    if (material < model().materials().size() && has_texture) {
        state_->material_overrides.resize(model().materials().size());
        state_->material_overrides[material] = change;
    }
}

const Placement& Instance::placement() const noexcept { return state_->solver.placement(); }

void Instance::set_placement(const Placement& placement) noexcept { state_->solver.set_placement(placement); }

void Instance::teleport(const Placement& placement) noexcept { state_->teleport(placement); }

void Instance::shift_origin(const glm::dvec3& shift) noexcept {
    state_->lead([&shift](State& state) { state.solver.shift_origin(shift); });
}

Status Instance::ride(Instance& carrier, AnchorIndex anchor) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        if (anchor >= carrier.model().rig().anchors.size()) {
            detail::fail(Code::invalid_index, {}, detail::concat("the carrier has no anchor ", anchor));
        }
        if (!state_->ride(*carrier.state_)) {
            detail::fail(Code::cycle, {}, "an instance can't ride itself, or one that it carries");
        }
        state_->seat = anchor;
        state_->sit_on(*carrier.state_, true);
        return Done{};
    });
}

void Instance::dismount() noexcept { state_->dismount(); }

void Instance::advance(double seconds) noexcept {
    state_->lead([seconds](State& state) { state.advance(seconds); });
}

void Instance::evaluate() noexcept {
    state_->lead([](State& state) { state.evaluate(); });
}

void Instance::update(double seconds) noexcept {
    advance(seconds);
    evaluate();
}

const Pose& Instance::pose() const noexcept { return state_->pose; }

std::span<const glm::mat4> Instance::model_matrices() const noexcept { return state_->model_matrices; }

std::span<const glm::mat4> Instance::palette() const noexcept { return state_->palette; }

std::span<const float> Instance::morph_weights() const noexcept { return state_->morph_weights; }

glm::mat4 Instance::world_matrix(BoneIndex bone, const glm::dvec3& origin) const noexcept {
    const glm::mat4 world = to_matrix(placement(), origin);
    return bone < state_->model_matrices.size() ? world * state_->model_matrices[bone] : world;
}

glm::mat4 Instance::world_matrix(AnchorIndex anchor, const glm::dvec3& origin) const noexcept {
    return to_matrix(placement(), origin) * anchor_matrix(model(), anchor, model_matrices());
}

void Instance::skin(const VertexStreams& out) const noexcept { sinew::skin(model(), palette(), morph_weights(), out); }

void Instance::skin(std::span<SkinnedVertex> out) const noexcept {
    sinew::skin(model(), palette(), morph_weights(), out);
}

void Instance::copy_frame(FrameData& out) const {
    const State& state = *state_;
    out.palette.assign(state.palette.begin(), state.palette.end());
    out.dual_quaternions.resize(model().mesh().vertices.blends.empty() ? 0 : state.palette.size());
    for (std::size_t entry = 0; entry < out.dual_quaternions.size(); ++entry) {
        out.dual_quaternions[entry] = to_dual_quaternion(state.palette[entry]);
    }
    out.morph_weights.assign(state.morph_weights.begin(), state.morph_weights.end());

    out.materials.resize(model().materials().size());
    compute_materials(model(), state.pose, state.morph_weights, out.materials);
    for (std::size_t index = 0; index < state.material_overrides.size(); ++index) {
        const MaterialOverride& change = state.material_overrides[index];
        MaterialState& material = out.materials[index];
        material.values.base_color *= change.tint;
        material.values.uv_offset = material.values.uv_offset * change.uv_scale + change.uv_offset;
        material.values.uv_scale *= change.uv_scale;
        material.base_texture = change.base_texture.valid() ? change.base_texture : material.base_texture;
    }

    out.section_visible.resize(model().mesh().sections.size());
    for (std::size_t index = 0; index < out.section_visible.size(); ++index) {
        const bool is_visible = state.pose.visible() && state.pose.value(Property::section_visibility, index) >= 0.5F;
        out.section_visible[index] = is_visible ? 1 : 0;
    }
    out.placement = placement();
    out.discontinuous = state.is_discontinuous;
}

}  // namespace sinew
