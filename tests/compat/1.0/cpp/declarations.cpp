// Every public header, struct, field, enumerator, alias and constant.

#include "check.hpp"

#include <sinew/assembly/assembler.hpp>
#include <sinew/assembly/cache.hpp>
#include <sinew/assembly/wardrobe.hpp>
#include <sinew/core/api.hpp>
#include <sinew/core/blend_space.hpp>
#include <sinew/core/bodies.hpp>
#include <sinew/core/camera_track.hpp>
#include <sinew/core/capsule.hpp>
#include <sinew/core/channel.hpp>
#include <sinew/core/clip.hpp>
#include <sinew/core/clip_library.hpp>
#include <sinew/core/conventions.hpp>
#include <sinew/core/curve.hpp>
#include <sinew/core/diagnostic.hpp>
#include <sinew/core/executor.hpp>
#include <sinew/core/file_source.hpp>
#include <sinew/core/format_reader.hpp>
#include <sinew/core/formula.hpp>
#include <sinew/core/formula_state.hpp>
#include <sinew/core/gaze.hpp>
#include <sinew/core/gpu_influences.hpp>
#include <sinew/core/ik.hpp>
#include <sinew/core/image.hpp>
#include <sinew/core/index.hpp>
#include <sinew/core/keyframes.hpp>
#include <sinew/core/layering.hpp>
#include <sinew/core/limits.hpp>
#include <sinew/core/material.hpp>
#include <sinew/core/mesh.hpp>
#include <sinew/core/metadata.hpp>
#include <sinew/core/model.hpp>
#include <sinew/core/morph.hpp>
#include <sinew/core/or_exit.hpp>
#include <sinew/core/outfit.hpp>
#include <sinew/core/parallel_for.hpp>
#include <sinew/core/read_options.hpp>
#include <sinew/core/repair.hpp>
#include <sinew/core/result.hpp>
#include <sinew/core/rig.hpp>
#include <sinew/core/roles.hpp>
#include <sinew/core/skeleton.hpp>
#include <sinew/core/source.hpp>
#include <sinew/core/springs.hpp>
#include <sinew/core/state_machine.hpp>
#include <sinew/core/transform.hpp>
#include <sinew/core/turn.hpp>
#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/blockbench/bbmodel.hpp>
#include <sinew/readers/blockbench/bedrock.hpp>
#include <sinew/readers/blockbench/java.hpp>
#include <sinew/readers/blockbench/molang.hpp>
#include <sinew/readers/character.hpp>
#include <sinew/readers/definitions/outfit.hpp>
#include <sinew/readers/definitions/rig.hpp>
#include <sinew/readers/definitions/state_machine.hpp>
#include <sinew/readers/gltf/export.hpp>
#include <sinew/readers/gltf/gltf.hpp>
#include <sinew/readers/io/folder_source.hpp>
#include <sinew/readers/io/http.hpp>
#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/memory_source.hpp>
#include <sinew/readers/io/png.hpp>
#include <sinew/readers/io/url_source.hpp>
#include <sinew/readers/io/zip_source.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/mmd/pmd.hpp>
#include <sinew/readers/mmd/pmx.hpp>
#include <sinew/readers/mmd/standard_skeleton.hpp>
#include <sinew/readers/mmd/vmd.hpp>
#include <sinew/readers/mmd/vpd.hpp>
#include <sinew/readers/outfit_sources.hpp>
#include <sinew/readers/pack.hpp>
#include <sinew/readers/pack_options.hpp>
#include <sinew/readers/textures.hpp>
#include <sinew/runtime/animator.hpp>
#include <sinew/runtime/bake.hpp>
#include <sinew/runtime/blending.hpp>
#include <sinew/runtime/bounds.hpp>
#include <sinew/runtime/camera.hpp>
#include <sinew/runtime/crowd.hpp>
#include <sinew/runtime/driver.hpp>
#include <sinew/runtime/frame_data.hpp>
#include <sinew/runtime/gaze.hpp>
#include <sinew/runtime/hit_shapes.hpp>
#include <sinew/runtime/humanoid.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/level_of_detail.hpp>
#include <sinew/runtime/matrices.hpp>
#include <sinew/runtime/mismatch.hpp>
#include <sinew/runtime/morphing.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/physics_engine.hpp>
#include <sinew/runtime/pose.hpp>
#include <sinew/runtime/ragdoll.hpp>
#include <sinew/runtime/render/offscreen.hpp>
#include <sinew/runtime/render/renderer.hpp>
#include <sinew/runtime/render/scene.hpp>
#include <sinew/runtime/retarget.hpp>
#include <sinew/runtime/rig_solver.hpp>
#include <sinew/runtime/roles.hpp>
#include <sinew/runtime/root_motion.hpp>
#include <sinew/runtime/sampling.hpp>
#include <sinew/runtime/simd.hpp>
#include <sinew/runtime/skinning.hpp>
#include <sinew/runtime/stage/camera_view.hpp>
#include <sinew/runtime/stage/controller.hpp>
#include <sinew/runtime/stage/fixed_loop.hpp>
#include <sinew/runtime/stage/floating_origin.hpp>
#include <sinew/runtime/stage/follow_camera.hpp>
#include <sinew/runtime/stage/free_camera.hpp>
#include <sinew/runtime/stage/mesh_world.hpp>
#include <sinew/runtime/stage/pointer_lock.hpp>
#include <sinew/runtime/stage/stage.hpp>
#include <sinew/runtime/stage/world.hpp>
#include <sinew/runtime/surroundings.hpp>
#include <sinew/runtime/timeline.hpp>
#include <sinew/runtime/transfer.hpp>
#include <sinew/sinew.hpp>

#include <algorithm>
#include <concepts>
#include <limits>

