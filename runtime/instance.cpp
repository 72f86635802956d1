#include <sinew/runtime/instance.hpp>

#include "runtime/instance_state.hpp"
#include "runtime/memory.hpp"
#include "src/floats.hpp"
#include "src/report.hpp"

#include <cassert>

namespace sinew {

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

const ModelPtr& Instance::shared_model() const noexcept { return state_->model; }

const HostSpace& Instance::space() const noexcept { return state_->options.space; }

Animator& Instance::animator() noexcept { return state_->animator; }

const Animator& Instance::animator() const noexcept { return state_->animator; }

Binding Instance::play(ClipPtr clip, const PlayOptions& options) { return animator().play(std::move(clip), options); }

Result<Binding> Instance::play(std::string_view clip, const PlayOptions& options) {
    return animator().play(clip, options);
}

RigSolver& Instance::rig_solver() noexcept { return state_->solver; }

const RigSolver& Instance::rig_solver() const noexcept { return state_->solver; }

Pose& Instance::overrides() noexcept {
    state_->has_overrides = true;
    return state_->overrides;
}

void Instance::set_material_override(MaterialIndex material, const MaterialOverride& change) {
    const bool has_texture = !change.base_texture.valid() || change.base_texture < model().textures().size();
    const bool is_finite = detail::is_finite(change.tint, change.uv_offset, change.uv_scale);
    if (material < model().materials().size() && has_texture && is_finite) {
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

void Instance::set_detail(const LevelOfDetail& detail) noexcept { state_->set_detail(detail); }

const LevelOfDetail& Instance::detail() const noexcept { return state_->level; }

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

RootMotion Instance::root_motion() const noexcept {
    const RootMotion& motion = animator().root_motion();
    const bool is_mirrored = space().conventions().handedness == Handedness::left;
    return {space().place_to_host(motion.translation), is_mirrored ? -motion.yaw : motion.yaw};
}

const Pose& Instance::pose() const noexcept { return state_->pose; }

std::span<const glm::mat4> Instance::model_matrices() const noexcept { return state_->model_matrices; }

std::span<const glm::mat4> Instance::palette() const noexcept { return state_->palette; }

std::span<const float> Instance::morph_weights() const noexcept { return state_->morph_weights; }

glm::mat4 Instance::world_matrix(BoneIndex bone, const glm::dvec3& origin) const noexcept {
    const glm::mat4 world = to_matrix(placement(), origin);
    return bone < state_->model_matrices.size() ? world * space().frame_to_host(state_->model_matrices[bone]) : world;
}

glm::mat4 Instance::world_matrix(AnchorIndex anchor, const glm::dvec3& origin) const noexcept {
    return to_matrix(placement(), origin) * space().frame_to_host(anchor_matrix(model(), anchor, model_matrices()));
}

void Instance::skin(const VertexStreams& out) const noexcept { sinew::skin(model(), palette(), morph_weights(), out); }

void Instance::skin(std::span<SkinnedVertex> out) const noexcept {
    sinew::skin(model(), palette(), morph_weights(), out);
}

void Instance::skin_visible(const VertexStreams& out) const {
    sinew::skin_visible(model(), pose(), palette(), morph_weights(), out);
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
        const bool is_visible =
            state.pose.is_visible() && state.pose.value(Property::section_visibility, index) >= 0.5F;
        out.section_visible[index] = is_visible ? 1 : 0;
    }
    out.placement = placement();
    out.discontinuous = state.is_discontinuous || state.is_swapped;
}

}  // namespace sinew
