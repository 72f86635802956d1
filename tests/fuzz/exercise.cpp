#include "tests/fuzz/exercise.hpp"

#include "tests/fuzz/checks.hpp"
#include "tests/fuzz/stock.hpp"

#include <sinew/assembly/assembler.hpp>
#include <sinew/core/repair.hpp>
#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/definitions/outfit.hpp>
#include <sinew/readers/gltf/export.hpp>
#include <sinew/readers/gltf/gltf.hpp>
#include <sinew/readers/io/png.hpp>
#include <sinew/runtime/bake.hpp>
#include <sinew/runtime/bounds.hpp>
#include <sinew/runtime/camera.hpp>
#include <sinew/runtime/hit_shapes.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/ragdoll.hpp>
#include <sinew/runtime/retarget.hpp>
#include <sinew/runtime/roles.hpp>
#include <sinew/runtime/surroundings.hpp>
#include <sinew/runtime/transfer.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace sinew::fuzz {
namespace {

constexpr double frame = 1.0 / 60.0;
constexpr std::size_t most_clips = 3;
/// Baking and retargeting take time in proportion to a clip's length, which may be an hour.
constexpr float longest_resampled = 2.0F;

class Slope final : public Terrain {
public:
    [[nodiscard]] std::optional<GroundPoint> find_ground(const glm::dvec3& from, double) const noexcept override {
        return GroundPoint{{from.x, 0.1 + 0.75 * from.x, from.z}, {-0.6F, 0.8F, 0.0F}};
    }
};

const Surroundings& surroundings() {
    static const Slope slope;
    static const WorldCollider ball{.size = glm::vec3{0.3F}, .position = {0.0, 0.5, 0.0}};
    static const Surroundings all{
        .wind = {1, 0, 0}, .ground = GroundPoint{}, .colliders = {&ball, 1}, .terrain = &slope};
    return all;
}

/// A model may ask for long settling in fine steps, which takes as long as it says.
ModelPtr with_brief_simulation(const ModelPtr& model) {
    ModelBuilder parts = model->edit();
    PhysicsSettings& physics = parts.rig.physics;
    physics.settle_seconds = std::min(physics.settle_seconds, 0.02F);
    physics.steps_per_second = std::min(physics.steps_per_second, 120.0F);
    physics.spring_steps_per_second = std::min(physics.spring_steps_per_second, 120.0F);
    physics.iterations = std::min(physics.iterations, 10U);
    return required(std::move(parts).build(), "a model builds again");
}

void skin_and_read(const Instance& instance) {
    const Model& model = instance.model();
    const std::size_t count = model.mesh().vertices.size();
    std::vector<glm::vec3> positions(count);
    std::vector<glm::vec3> normals(count);
    std::vector<glm::vec4> tangents(count);
    std::vector<glm::vec2> uvs(count);
    const VertexStreams streams{{positions.data()}, {normals.data()}, {tangents.data()}, {uvs.data()}};
    instance.skin(streams);
    instance.skin_visible(streams);
    for (std::size_t set = 1; set <= model.mesh().vertices.extra_uvs.size(); ++set) {
        morph_extra_uvs(model, set, instance.morph_weights(), tangents);
    }
    FrameData data;
    instance.copy_frame(data);
    require(data.palette.size() == model.palette().size(), "a frame has the whole palette");
    static_cast<void>(compute_bounds(model, instance.palette(), instance.morph_weights()));
    static_cast<void>(cast_ray(instance, {.origin = {0.0, 0.5, -2.0}}));
    for (std::size_t anchor = 0; anchor < model.rig().anchors.size(); ++anchor) {
        static_cast<void>(instance.world_matrix(AnchorIndex{anchor}));
    }
}

/// Switches on all that a host can.
void override_everything(Instance& instance) {
    const Model& model = instance.model();
    Pose& overrides = instance.overrides();
    for (std::size_t morph = 0; morph < model.morphs().size(); ++morph) {
        overrides.set_morph(MorphIndex{morph}, 0.75F);
    }
    for (std::size_t chain = 0; chain < model.rig().ik_chains.size(); ++chain) {
        overrides.set_ik(IkChainIndex{chain}, 1.0F);
        instance.rig_solver().set_goal(IkChainIndex{chain}, {0.1F, 0.4F, 0.2F});
    }
    overrides.set_gaze({0.3F, -0.2F});
    overrides.set_ragdoll(0.5F);
    instance.rig_solver().set_surroundings(&surroundings());
    instance.set_placement({.position = {0.1, 0.0, 0.0}});
}

std::span<const ClipPtr> first_clips(const Model& model) {
    return std::span{model.clips()}.first(std::min(model.clips().size(), most_clips));
}

/// It samples the whole of each clip, which is slow for a long one.
void follow_root(Instance& instance) {
    instance.animator().set_root_motion({.bone = instance.model().skeleton().size() > 1 ? BoneIndex{1} : BoneIndex{}});
}

void play(const ModelPtr& model) {
    Instance instance{model, {.physics = bullet_physics()}};
    if (std::ranges::all_of(first_clips(*model), [](const ClipPtr& clip) { return clip->duration() < 60.0F; })) {
        follow_root(instance);
    }
    for (const ClipPtr& clip : first_clips(*model)) {
        instance.play(clip, {.fade = {0.02F}});
        instance.update(frame);
        instance.animator().seek(0.6 * clip->duration());
        instance.update(2 * frame);
        if (clip->camera()) {
            static_cast<void>(sample_camera(*clip->camera(), 0.1));
            static_cast<void>(sample_camera(*clip->camera(), 0.6 * clip->duration()));
        }
    }
    override_everything(instance);
    instance.update(frame);
    skin_and_read(instance);
}

void check_and_skin(const ModelPtr& model) {
    check_valid(*model);
    Instance instance{model, {.physics = bullet_physics()}};
    instance.overrides().set_ragdoll(1.0F);
    instance.update(frame);
    skin_and_read(instance);
}

/// Assembles it as the body, and as a garment and an attachment of a body.
void dress(const ModelPtr& model, bool as_body) {
    const std::array sources{Source{"input", model}, Source{"figure", stock().figure}, Source{"doll", stock().doll}};
    Outfit outfit;
    outfit.body.source = as_body ? "input" : "figure";
    outfit.settings.weld_normals = !as_body;
    Part& garment = outfit.parts.emplace_back(Part{.source = "input", .name = "garment"});
    garment.bones.by = as_body ? BoneMapping::By::name : BoneMapping::By::role;
    garment.bones.rebind = as_body ? Rebind::to_frames : Rebind::to_joints;
    garment.bones.takes_body_rules = true;
    if (!as_body) {
        outfit.parts.emplace_back(Part{.source = "input", .name = "prop"}).mount = Mount{.bone = "head", .scale = 0.5F};
    }
    if (const Result<AssemblyPtr> assembly = assemble(outfit, sources, small_limits); is_good(assembly)) {
        check_and_skin((*assembly)->model);
    }
}

void export_gltf(const Model& model, const std::optional<std::vector<ClipPtr>>& clips = {}) {
    if (const Result<Bytes> file = write_gltf(model, {.clips = clips, .limits = small_limits}); is_good(file)) {
        required(read_gltf(*file), "an exported glTF reads back");
    }
}

void export_baked(const Model& model) {
    required(read_baked(required(write_baked(model), "a model can be saved")), "a saved model reads back");
}

void bake(const ModelPtr& model) {
    for (const ClipPtr& clip : first_clips(*model)) {
        if (clip->duration() <= longest_resampled) {
            // Motion that is noise is sampled hundreds of times a frame, so this bounds the samples.
            const Limits limits{.max_unpacked_bytes = 1U << 18U, .max_bake_work = small_limits.max_bake_work};
            const Result<ClipPtr> keys = bake_keys(
                clip, model, {.tolerance = 0.05F, .springs = true, .endless_duration = 0.2F, .limits = limits});
            if (is_good(keys)) {
                check_valid(**keys);
                export_gltf(*model, std::vector{*keys});
            }
        }
    }
}

void use_as_humanoid(const ModelPtr& model) {
    is_good(with_roles(*model));
    const Result<Humanoid> humanoid = Humanoid::create(model);
    if (!is_good(humanoid)) {
        return;
    }
    const Humanoid figure = required(Humanoid::create(stock().figure), "the figure is a humanoid");
    const auto carry_over = [](const ClipPtr& clip, const Humanoid& from, const Humanoid& to) {
        if (clip->duration() <= longest_resampled) {
            if (const Result<ClipPtr> moved = retarget(clip, from, to, {.correct_feet = true, .limits = small_limits});
                is_good(moved)) {
                check_valid(**moved);
            }
        }
    };
    carry_over(stock().figure->clips().front(), figure, *humanoid);
    if (!model->clips().empty()) {
        carry_over(model->clips().front(), *humanoid, figure);
    }
    if (const Result<ModelPtr> limp = with_ragdoll(*humanoid); is_good(limp)) {
        check_and_skin(*limp);
    }
}

void repair_and_fit(const ModelPtr& model) {
    if (const Result<ModelPtr> repaired = repair_mesh(*model, {.limits = small_limits}); is_good(repaired)) {
        check_valid(**repaired);
    }
    is_good(fit_hit_shapes(*model));
    is_good(hit_shapes_from_bodies(*model));
}

void play_long(const ModelPtr& model) {
    Instance instance{model, {.physics = bullet_physics()}};
    follow_root(instance);
    int layer = 0;
    for (const ClipPtr& clip : first_clips(*model)) {
        const Playback playback = layer == 1 ? Playback::ping_pong : Playback::loop;
        instance.play(clip, {.speed = layer == 2 ? -1.0 : 1.0, .layer = layer, .weight = 0.5F, .playback = playback});
        ++layer;
    }
    exercise(instance);
}

}  // namespace