namespace compat {
namespace {

using std::optional;
using std::string;
using std::vector;

/// Where a field of exactly the type `T` lies.
template <class T>
struct Field {
    const void* address;
    bool has_its_default;
};

template <class T>
Field<T> is(const std::same_as<T> auto& field) {
    return {&field, true};
}

template <class T>
Field<T> is(const std::same_as<T> auto& field, const std::type_identity_t<T>& default_value) {
    return {static_cast<const void*>(&field), field == default_value};
}

/// Programs fill a struct in by position, so these fields must be its first ones, in this order.
template <class Struct, class... Types>
bool starts_with(const Struct& whole, Field<Types>... fields) {
    static_assert(requires { Struct{std::declval<Types>()...}; });
    std::size_t end = 0;
    const auto is_next = [&](const void* address, std::size_t size, std::size_t alignment) {
        const std::size_t offset = (end + alignment - 1) / alignment * alignment;
        end = offset + size;
        return address == reinterpret_cast<const char*>(&whole) + offset;
    };
    return ((is_next(fields.address, sizeof(Types), alignof(Types)) && fields.has_its_default) && ...);
}

#define STRUCT(Type, ...)                                              \
    {                                                                  \
        const Type v{};                                                \
        check(starts_with(v, __VA_ARGS__), #Type, __FILE__, __LINE__); \
    }

// Limits, time-outs, the light and the stage's settings may be tuned, so their defaults are not given.

void core_structs() {
    STRUCT(BlendPoint, is<string>(v.clip), is<glm::vec2>(v.position, glm::vec2{0.0F}));
    STRUCT(BlendSpace, is<string>(v.x), is<string>(v.y), is<vector<BlendPoint>>(v.points));
    STRUCT(RigidBody, is<string>(v.name), is<BoneIndex>(v.bone), is<BodyMode>(v.mode, BodyMode::follows_bone),
           is<Shape>(v.shape, Shape::sphere), is<glm::vec3>(v.size, glm::vec3{0.1F}), is<RigidTransform>(v.rest),
           is<float>(v.mass, 1.0F), is<float>(v.linear_damping, 0.0F), is<float>(v.angular_damping, 0.0F),
           is<float>(v.restitution, 0.0F), is<float>(v.friction, 0.5F), is<std::uint32_t>(v.groups, 1),
           is<std::uint32_t>(v.collides_with, UINT32_MAX), is<string>(v.second_name), is<bool>(v.is_ragdoll, false));
    STRUCT(JointAxes, is<glm::vec3>(v.min, glm::vec3{0.0F}), is<glm::vec3>(v.max, glm::vec3{0.0F}),
           is<glm::vec3>(v.stiffness, glm::vec3{0.0F}));
    STRUCT(Joint, is<string>(v.name), is<BodyIndex>(v.first), is<BodyIndex>(v.second), is<RigidTransform>(v.rest),
           is<JointAxes>(v.linear), is<JointAxes>(v.angular), is<string>(v.second_name),
           is<bool>(v.bodies_collide, true));
    STRUCT(PhysicsSettings, is<float>(v.units_per_metre, 1.0F), is<glm::vec3>(v.gravity, {0.0F, -9.8F, 0.0F}),
           is<float>(v.steps_per_second, 120.0F), is<std::uint32_t>(v.iterations, 10),
           is<float>(v.settle_seconds, 0.0F), is<bool>(v.stops_slow_bodies, false),
           is<float>(v.spring_steps_per_second, 60.0F));
    STRUCT(CameraTrack, is<Curve>(v.target), is<Curve>(v.angles), is<Curve>(v.distance), is<Curve>(v.field_of_view),
           is<Curve>(v.orthographic));
    STRUCT(Target, is<string>(v.name), is<optional<std::uint32_t>>(v.index), is<BoneRole>(v.bone_role, BoneRole::none),
           is<MorphRole>(v.morph_role, MorphRole::none), is<NameMatch>(v.match, NameMatch::exact));
    STRUCT(Channel, is<Target>(v.target), is<Property>(v.property, Property::translation),
           is<std::variant<Curve, Keyframes, std::shared_ptr<const Sampler>>>(v.source),
           is<Basis>(v.basis, Basis::absolute));
    STRUCT(Event, is<float>(v.time, 0.0F), is<string>(v.name), is<string>(v.value), is<string>(v.anchor));
    STRUCT(ClipBuilder, is<string>(v.name), is<vector<Channel>>(v.channels), is<vector<Event>>(v.events),
           is<optional<float>>(v.duration), is<Playback>(v.playback, Playback::hold),
           is<optional<CameraTrack>>(v.camera), is<bool>(v.additive, false));
    STRUCT(Conventions, is<Handedness>(v.handedness, Handedness::right), is<Axis>(v.up, Axis::plus_y),
           is<Axis>(v.forward, Axis::plus_z), is<double>(v.units_per_metre, 1.0),
           is<Winding>(v.winding, Winding::counter_clockwise));
    STRUCT(BezierEase, is<float>(v.x1, 0.25F), is<float>(v.y1, 0.25F), is<float>(v.x2, 0.75F), is<float>(v.y2, 0.75F));
    STRUCT(Curve, is<Interpolation>(v.interpolation, Interpolation::linear), is<vector<float>>(v.times),
           is<vector<float>>(v.values), is<vector<BezierEase>>(v.eases));
    STRUCT(Diagnostic, is<Code>(v.code, Code::malformed), is<string>(v.file), is<string>(v.place), is<string>(v.cause));
    STRUCT(FileContents, is<ModelPtr>(v.model), is<vector<ClipPtr>>(v.clips));
    STRUCT(FormulaStep, is<Operation>(v.operation, Operation::constant), is<std::int32_t>(v.index, 0),
           is<double>(v.number, 0.0), is<string>(v.name), is<FormulaPtr>(v.callee));
    STRUCT(FormulaBuilder, is<vector<FormulaStep>>(v.steps));
    STRUCT(FormulaQuery, is<FormulaKey>(v.key), is<std::string_view>(v.name), is<std::span<const double>>(v.arguments));
    STRUCT(FormulaContext, is<double>(v.clip_time, 0.0), is<double>(v.life_time, 0.0), is<double>(v.delta_time, 0.0),
           is<FormulaState*>(v.state, nullptr), is<FormulaHost*>(v.host, nullptr));
    STRUCT(GazeRange, is<float>(v.input, 1.57079633F), is<float>(v.output, 0.17453293F));
    STRUCT(Gaze, is<Gaze::Mode>(v.mode, Gaze::Mode::bones), is<BoneIndex>(v.head),
           is<glm::vec3>(v.origin, glm::vec3{0.0F}), is<BoneIndex>(v.left_eye), is<BoneIndex>(v.right_eye),
           is<GazeRange>(v.inner), is<GazeRange>(v.outer), is<GazeRange>(v.up), is<GazeRange>(v.down));
    STRUCT(FourInfluences, is<std::array<std::uint32_t, 4>>(v.entries), is<std::array<float, 4>>(v.weights));
    STRUCT(AngleLimits, is<glm::vec3>(v.min, glm::vec3{0.0F}), is<glm::vec3>(v.max, glm::vec3{0.0F}));
    STRUCT(IkLink, is<BoneIndex>(v.bone), is<optional<AngleLimits>>(v.limits), is<float>(v.max_step, 3.14159265F));
    STRUCT(IkChain, is<string>(v.name), is<BoneIndex>(v.goal), is<BoneIndex>(v.effector), is<vector<IkLink>>(v.links),
           is<std::uint32_t>(v.iterations, 40), is<float>(v.tolerance, 1e-5F), is<bool>(v.enabled, true),
           is<Turn>(v.turn), is<IkSolver>(v.solver, IkSolver::ccd), is<BoneIndex>(v.pole),
           is<bool>(v.starts_from_rest, false), is<bool>(v.keeps_effector_rotation, false), is<float>(v.softness, 0.0F),
           is<glm::vec3>(v.aim_axis, {0.0F, 0.0F, 1.0F}));
    STRUCT(Closure, is<string>(v.name), is<Closure::End>(v.first), is<Closure::End>(v.second),
           is<vector<IkLink>>(v.links), is<std::uint32_t>(v.iterations, 40), is<float>(v.tolerance, 1e-5F),
           is<bool>(v.enabled, true), is<Turn>(v.turn));
    STRUCT(Closure::End, is<BoneIndex>(v.bone), is<glm::vec3>(v.point, glm::vec3{0.0F}));
    STRUCT(FootPlacement, is<BoneIndex>(v.hips), is<vector<FootPlacement::Leg>>(v.legs), is<float>(v.max_step, 0.5F),
           is<float>(v.max_tilt, 0.7F), is<float>(v.smoothing, 0.04F));
    STRUCT(FootPlacement::Leg, is<IkChainIndex>(v.chain), is<BoneIndex>(v.foot), is<float>(v.toe_length, 0.0F));
    STRUCT(Image, is<std::uint32_t>(v.width, 0), is<std::uint32_t>(v.height, 0), is<vector<std::uint8_t>>(v.rgba));
    STRUCT(KeyValue, is<float>(v.factor, 0.0F), is<FormulaPtr>(v.formula));
    STRUCT(Easing, is<Easing::Shape>(v.shape, Easing::Shape::none),
           is<Easing::Direction>(v.direction, Easing::Direction::in), is<float>(v.amount, 1.0F));
    STRUCT(KeyHandle, is<glm::vec3>(v.time, glm::vec3{0.0F}), is<glm::vec3>(v.value, glm::vec3{0.0F}));
    STRUCT(Keyframe, is<float>(v.time, 0.0F), is<KeyVector>(v.value), is<optional<KeyVector>>(v.after),
           is<Segment>(v.segment, Segment::linear), is<KeyHandle>(v.left), is<KeyHandle>(v.right),
           is<Easing>(v.easing));
    STRUCT(Keyframes, is<vector<Keyframe>>(v.keys), is<bool>(v.cyclic, false), is<float>(v.snap, 0.0F));
    STRUCT(MaskRule, is<Target>(v.target), is<float>(v.weight, 1.0F), is<Property>(v.property, Property::rotation));
    STRUCT(Mask, is<float>(v.bones, 1.0F), is<float>(v.others, 1.0F), is<vector<MaskRule>>(v.rules));
    STRUCT(Fade, is<float>(v.seconds, 0.0F), is<Fade::Kind>(v.kind, Fade::Kind::cross));
    STRUCT(Limits, is<std::uint64_t>(v.max_file_bytes), is<std::uint64_t>(v.max_unpacked_bytes),
           is<std::uint32_t>(v.max_vertices), is<std::uint32_t>(v.max_bones), is<std::uint32_t>(v.max_image_side),
           is<std::uint32_t>(v.max_depth), is<std::uint32_t>(v.max_expansion), is<std::uint64_t>(v.max_rig_work),
           is<std::uint64_t>(v.max_bake_work));
    STRUCT(Texture, is<string>(v.name), is<string>(v.path), is<std::shared_ptr<const Bytes>>(v.bytes));
    STRUCT(UvTransform, is<glm::vec2>(v.offset, glm::vec2{0.0F}), is<glm::vec2>(v.scale, glm::vec2{1.0F}),
           is<float>(v.rotation, 0.0F));
    STRUCT(TextureMap, is<TextureIndex>(v.texture), is<std::uint8_t>(v.uv_set, 0), is<Wrap>(v.wrap_u, Wrap::repeat),
           is<Wrap>(v.wrap_v, Wrap::repeat), is<Filter>(v.filter, Filter::linear), is<UvTransform>(v.transform));
    STRUCT(MaterialValues, is<glm::vec4>(v.base_color, glm::vec4{1.0F}), is<glm::vec3>(v.emissive, glm::vec3{0.0F}),
           is<glm::vec3>(v.specular, glm::vec3{0.0F}), is<float>(v.specular_power, 1.0F),
           is<glm::vec3>(v.ambient, glm::vec3{0.0F}), is<glm::vec3>(v.shade_color, glm::vec3{1.0F}),
           is<glm::vec3>(v.rim_color, glm::vec3{0.0F}), is<glm::vec4>(v.outline_color, {0.0F, 0.0F, 0.0F, 1.0F}),
           is<float>(v.outline_width, 0.0F), is<glm::vec4>(v.base_map_tint, glm::vec4{1.0F}),
           is<glm::vec4>(v.sphere_map_tint, glm::vec4{1.0F}), is<glm::vec4>(v.ramp_tint, glm::vec4{1.0F}),
           is<glm::vec2>(v.uv_offset, glm::vec2{0.0F}), is<glm::vec2>(v.uv_scale, glm::vec2{1.0F}));
    STRUCT(PbrValues, is<float>(v.metallic, 0.0F), is<float>(v.roughness, 1.0F), is<float>(v.occlusion_strength, 1.0F),
           is<TextureMap>(v.metallic_roughness_map), is<TextureMap>(v.occlusion_map));
    STRUCT(ToonValues, is<TextureMap>(v.ramp), is<std::uint8_t>(v.stock_ramp, 0), is<TextureMap>(v.sphere_map),
           is<SphereMode>(v.sphere_mode, SphereMode::multiply), is<bool>(v.outline, false), is<TextureMap>(v.shade_map),
           is<float>(v.shade_shift, 0.0F), is<float>(v.shade_hardness, 0.9F), is<bool>(v.shade_replaces_base, false),
           is<float>(v.rim_power, 0.0F), is<float>(v.rim_lift, 0.0F), is<TextureMap>(v.rim_map),
           is<TextureMap>(v.outline_width_map), is<bool>(v.outline_on_screen, false));
    STRUCT(MaterialFrame, is<TextureIndex>(v.texture), is<glm::vec2>(v.uv_offset, glm::vec2{0.0F}));
    STRUCT(Material, is<string>(v.name), is<MaterialValues>(v.values), is<TextureMap>(v.base_map),
           is<Shading>(v.shading, Shading::pbr), is<ColorSpace>(v.color_space, ColorSpace::linear),
           is<AlphaMode>(v.alpha_mode, AlphaMode::opaque), is<float>(v.alpha_cutoff, 0.5F),
           is<bool>(v.double_sided, false), is<bool>(v.casts_shadow, true), is<bool>(v.receives_shadow, true),
           is<TextureMap>(v.normal_map), is<float>(v.normal_scale, 1.0F), is<TextureMap>(v.emissive_map),
           is<PbrValues>(v.pbr), is<ToonValues>(v.toon), is<vector<MaterialFrame>>(v.frames),
           is<string>(v.second_name));
    STRUCT(PaletteEntry, is<BoneIndex>(v.bone), is<glm::mat4>(v.inverse_bind, glm::mat4{1.0F}));
    STRUCT(Influence, is<PaletteIndex>(v.entry), is<float>(v.weight, 0.0F));
    STRUCT(InfluenceTable::Packed, is<vector<std::uint32_t>>(v.ends), is<vector<Influence>>(v.influences));
    STRUCT(SphericalCenters, is<glm::vec3>(v.center, glm::vec3{0.0F}), is<glm::vec3>(v.first, glm::vec3{0.0F}),
           is<glm::vec3>(v.second, glm::vec3{0.0F}));
    STRUCT(Vertices, is<vector<glm::vec3>>(v.positions), is<vector<glm::vec3>>(v.normals),
           is<vector<glm::vec4>>(v.tangents), is<vector<glm::vec2>>(v.uvs), is<vector<vector<glm::vec4>>>(v.extra_uvs),
           is<vector<glm::vec4>>(v.colors), is<vector<float>>(v.outline_scales), is<InfluenceTable>(v.influences),
           is<vector<SkinBlend>>(v.blends), is<vector<SphericalCenters>>(v.spherical),
           is<vector<VertexIndex>>(v.source_indices));
    STRUCT(Section, is<string>(v.name), is<MaterialIndex>(v.material), is<std::uint32_t>(v.first_index, 0),
           is<std::uint32_t>(v.index_count, 0), is<SeenBy>(v.seen_by, SeenBy::all));
    STRUCT(Mesh, is<Vertices>(v.vertices), is<vector<VertexIndex>>(v.indices), is<vector<Section>>(v.sections));
    STRUCT(DisplayGroup, is<string>(v.name), is<string>(v.second_name), is<vector<BoneIndex>>(v.bones),
           is<vector<MorphIndex>>(v.morphs));
    STRUCT(Record, is<string>(v.key), is<string>(v.value));
    STRUCT(Metadata, is<string>(v.name), is<string>(v.second_name), is<string>(v.comment), is<string>(v.second_comment),
           is<string>(v.format), is<string>(v.credits), is<string>(v.terms), is<vector<DisplayGroup>>(v.display_groups),
           is<vector<Record>>(v.records), is<vector<std::byte>>(v.terms_bytes));
    STRUCT(ModelBuilder, is<vector<Bone>>(v.bones), is<vector<PaletteEntry>>(v.palette), is<Mesh>(v.mesh),
           is<vector<Morph>>(v.morphs), is<vector<Material>>(v.materials), is<vector<Texture>>(v.textures),
           is<Rig>(v.rig), is<vector<ClipPtr>>(v.clips), is<vector<string>>(v.numbers), is<Metadata>(v.metadata));
    STRUCT(VertexOffset, is<VertexIndex>(v.vertex, 0), is<glm::vec3>(v.offset, glm::vec3{0.0F}));
    STRUCT(UvOffset, is<VertexIndex>(v.vertex, 0), is<glm::vec4>(v.offset, glm::vec4{0.0F}),
           is<std::uint8_t>(v.uv_set, 0));
    STRUCT(BoneOffset, is<BoneIndex>(v.bone), is<glm::vec3>(v.translation, glm::vec3{0.0F}),
           is<glm::quat>(v.rotation, no_rotation));
    STRUCT(MaterialOffset, is<MaterialIndex>(v.material),
           is<MaterialOffset::Operation>(v.operation, MaterialOffset::Operation::add), is<MaterialValues>(v.values));
    STRUCT(MorphShare, is<MorphIndex>(v.morph), is<float>(v.weight, 1.0F));
    STRUCT(Impulse, is<BodyIndex>(v.body), is<glm::vec3>(v.velocity, glm::vec3{0.0F}),
           is<glm::vec3>(v.angular_impulse, glm::vec3{0.0F}), is<bool>(v.local, false));
    STRUCT(MorphOverride, is<MorphIndex>(v.morph), is<MorphOverride::Mode>(v.mode, MorphOverride::Mode::blend));
    STRUCT(Morph, is<string>(v.name), is<vector<VertexOffset>>(v.positions), is<vector<VertexOffset>>(v.normals),
           is<vector<VertexOffset>>(v.tangents), is<vector<UvOffset>>(v.uvs), is<vector<BoneOffset>>(v.bones),
           is<vector<MaterialOffset>>(v.materials), is<vector<MorphShare>>(v.group), is<vector<MorphShare>>(v.flip),
           is<vector<Impulse>>(v.impulses), is<float>(v.default_weight, 0.0F), is<MorphRole>(v.role, MorphRole::none),
           is<string>(v.second_name), is<MorphResponse>(v.response, MorphResponse::linear),
           is<vector<MorphOverride>>(v.overrides));
    STRUCT(Region, is<string>(v.name), is<vector<string>>(v.sections), is<vector<string>>(v.materials),
           is<vector<string>>(v.bones), is<bool>(v.with_descendants, false), is<float>(v.min_weight, 0.5F),
           is<vector<std::uint32_t>>(v.triangles));
    STRUCT(NameRules, is<vector<string>>(v.prefixes), is<vector<string>>(v.suffixes), is<string>(v.separators),
           is<bool>(v.any_case, false));
    STRUCT(BoneMapping, is<BoneMapping::By>(v.by, BoneMapping::By::name), is<NameRules>(v.names),
           is<vector<BoneMapping::Pair>>(v.pairs), is<Rebind>(v.rebind, Rebind::never),
           is<bool>(v.takes_body_rules, false));
    STRUCT(BoneMapping::Pair, is<string>(v.part), is<string>(v.body));
    STRUCT(Mount, is<string>(v.bone), is<BoneRole>(v.role, BoneRole::none), is<string>(v.anchor),
           is<RigidTransform>(v.offset), is<float>(v.scale, 1.0F));
    STRUCT(MorphSetting, is<string>(v.morph), is<float>(v.weight, 1.0F));
    STRUCT(OutfitBody, is<string>(v.source), is<vector<string>>(v.sections), is<vector<Region>>(v.regions));
    STRUCT(Part, is<string>(v.source), is<string>(v.name), is<string>(v.slot), is<vector<string>>(v.sections),
           is<BoneMapping>(v.bones), is<optional<Mount>>(v.mount), is<vector<Region>>(v.regions),
           is<vector<string>>(v.hides), is<vector<MorphSetting>>(v.body_morphs), is<bool>(v.joins_morphs, true),
           is<bool>(v.collides_with_body, true));
    STRUCT(AssemblySettings, is<float>(v.bind_tolerance, 1e-4F), is<bool>(v.merge_sections, true),
           is<bool>(v.weld_normals, false), is<float>(v.weld_distance, 1e-4F), is<float>(v.weld_angle, 1.30899694F));
    STRUCT(Outfit, is<OutfitBody>(v.body), is<vector<Part>>(v.parts), is<vector<string>>(v.hidden),
           is<AssemblySettings>(v.settings));
    STRUCT(ReadOptions, is<string>(v.file_name), is<const FileSource*>(v.files, nullptr), is<bool>(v.strict, false),
           is<Limits>(v.limits), is<float>(v.metres_per_unit, 0.0F), is<string>(v.model_name),
           is<string>(v.texture_path), is<std::span<const FormatReader* const>>(v.readers),
           is<vector<string>>(v.hit_shape_names), is<bool>(v.outside_sources, false));
    STRUCT(RepairOptions, is<bool>(v.weld_normals, true), is<float>(v.weld_distance, 1e-4F),
           is<float>(v.weld_angle, 1.30899694F), is<bool>(v.weld_moving_apart, false), is<bool>(v.make_tangents, true),
           is<Limits>(v.limits));
    STRUCT(Inheritance, is<BoneIndex>(v.bone), is<BoneIndex>(v.source), is<float>(v.rotation, 0.0F),
           is<float>(v.translation, 0.0F), is<InheritSpace>(v.space, InheritSpace::local), is<Turn>(v.turn));
    STRUCT(FixedAxis, is<BoneIndex>(v.bone), is<glm::vec3>(v.axis, {1.0F, 0.0F, 0.0F}),
           is<FixedAxis::Mode>(v.mode, FixedAxis::Mode::project));
    STRUCT(Constraint, is<BoneIndex>(v.bone), is<BoneIndex>(v.source),
           is<Constraint::Kind>(v.kind, Constraint::Kind::copy), is<glm::vec3>(v.axis, {1.0F, 0.0F, 0.0F}),
           is<float>(v.weight, 1.0F), is<Turn>(v.turn));
    STRUCT(Pin, is<BoneIndex>(v.bone), is<BoneIndex>(v.source), is<optional<glm::vec3>>(v.point),
           is<float>(v.weight, 1.0F), is<Turn>(v.turn));
    STRUCT(Anchor, is<string>(v.name), is<BoneIndex>(v.bone), is<Transform>(v.offset),
           is<Anchor::Space>(v.space, Anchor::Space::bone));
    STRUCT(HitShape, is<string>(v.name), is<BoneIndex>(v.bone), is<Shape>(v.shape, Shape::sphere),
           is<glm::vec3>(v.size, glm::vec3{0.1F}), is<RigidTransform>(v.offset));
    STRUCT(Rig, is<vector<Inheritance>>(v.inheritances), is<vector<FixedAxis>>(v.fixed_axes),
           is<vector<IkChain>>(v.ik_chains), is<vector<RigidBody>>(v.bodies), is<vector<Joint>>(v.joints),
           is<PhysicsSettings>(v.physics), is<vector<Anchor>>(v.anchors), is<vector<Constraint>>(v.constraints),
           is<vector<Spring>>(v.springs), is<vector<Collider>>(v.colliders), is<optional<Gaze>>(v.gaze),
           is<vector<Closure>>(v.closures), is<vector<Pin>>(v.pins), is<optional<FootPlacement>>(v.foot_placement),
           is<vector<HitShape>>(v.hit_shapes));
    STRUCT(Bone, is<string>(v.name), is<BoneIndex>(v.parent), is<Transform>(v.rest),
           is<optional<glm::vec3>>(v.rest_euler), is<BoneRole>(v.role, BoneRole::none), is<string>(v.second_name));
    STRUCT(Source, is<string>(v.key), is<ModelPtr>(v.model), is<std::uint64_t>(v.revision, 0));
    STRUCT(Collider, is<string>(v.name), is<BoneIndex>(v.bone), is<Collider::Kind>(v.kind, Collider::Kind::sphere),
           is<glm::vec3>(v.position, glm::vec3{0.0F}), is<glm::vec3>(v.end, glm::vec3{0.0F}),
           is<glm::vec3>(v.normal, {0.0F, 0.0F, 1.0F}), is<float>(v.radius, 0.0F), is<bool>(v.inside, false));
    STRUCT(SpringJoint, is<BoneIndex>(v.bone), is<glm::vec3>(v.tail, glm::vec3{0.0F}), is<float>(v.stiffness, 1.0F),
           is<glm::vec3>(v.gravity, glm::vec3{0.0F}), is<float>(v.drag, 0.5F), is<float>(v.radius, 0.0F));
    STRUCT(Spring, is<string>(v.name), is<vector<SpringJoint>>(v.joints), is<vector<ColliderIndex>>(v.colliders),
           is<BoneIndex>(v.center));
    STRUCT(Parameter, is<string>(v.name), is<Parameter::Kind>(v.kind, Parameter::Kind::number),
           is<float>(v.initial, 0.0F));
    STRUCT(Condition, is<string>(v.parameter), is<Condition::Test>(v.test, Condition::Test::not_equal),
           is<float>(v.value, 0.0F));
    STRUCT(Transition, is<string>(v.from), is<string>(v.to), is<vector<Condition>>(v.conditions),
           is<optional<float>>(v.exit_time), is<Fade>(v.fade), is<std::int32_t>(v.priority, 0),
           is<bool>(v.restarts, false), is<bool>(v.keeps_phase, false));
    STRUCT(StateGraph, is<vector<State>>(v.states), is<vector<Transition>>(v.transitions), is<string>(v.initial));
    STRUCT(State, is<string>(v.name), is<string>(v.clip), is<BlendSpace>(v.blend), is<StateGraph>(v.machine),
           is<optional<Playback>>(v.playback), is<float>(v.speed, 1.0F), is<string>(v.speed_parameter),
           is<vector<Channel>>(v.channels));
    STRUCT(MachineLayer, is<string>(v.name), is<StateGraph>(v.machine), is<float>(v.weight, 1.0F),
           is<string>(v.weight_parameter), is<LayerMode>(v.mode, LayerMode::override), is<Mask>(v.mask));
    STRUCT(StateMachineBuilder, is<vector<Parameter>>(v.parameters), is<vector<MachineLayer>>(v.layers));
    STRUCT(Transform, is<glm::vec3>(v.translation, glm::vec3{0.0F}), is<glm::quat>(v.rotation, no_rotation),
           is<glm::vec3>(v.scale, glm::vec3{1.0F}));
    STRUCT(RigidTransform, is<glm::vec3>(v.position, glm::vec3{0.0F}), is<glm::quat>(v.rotation, no_rotation));
    STRUCT(Turn, is<std::int32_t>(v.layer, 0), is<bool>(v.after_physics, false));
}

void runtime_structs() {
    STRUCT(PlayOptions, is<optional<bool>>(v.loop), is<double>(v.speed, 1.0), is<optional<double>>(v.start),
           is<int>(v.layer, 0), is<float>(v.weight, 1.0F), is<optional<LayerMode>>(v.mode), is<Mask>(v.mask),
           is<Fade>(v.fade), is<optional<Playback>>(v.playback), is<float>(v.fade_out, 0.0F),
           is<std::shared_ptr<const Timeline>>(v.timeline));
    STRUCT(FiredEvent, is<FiredEvent::Kind>(v.kind, FiredEvent::Kind::clip), is<std::shared_ptr<const Event>>(v.event),
           is<int>(v.layer, 0), is<float>(v.weight, 1.0F), is<double>(v.time, 0.0));
    STRUCT(AnimatorOptions, is<std::pmr::memory_resource*>(v.memory, nullptr),
           is<FormulaHost*>(v.formula_host, nullptr));
    STRUCT(BakeKeysOptions, is<float>(v.tolerance, 0.0005F), is<const PhysicsEngine*>(v.physics, nullptr),
           is<bool>(v.springs, false), is<FormulaHost*>(v.formula_host, nullptr), is<float>(v.endless_duration, 10.0F),
           is<std::function<bool(float)>>(v.on_progress), is<Limits>(v.limits));
    STRUCT(WeightedPose, is<const Pose*>(v.pose, nullptr), is<float>(v.weight, 0.0F));
    STRUCT(LayerOptions, is<float>(v.weight, 1.0F), is<LayerMode>(v.mode, LayerMode::override),
           is<const BoundMask*>(v.mask, nullptr));
    STRUCT(Bounds, is<glm::vec3>(v.min, glm::vec3{0.0F}), is<glm::vec3>(v.max, glm::vec3{0.0F}));
    STRUCT(CameraPose, is<glm::vec3>(v.position, glm::vec3{0.0F}), is<glm::quat>(v.rotation, no_rotation),
           is<float>(v.distance, 0.0F), is<float>(v.field_of_view, 0.0F), is<bool>(v.orthographic, false));
    STRUCT(CrowdBatch, is<const Model*>(v.model, nullptr), is<std::span<const MemberIndex>>(v.members),
           is<std::span<const glm::mat4>>(v.palettes));
    STRUCT(Placement, is<glm::dvec3>(v.position, glm::dvec3{0.0}), is<glm::quat>(v.rotation, no_rotation),
           is<float>(v.scale, 1.0F));
    STRUCT(FrameData, is<vector<glm::mat4>>(v.palette), is<vector<DualQuaternion>>(v.dual_quaternions),
           is<vector<float>>(v.morph_weights), is<vector<MaterialState>>(v.materials),
           is<vector<std::uint8_t>>(v.section_visible), is<Placement>(v.placement), is<bool>(v.discontinuous, false));
    STRUCT(Ray, is<glm::dvec3>(v.origin, glm::dvec3{0.0}), is<glm::dvec3>(v.direction, {0.0, 0.0, 1.0}),
           is<double>(v.max_distance, std::numeric_limits<double>::infinity()));
    STRUCT(RayHit, is<HitShapeIndex>(v.shape), is<double>(v.distance, 0.0), is<glm::dvec3>(v.point, glm::dvec3{0.0}),
           is<glm::vec3>(v.normal, glm::vec3{0.0F}));
    STRUCT(HitShapeOptions, is<vector<BoneIndex>>(v.bones), is<optional<Shape>>(v.shape),
           is<vector<SectionIndex>>(v.left_out));
    STRUCT(HumanoidPose, is<std::array<HumanoidPose::Joint, bone_role_count>>(v.joints),
           is<glm::vec3>(v.hips, glm::vec3{0.0F}), is<float>(v.hips_weight, 0.0F),
           is<std::array<optional<float>, morph_role_count>>(v.face));
    STRUCT(HumanoidPose::Joint, is<glm::quat>(v.rotation, no_rotation), is<float>(v.weight, 0.0F),
           is<glm::vec3>(v.shift, glm::vec3{0.0F}));
    STRUCT(InstanceOptions, is<const PhysicsEngine*>(v.physics, nullptr),
           is<std::pmr::memory_resource*>(v.memory, nullptr), is<FormulaHost*>(v.formula_host, nullptr),
           is<InstanceHooks*>(v.hooks, nullptr), is<bool>(v.springs, true), is<HostSpace>(v.space));
    STRUCT(MaterialOverride, is<glm::vec4>(v.tint, glm::vec4{1.0F}), is<glm::vec2>(v.uv_offset, glm::vec2{0.0F}),
           is<glm::vec2>(v.uv_scale, glm::vec2{1.0F}), is<TextureIndex>(v.base_texture));
    STRUCT(LevelOfDetail, is<bool>(v.ik, true), is<bool>(v.physics, true), is<bool>(v.morphs, true));
    STRUCT(DualQuaternion, is<glm::quat>(v.real, no_rotation), is<glm::quat>(v.dual, {0.0F, 0.0F, 0.0F, 0.0F}),
           is<float>(v.scale, 1.0F));
    STRUCT(MaterialState, is<MaterialValues>(v.values), is<TextureIndex>(v.base_texture));
    STRUCT(Obstacle, is<Shape>(v.shape, Shape::sphere), is<glm::vec3>(v.size, glm::vec3{0.1F}),
           is<RigidTransform>(v.from), is<RigidTransform>(v.to));
    STRUCT(GroundPlane, is<glm::vec3>(v.normal, {0.0F, 1.0F, 0.0F}), is<float>(v.height, 0.0F),
           is<float>(v.lowest_rest, 0.0F));
    STRUCT(Environment, is<optional<RigidTransform>>(v.carry), is<glm::vec3>(v.gravity, glm::vec3{0.0F}),
           is<glm::vec3>(v.wind, glm::vec3{0.0F}), is<optional<GroundPlane>>(v.ground),
           is<std::span<const Obstacle>>(v.obstacles));
    STRUCT(BodyVelocity, is<glm::vec3>(v.linear, glm::vec3{0.0F}), is<glm::vec3>(v.spin, glm::vec3{0.0F}));
    STRUCT(RagdollOptions, is<float>(v.mass, 70.0F), is<vector<SectionIndex>>(v.left_out));
    STRUCT(Ragdoll, is<vector<RigidBody>>(v.bodies), is<vector<Joint>>(v.joints));
    STRUCT(OffscreenOptions, is<bool>(v.anti_aliased, true));
    STRUCT(Camera, is<glm::mat4>(v.view, glm::mat4{1.0F}), is<glm::mat4>(v.projection, glm::mat4{1.0F}),
           is<glm::dvec3>(v.origin, glm::dvec3{0.0}));
    STRUCT(Lighting, is<glm::vec3>(v.direction), is<glm::vec3>(v.color, glm::vec3{1.0F}), is<glm::vec3>(v.rim_color),
           is<float>(v.rim_width), is<std::shared_ptr<const Image>>(v.ramp), is<bool>(v.model_ramps, true),
           is<bool>(v.sphere_maps, true));
    STRUCT(DrawOptions, is<Lighting>(v.lighting), is<Forward>(v.forward, Forward::plus_z), is<bool>(v.outlines, true),
           is<bool>(v.normals_as_color, false), is<bool>(v.sort_see_through, true));
    STRUCT(Line, is<glm::vec3>(v.from, glm::vec3{0.0F}), is<glm::vec3>(v.to, glm::vec3{0.0F}),
           is<glm::vec4>(v.color, glm::vec4{1.0F}));
    STRUCT(LineOptions, is<float>(v.width, 1.5F), is<bool>(v.depth_test, false));
    STRUCT(RetargetOptions, is<bool>(v.correct_feet, false), is<Limits>(v.limits));
    STRUCT(RigSolverOptions, is<const PhysicsEngine*>(v.physics, nullptr),
           is<std::pmr::memory_resource*>(v.memory, nullptr), is<bool>(v.springs, true), is<HostSpace>(v.space));
    STRUCT(RoleCorrection, is<string>(v.bone), is<BoneRole>(v.role, BoneRole::none));
    STRUCT(RootMotionOptions, is<BoneIndex>(v.bone), is<bool>(v.horizontal, true), is<bool>(v.vertical, false),
           is<bool>(v.yaw, true));
    STRUCT(RootMotion, is<glm::dvec3>(v.translation, glm::dvec3{0.0}), is<double>(v.yaw, 0.0));
    STRUCT(VertexStream, is<void*>(v.data, nullptr), is<std::size_t>(v.stride, 0));
    STRUCT(VertexStreams, is<VertexStream>(v.positions), is<VertexStream>(v.normals), is<VertexStream>(v.tangents),
           is<VertexStream>(v.uvs));
    STRUCT(SkinnedVertex, is<glm::vec3>(v.position, glm::vec3{0.0F}), is<glm::vec3>(v.normal, glm::vec3{0.0F}));
    STRUCT(CameraView, is<glm::dvec3>(v.eye, glm::dvec3{0.0}), is<double>(v.yaw, 0.0), is<double>(v.pitch, 0.0),
           is<float>(v.field_of_view, 0.0F));
    STRUCT(ControllerSettings, is<float>(v.radius), is<float>(v.height), is<float>(v.walk_speed),
           is<float>(v.run_speed), is<float>(v.acceleration), is<float>(v.air_acceleration), is<float>(v.turn_speed),
           is<float>(v.jump_height), is<float>(v.gravity), is<float>(v.max_fall_speed), is<float>(v.step_height),
           is<float>(v.max_slope), is<float>(v.gap));
    STRUCT(MoveInput, is<glm::vec2>(v.move, glm::vec2{0.0F}), is<bool>(v.run, false), is<bool>(v.jump, false));
    STRUCT(LoopSettings, is<double>(v.step), is<int>(v.max_steps));
    STRUCT(LoopFrame, is<int>(v.steps, 0), is<double>(v.share, 0.0));
    STRUCT(OriginSettings, is<float>(v.shift_distance));
    STRUCT(Sensitivity, is<float>(v.value), is<float>(v.min), is<float>(v.max));
    STRUCT(CameraSettings, is<float>(v.field_of_view), is<float>(v.max_pitch), is<float>(v.default_distance),
           is<float>(v.min_distance), is<float>(v.max_distance), is<float>(v.zoom_step), is<float>(v.pivot_share),
           is<float>(v.clearance), is<float>(v.ease_speed), is<float>(v.pointer_turn), is<float>(v.stick_turn),
           is<Sensitivity>(v.pointer_sensitivity), is<Sensitivity>(v.stick_sensitivity), is<float>(v.fly_speed));
    STRUCT(LookInput, is<glm::vec2>(v.pointer, glm::vec2{0.0F}), is<glm::vec2>(v.stick, glm::vec2{0.0F}),
           is<float>(v.wheel, 0.0F));
    STRUCT(MeshWorldOptions, is<std::function<double(double, double)>>(v.ground), is<optional<double>>(v.water_level));
    STRUCT(LockInput, is<bool>(v.click, false), is<bool>(v.left_alt, false), is<bool>(v.escape, false));
    STRUCT(StageSettings, is<LoopSettings>(v.loop), is<ControllerSettings>(v.body), is<CameraSettings>(v.camera),
           is<OriginSettings>(v.origin));
    STRUCT(StageInput, is<LockInput>(v.lock), is<LookInput>(v.look), is<bool>(v.reset_camera, false),
           is<MoveInput>(v.body), is<float>(v.rise, 0.0F), is<optional<RootMotion>>(v.root_motion));
    STRUCT(StageFrame, is<double>(v.seconds, 0.0), is<int>(v.steps, 0), is<bool>(v.menu, false),
           is<optional<glm::dvec3>>(v.shift));
    STRUCT(Sweep, is<glm::dvec3>(v.from, glm::dvec3{0.0}), is<glm::dvec3>(v.motion, glm::dvec3{0.0}),
           is<double>(v.radius, 0.0), is<double>(v.half_axis, 0.0));
    STRUCT(WorldHit, is<double>(v.share, 0.0), is<glm::dvec3>(v.normal, {0.0, 1.0, 0.0}));
    STRUCT(WorldCollider, is<Shape>(v.shape, Shape::sphere), is<glm::vec3>(v.size, glm::vec3{0.1F}),
           is<glm::dvec3>(v.position, glm::dvec3{0.0}), is<glm::quat>(v.rotation, no_rotation));
    STRUCT(GroundPoint, is<glm::dvec3>(v.position, glm::dvec3{0.0}), is<glm::vec3>(v.normal, {0.0F, 1.0F, 0.0F}));
    STRUCT(Surroundings, is<optional<glm::vec3>>(v.gravity), is<glm::vec3>(v.wind, glm::vec3{0.0F}),
           is<optional<GroundPoint>>(v.ground), is<std::span<const WorldCollider>>(v.colliders),
           is<const Terrain*>(v.terrain, nullptr));
}

void assembly_structs() {
    STRUCT(PieceMap, is<string>(v.name), is<string>(v.source), is<vector<BoneIndex>>(v.bones),
           is<vector<MorphIndex>>(v.morphs), is<vector<MaterialIndex>>(v.materials),
           is<vector<TextureIndex>>(v.textures), is<vector<SectionIndex>>(v.sections),
           is<vector<AnchorIndex>>(v.anchors), is<vector<VertexIndex>>(v.vertices),
           is<vector<string>>(v.unmatched_bones));
    STRUCT(Assembly, is<ModelPtr>(v.model), is<vector<PieceMap>>(v.pieces));
    STRUCT(AssemblyCacheOptions, is<std::size_t>(v.max_entries), is<std::size_t>(v.max_vertices), is<Limits>(v.limits));
    STRUCT(AssemblyCacheCounts, is<std::uint64_t>(v.hits, 0), is<std::uint64_t>(v.misses, 0),
           is<std::uint64_t>(v.evictions, 0), is<std::size_t>(v.entries, 0), is<std::size_t>(v.vertices, 0));
    STRUCT(WardrobeOptions, is<AssemblyCacheOptions>(v.cache), is<Executor>(v.executor));
    STRUCT(WearerOptions, is<InstanceOptions>(v.instance),
           is<std::function<void(Instance&, const Assembly&)>>(v.on_mount),
           is<std::function<void(Instance&, const Assembly&)>>(v.on_withdraw));
    STRUCT(WearerStatus, is<WearerStatus::State>(v.state, WearerStatus::State::bare), is<Diagnostic>(v.reason),
           is<vector<Diagnostic>>(v.warnings));
}

void reader_structs() {
    STRUCT(BakedOptions, is<bool>(v.textures_outside, false), is<bool>(v.deflate, false),
           is<const FileSource*>(v.files, nullptr), is<Limits>(v.limits));
    STRUCT(MolangOptions, is<string>(v.placeholders), is<double>(v.this_value, 0.0), is<Limits>(v.limits));
    STRUCT(CharacterOptions, is<float>(v.capsule_radius, 0.25F), is<float>(v.capsule_height, 1.6F),
           is<std::function<void(const Result<ModelPtr>&)>>(v.on_done), is<ReadOptions>(v.read),
           is<PackOptions>(v.pack));
    STRUCT(GltfOptions, is<optional<GltfContainer>>(v.container), is<optional<vector<ClipPtr>>>(v.clips),
           is<const FileSource*>(v.files, nullptr), is<const ImageDecoder*>(v.decoder, nullptr), is<Limits>(v.limits));
    STRUCT(Transport::Request, is<string>(v.url), is<std::uint64_t>(v.max_bytes),
           is<std::chrono::milliseconds>(v.timeout), is<std::chrono::milliseconds>(v.stall_timeout),
           is<std::stop_token>(v.stop_token), is<Transport::Progress>(v.on_progress));
    STRUCT(UrlOptions, is<std::chrono::milliseconds>(v.timeout), is<std::chrono::milliseconds>(v.stall_timeout),
           is<std::stop_token>(v.stop_token), is<Transport::Progress>(v.on_progress));
    STRUCT(LoadProgress, is<string>(v.file), is<std::size_t>(v.files_done, 0), is<std::size_t>(v.files_total, 0),
           is<std::uint64_t>(v.bytes_done, 0), is<std::uint64_t>(v.bytes_total, 0));
    STRUCT(PackOptions, is<string>(v.entry), is<optional<bool>>(v.fetch_files),
           is<optional<MissingTextures>>(v.missing_textures), is<bool>(v.host_lighting, false),
           is<const Transport*>(v.transport, nullptr), is<std::chrono::milliseconds>(v.timeout),
           is<std::chrono::milliseconds>(v.stall_timeout), is<std::stop_token>(v.stop_token),
           is<std::function<void(const LoadProgress&)>>(v.on_progress),
           is<std::function<void(std::string_view)>>(v.on_missing_texture));
}

template <class Enum>
bool counts_from_zero(std::initializer_list<Enum> values) {
    int next = 0;
    return std::ranges::all_of(values, [&](Enum value) { return static_cast<int>(value) == next++; });
}

template <class Enum>
bool are_named(std::initializer_list<Enum> values, const string& names) {
    string joined;
    for (const Enum value : values) {
        joined.append(to_string(value)).append(", ");
    }
    return joined == names + ", ";
}

#define ENUM(Type, ...)                                                    \
    {                                                                      \
        using enum Type;                                                   \
        check(counts_from_zero({__VA_ARGS__}), #Type, __FILE__, __LINE__); \
    }

#define NAMED_ENUM(Type, ...)                                                     \
    ENUM(Type, __VA_ARGS__) {                                                     \
        using enum Type;                                                          \
        check(are_named({__VA_ARGS__}, #__VA_ARGS__), #Type, __FILE__, __LINE__); \
    }

void enumerations() {
    ENUM(AlphaMode, opaque, mask, blend, ordered_blend);
    ENUM(Anchor::Space, bone, mesh);
    ENUM(Axis, plus_x, minus_x, plus_y, minus_y, plus_z, minus_z);
    ENUM(Basis, absolute, rest, model_axes, proportional);
    ENUM(BodyMode, follows_bone, drives_bone, turns_bone);
    ENUM(BoneMapping::By, name, role, pairs);
    NAMED_ENUM(BoneRole, none, hips, spine, chest, upper_chest, neck, head, jaw, left_eye, left_shoulder,
               left_upper_arm, left_lower_arm, left_hand, left_upper_leg, left_lower_leg, left_foot, left_toes,
               left_thumb_metacarpal, left_thumb_proximal, left_thumb_distal, left_index_proximal,
               left_index_intermediate, left_index_distal, left_middle_proximal, left_middle_intermediate,
               left_middle_distal, left_ring_proximal, left_ring_intermediate, left_ring_distal, left_little_proximal,
               left_little_intermediate, left_little_distal, right_eye, right_shoulder, right_upper_arm,
               right_lower_arm, right_hand, right_upper_leg, right_lower_leg, right_foot, right_toes,
               right_thumb_metacarpal, right_thumb_proximal, right_thumb_distal, right_index_proximal,
               right_index_intermediate, right_index_distal, right_middle_proximal, right_middle_intermediate,
               right_middle_distal, right_ring_proximal, right_ring_intermediate, right_ring_distal,
               right_little_proximal, right_little_intermediate, right_little_distal);
    ENUM(Character::State, loading, ready, failed);
    NAMED_ENUM(Code, file_not_found, file_unreadable, path_refused, unknown_format, unsupported, truncated, malformed,
               limit_exceeded, out_of_memory, invalid_index, invalid_number, invalid_text, invalid_size,
               invalid_weights, invalid_rig, invalid_keys, invalid_formula, cycle, missing_texture, unmatched_channel,
               invalid_argument, host_failure, cancelled, timed_out, unknown_name, incompatible_bind,
               conflicting_rules);
    ENUM(Collider::Kind, sphere, capsule, plane);
    ENUM(ColorSpace, linear, srgb);
    ENUM(Condition::Test, not_equal, equal, less, less_equal, greater, greater_equal);
    ENUM(Constraint::Kind, copy, roll, aim);
    ENUM(Easing::Direction, in, out, in_out);
    ENUM(Easing::Shape, none, power, sine, circle, exponential, back, elastic, bounce, steps);
    ENUM(Fade::Kind, cross, inertial);
    ENUM(Filter, linear, nearest);
    ENUM(FiredEvent::Kind, clip, entered_state, left_state);
    ENUM(FixedAxis::Mode, project, redirect_keys);
    ENUM(Forward, plus_z, minus_z);
    ENUM(Gaze::Mode, bones, morphs);
    ENUM(GltfContainer, binary, text);
    ENUM(Handedness, right, left);
    ENUM(IkSolver, ccd, two_bone, aim, least_squares);
    ENUM(InheritSpace, local, model);
    ENUM(Interpolation, step, linear, cubic, eased);
    ENUM(LayerMode, override, add, maximum);
    ENUM(MaterialOffset::Operation, multiply, add);
    ENUM(MissingTextures, warn, fail);
    ENUM(MorphOverride::Mode, blend, block);
    ENUM(MorphResponse, linear, clamped, binary);
    NAMED_ENUM(MorphRole, none, aa, ih, ou, ee, oh, blink, blink_left, blink_right, look_up, look_down, look_left,
               look_right, neutral, happy, angry, sad, relaxed, surprised, eye_blink_left, eye_blink_right,
               eye_look_down_left, eye_look_down_right, eye_look_in_left, eye_look_in_right, eye_look_out_left,
               eye_look_out_right, eye_look_up_left, eye_look_up_right, eye_squint_left, eye_squint_right,
               eye_wide_left, eye_wide_right, jaw_forward, jaw_left, jaw_right, jaw_open, mouth_close, mouth_funnel,
               mouth_pucker, mouth_left, mouth_right, mouth_smile_left, mouth_smile_right, mouth_frown_left,
               mouth_frown_right, mouth_dimple_left, mouth_dimple_right, mouth_stretch_left, mouth_stretch_right,
               mouth_roll_lower, mouth_roll_upper, mouth_shrug_lower, mouth_shrug_upper, mouth_press_left,
               mouth_press_right, mouth_lower_down_left, mouth_lower_down_right, mouth_upper_up_left,
               mouth_upper_up_right, brow_down_left, brow_down_right, brow_inner_up, brow_outer_up_left,
               brow_outer_up_right, cheek_puff, cheek_squint_left, cheek_squint_right, nose_sneer_left,
               nose_sneer_right, tongue_out);
    ENUM(NameEncoding, utf8, cp932, gbk, cp437);
    ENUM(NameMatch, exact, prefix, any_case);
    ENUM(Operation, constant, clip_time, life_time, delta_time, random, temporary, variable, query, store_temporary,
         store_variable, jump, jump_if_zero, jump_if_found, call, finish, pop, negate, logical_not, abs, floor, ceil,
         round, trunc, sqrt, exp, log, sin, cos, asin, acos, atan, add, subtract, multiply, divide, remainder, pow,
         atan2, min, max, copy_sign, less, less_equal, greater, greater_equal, equal, not_equal);
    ENUM(Parameter::Kind, number, flag, trigger);
    ENUM(Playback, hold, loop, once, ping_pong);
    ENUM(Property, translation, rotation, euler, scale, free_rotation, physics, bone_visibility, morph, ik, closure,
         section_visibility, material_frame, number, visibility, ragdoll, foot_placement, gaze);
    ENUM(Rebind, never, to_frames, to_joints, in_place);
    ENUM(SeenBy, all, others, self, automatic);
    ENUM(Segment, step, linear, catmull_rom, bezier, slerp);
    ENUM(Shading, pbr, toon, unlit);
    ENUM(Shape, sphere, box, capsule);
    ENUM(SkinBlend, linear, spherical, dual_quaternion);
    ENUM(SphereMode, multiply, add, layer);
    ENUM(ViewMode, follow, photo, free);
    ENUM(WearerStatus::State, bare, waiting, preparing, failed, worn);
    ENUM(Winding, counter_clockwise, clockwise);
    ENUM(Wrap, repeat, clamp, mirror);
}

static_assert(no_vertex == UINT32_MAX && no_rotation.w == 1.0F);
static_assert(bone_role_count >= 56 && morph_role_count >= 71);
static_assert(max_blend_points >= 32 && max_influences >= 8 && max_ik_iterations >= 256 && max_machine_depth >= 16);
static_assert(max_formula_steps >= 65'536 && max_formula_stack >= 1024 && max_formula_calls >= 32);
static_assert(formula_budget >= 262'144);
static_assert(component_count(Property::rotation) == 4 && component_count(Property::translation) == 3 &&
              component_count(Property::gaze) == 2 && component_count(Property::morph) == 1);

// FNV-1a's published hash of "a". Saved states hold these keys.
static_assert(formula_key("a") == FormulaKey{0xAF63DC4C8601EC8CU});
static_assert(formula_string("a") == static_cast<double>(0x3DC4C8601EC8CU));

static_assert(std::same_as<ModelPtr, std::shared_ptr<const Model>>);
static_assert(std::same_as<ClipPtr, std::shared_ptr<const Clip>>);
static_assert(std::same_as<FormulaPtr, std::shared_ptr<const Formula>>);
static_assert(std::same_as<StateMachinePtr, std::shared_ptr<const StateMachine>>);
static_assert(std::same_as<AssemblyPtr, std::shared_ptr<const Assembly>>);
static_assert(std::same_as<Status, Result<Done>>);
static_assert(std::same_as<Bytes, vector<std::byte>>);
static_assert(std::same_as<KeyVector, std::array<KeyValue, 3>>);
static_assert(std::same_as<VertexIndex, std::uint32_t>);
static_assert(std::same_as<Executor, std::function<void(std::function<void()>)>>);
static_assert(std::same_as<RangeJob, std::function<void(std::size_t, std::size_t)>>);
static_assert(std::same_as<ParallelFor, std::function<void(std::size_t, const RangeJob&)>>);
static_assert(std::same_as<Transport::Progress, std::function<void(std::uint64_t, std::uint64_t)>>);

template <class... Kinds>
constexpr bool are_indices = ((!Kinds{}.valid() && Kinds{7}.valid() && Kinds{7}.value() == 7 && Kinds{7} == Kinds{7} &&
                               static_cast<std::size_t>(Kinds{7}) == 7) &&
                              ...);

static_assert(are_indices<AnchorIndex, BodyIndex, BoneIndex, ClosureIndex, ColliderIndex, HitShapeIndex, IkChainIndex,
                          MaterialIndex, MemberIndex, MorphIndex, NumberIndex, PaletteIndex, ParameterIndex,
                          SectionIndex, TextureIndex, Index<struct HostTag>>);

template <class... Types>
constexpr bool move_without_throwing = ((std::is_nothrow_move_constructible_v<Types> &&
                                         std::is_nothrow_move_assignable_v<Types>)&&...);

static_assert(move_without_throwing<Animator, AssemblyCache, Character, Crowd, Instance, InstanceState, MeshWorld,
                                    Offscreen, Pose, Renderer, RigSolver, Wardrobe, Wearer>);

template <class... Types>
constexpr bool are_copied = (std::copyable<Types> && ...);

static_assert(are_copied<Binding, BoundMask, CharacterLibrary, Clip, ClipLibrary, Controller, FixedLoop, FloatingOrigin,
                         FolderSource, FollowCamera, Formula, FormulaState, FreeCamera, HostSpace, Humanoid,
                         InfluenceTable, MemorySource, Pack, PointerLock, Pose, Result<ModelPtr>, Skeleton, Stage,
                         Timeline, UrlSource, ZipSource>);

}  // namespace
}  // namespace compat

int main() {
    using namespace compat;
    return run({core_structs, runtime_structs, assembly_structs, reader_structs, enumerations});
}
