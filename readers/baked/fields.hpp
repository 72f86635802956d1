#pragma once

#include <sinew/core/model.hpp>

#include <concepts>
#include <tuple>
#include <type_traits>

// What a `.sinew` file holds of each definition, for reading and writing alike. These lists are frozen:
// docs/formats/sinew.md says how a later field gets a section of its own.

namespace sinew::detail::baked {

/// A `Type`, const or not.
template <class T, class Type>
concept Some = std::same_as<std::remove_const_t<T>, Type>;

/// Defines `fields(value)`, a tuple of references. It stops compiling when `Type` gains a field.
#define SINEW_FIELDS(Type, ...)           \
    auto fields(Some<Type> auto& whole) { \
        auto& [__VA_ARGS__] = whole;      \
        return std::tie(__VA_ARGS__);     \
    }

// By name, since a setting of glm decides their order in memory.
auto fields(Some<glm::quat> auto& rotation) { return std::tie(rotation.x, rotation.y, rotation.z, rotation.w); }

SINEW_FIELDS(Transform, translation, rotation, scale)
SINEW_FIELDS(RigidTransform, position, rotation)
SINEW_FIELDS(Bone, name, parent, rest, rest_euler, role, second_name)

// The mesh.
SINEW_FIELDS(PaletteEntry, bone, inverse_bind)
SINEW_FIELDS(Influence, entry, weight)
SINEW_FIELDS(InfluenceTable::Packed, ends, influences)
SINEW_FIELDS(SphericalCenters, center, first, second)
SINEW_FIELDS(Vertices, positions, normals, tangents, uvs, extra_uvs, colors, outline_scales, influences, blends,
             spherical, source_indices)
SINEW_FIELDS(Section, name, material, first_index, index_count, seen_by)
SINEW_FIELDS(Mesh, vertices, indices, sections)

// Materials.
SINEW_FIELDS(Texture, name, path, bytes)
SINEW_FIELDS(UvTransform, offset, scale, rotation)
SINEW_FIELDS(TextureMap, texture, uv_set, wrap_u, wrap_v, filter, transform)
SINEW_FIELDS(MaterialValues, base_color, emissive, specular, specular_power, ambient, shade_color, rim_color,
             outline_color, outline_width, base_map_tint, sphere_map_tint, ramp_tint, uv_offset, uv_scale)
SINEW_FIELDS(PbrValues, metallic, roughness, occlusion_strength, metallic_roughness_map, occlusion_map)
SINEW_FIELDS(ToonValues, ramp, stock_ramp, sphere_map, sphere_mode, outline, shade_map, shade_shift, shade_hardness,
             shade_replaces_base, rim_power, rim_lift, rim_map, outline_width_map, outline_on_screen)
SINEW_FIELDS(MaterialFrame, texture, uv_offset)
SINEW_FIELDS(Material, name, values, base_map, shading, color_space, alpha_mode, alpha_cutoff, double_sided,
             casts_shadow, receives_shadow, normal_map, normal_scale, emissive_map, pbr, toon, frames, second_name)

// Morphs.
SINEW_FIELDS(VertexOffset, vertex, offset)
SINEW_FIELDS(UvOffset, vertex, offset, uv_set)
SINEW_FIELDS(BoneOffset, bone, translation, rotation)
SINEW_FIELDS(MaterialOffset, material, operation, values)
SINEW_FIELDS(MorphShare, morph, weight)
SINEW_FIELDS(Impulse, body, velocity, angular_impulse, local)
SINEW_FIELDS(MorphOverride, morph, mode)
SINEW_FIELDS(Morph, name, positions, normals, tangents, uvs, bones, materials, group, flip, impulses, default_weight,
             role, second_name, response, overrides)

// The rig.
SINEW_FIELDS(Turn, layer, after_physics)
SINEW_FIELDS(Inheritance, bone, source, rotation, translation, space, turn)
SINEW_FIELDS(FixedAxis, bone, axis, mode)
SINEW_FIELDS(AngleLimits, min, max)
SINEW_FIELDS(IkLink, bone, limits, max_step)
SINEW_FIELDS(IkChain, name, goal, effector, links, iterations, tolerance, enabled, turn, solver, pole, starts_from_rest,
             keeps_effector_rotation, softness, aim_axis)
SINEW_FIELDS(RigidBody, name, bone, mode, shape, size, rest, mass, linear_damping, angular_damping, restitution,
             friction, groups, collides_with, second_name, is_ragdoll)
SINEW_FIELDS(JointAxes, min, max, stiffness)
SINEW_FIELDS(Joint, name, first, second, rest, linear, angular, second_name, bodies_collide)
SINEW_FIELDS(PhysicsSettings, units_per_metre, gravity, steps_per_second, iterations, settle_seconds, stops_slow_bodies,
             spring_steps_per_second)
SINEW_FIELDS(Anchor, name, bone, offset, space)
SINEW_FIELDS(Constraint, bone, source, kind, axis, weight, turn)
SINEW_FIELDS(SpringJoint, bone, tail, stiffness, gravity, drag, radius)
SINEW_FIELDS(Spring, name, joints, colliders, center)
SINEW_FIELDS(Collider, name, bone, kind, position, end, normal, radius, inside)
SINEW_FIELDS(GazeRange, input, output)
SINEW_FIELDS(Gaze, mode, head, origin, left_eye, right_eye, inner, outer, up, down)
SINEW_FIELDS(Closure::End, bone, point)
SINEW_FIELDS(Closure, name, first, second, links, iterations, tolerance, enabled, turn)
SINEW_FIELDS(Pin, bone, source, point, weight, turn)
SINEW_FIELDS(FootPlacement::Leg, chain, foot, toe_length)
SINEW_FIELDS(FootPlacement, hips, legs, max_step, max_tilt, smoothing)
SINEW_FIELDS(HitShape, name, bone, shape, size, offset)
SINEW_FIELDS(Rig, inheritances, fixed_axes, ik_chains, bodies, joints, physics, anchors, constraints, springs,
             colliders, gaze, closures, pins, foot_placement, hit_shapes)

// Clips.
SINEW_FIELDS(FormulaStep, operation, index, number, name, callee)
SINEW_FIELDS(FormulaBuilder, steps)
SINEW_FIELDS(BezierEase, x1, y1, x2, y2)
SINEW_FIELDS(Curve, interpolation, times, values, eases)
SINEW_FIELDS(KeyValue, factor, formula)
SINEW_FIELDS(KeyVector, x, y, z)
SINEW_FIELDS(KeyHandle, time, value)
SINEW_FIELDS(Easing, shape, direction, amount)
SINEW_FIELDS(Keyframe, time, value, after, segment, left, right, easing)
SINEW_FIELDS(Keyframes, keys, cyclic, snap)
SINEW_FIELDS(Target, name, index, bone_role, morph_role, match)
SINEW_FIELDS(Channel, target, property, source, basis)
SINEW_FIELDS(Event, time, name, value, anchor)
SINEW_FIELDS(CameraTrack, target, angles, distance, field_of_view, orthographic)
SINEW_FIELDS(ClipBuilder, name, channels, events, duration, playback, camera, additive)

// Metadata.
SINEW_FIELDS(DisplayGroup, name, second_name, bones, morphs)
SINEW_FIELDS(Record, key, value)
SINEW_FIELDS(Metadata, name, second_name, comment, second_comment, format, credits, terms, display_groups, records,
             terms_bytes)

#undef SINEW_FIELDS

/// The sections of what several items may share. Items name their entries by place.
inline constexpr const char* images_tag = "IMAG";
inline constexpr const char* formulas_tag = "FORM";

/// Calls `visit(tag, part)` for each other section.
void for_each_section(Some<ModelBuilder> auto& parts, const auto& visit) {
    auto& [bones, palette, mesh, morphs, materials, textures, rig, clips, numbers, metadata] = parts;
    visit("META", metadata);
    visit("BONE", bones);
    visit("BIND", palette);
    visit("MESH", mesh);
    visit("MRPH", morphs);
    visit("MATL", materials);
    visit("TEXR", textures);
    visit("RULE", rig);
    visit("NUMB", numbers);
    visit("CLIP", clips);
}

}  // namespace sinew::detail::baked