void exercise(const ModelPtr& model, Variety variety) {
    const auto includes = [&](std::size_t use, std::size_t one_in) { return !variety || *variety % one_in == use; };
    check_valid(*model);
    const ModelPtr brief = with_brief_simulation(model);
    play(brief);
    for (const bool as_body : {true, false}) {
        if (includes(as_body ? 0 : 1, 2)) {
            dress(brief, as_body);
        }
    }
    export_gltf(*model);
    export_baked(*model);
    const std::array slower_uses{bake, use_as_humanoid, repair_and_fit, play_long};
    for (std::size_t use = 0; use < slower_uses.size(); ++use) {
        if (includes(use, 13)) {
            slower_uses[use](brief);
        }
    }
}

void exercise(const std::vector<ClipPtr>& clips, const Model& base, Variety variety) {
    ModelBuilder parts = base.edit();
    parts.clips = clips;
    exercise(required(std::move(parts).build(), "any clip suits any model"), variety);
}

void exercise(const FormulaPtr& formula, Variety variety) {
    struct Host final : FormulaHost {
        std::optional<double> answer(const FormulaQuery& query) noexcept override {
            return query.arguments.empty() ? std::nullopt : std::optional{query.arguments.back()};
        }
    } host;
    FormulaState state;
    state.prepare(*formula);
    state.set("variable.huge", 1e308);
    require(std::isfinite(formula->evaluate()) && std::isfinite(formula->evaluate({0.5, 1e9, frame, &state, &host})),
            "a formula gives a finite number");
    required(FormulaBuilder{formula->steps()}.build(), "a formula builds again");

    ModelBuilder parts;
    const BoneIndex bone = parts.add_bone({.name = "root"});
    parts.mesh.vertices.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    parts.mesh.indices = {0, 1, 2};
    for (std::size_t vertex = 0; vertex < 3; ++vertex) {
        parts.mesh.vertices.influences.push_back({{PaletteIndex{bone.value()}, 1.0F}});
    }
    Keyframes keys;
    keys.keys.emplace_back().value[0] = {1.0F, formula};
    ClipBuilder clip;
    clip.channels.push_back({{"root"}, variety.value_or(0) % 3 == 0 ? Property::euler : Property::scale, keys});
    parts.clips = {required(std::move(clip).build(), "any formula may be a key")};
    exercise(required(std::move(parts).build(), "any clip suits any model"), variety);
}

void exercise(const Image& image, std::span<const std::byte> encoded) {
    require(image.width > 0 && image.width <= small_limits.max_image_side && image.height > 0 &&
                image.height <= small_limits.max_image_side,
            "an image is within the limits");
    require(image.rgba.size() == std::size_t{4} * image.width * image.height, "an image has all its pixels");
    required(write_png(image), "an image can be saved");
    ModelBuilder parts = stock().doll->edit();
    const auto bytes = std::make_shared<const Bytes>(encoded.begin(), encoded.end());
    for (Texture& texture : parts.textures) {
        texture.bytes = bytes;
    }
    export_gltf(*required(std::move(parts).build(), "any bytes may be a texture"));
}

void exercise(const Outfit& outfit, Variety variety) {
    const std::string text = required(write_outfit(outfit), "an outfit that was read can be written");
    const Outfit again = required(read_outfit(std::as_bytes(std::span{text})), "a written outfit reads back");
    require(required(write_outfit(again), "so can its copy") == text, "an outfit reads back as it was", text);
    if (const Result<AssemblyPtr> assembly = assemble(outfit, stock().sources, small_limits); is_good(assembly)) {
        exercise((*assembly)->model, variety);
    }
}

void exercise(const StateMachinePtr& machine) {
    required(machine->edit().build(stock().clips), "a machine builds again");
    Instance instance{stock().blocks};
    Animator& animator = instance.animator();
    animator.set_clips(stock().clips);
    if (!is_good(animator.run(machine))) {
        return;
    }
    for (const float value : {1.0F, 0.0F}) {
        for (const Parameter& parameter : machine->parameters()) {
            animator.set_parameter(animator.find_parameter(parameter.name), value);
            instance.update(0.2);
        }
    }
    exercise(instance);
}

void exercise(Instance& instance) {
    for (const double seconds : {frame, 0.3, 100.0, frame}) {
        instance.update(seconds);
    }
    skin_and_read(instance);
    required(instance.animator().restore(instance.animator().save()), "a saved state restores");
    Instance heir{stock().doll, {.physics = bullet_physics()}};
    is_good(transfer_state(instance, heir));
    heir.update(frame);
}

}  // namespace sinew::fuzz
