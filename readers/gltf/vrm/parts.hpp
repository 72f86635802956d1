#pragma once

#include "readers/gltf/vrm/source.hpp"

// The readers of each part of VRM. Each `avatar` is the extension `VRMC_vrm`, or for the legacy
// readers `VRM`. A `skeleton` has the model's bones, with their roles and in Sinew's space.

namespace sinew::detail::gltf::vrm {

enum class Version : std::uint8_t { legacy, current };

/// Whether the left arm and the left leg both lie on the +X side of the right ones.
[[nodiscard]] bool faces_forward(const Skeleton& skeleton);

/// Turns a model that faces -Z, and its clips, to face +Z. Every bone's frame turns with it, so
/// rest rotations that were identities still are.
void turn_around(ModelBuilder& model, std::span<ClipBuilder> clips);

/// The name, the credits and the licence, in words and as records.
void read_meta(json::Value meta, Version version, Budget& budget, Metadata& metadata);

/// The role of each of `bone_count` bones. Warns of those that a humanoid must have and this lacks.
[[nodiscard]] std::vector<BoneRole> read_roles(json::Value humanoid, Version version, const Source& source,
                                               std::size_t bone_count);

/// Gives each section its first-person flag. The sections must still be in the order of their nodes.
void read_first_person(json::Value first_person, Version version, const Source& source, Mesh& mesh);

/// Nothing if the avatar has no look-at or no head.
[[nodiscard]] std::optional<Gaze> read_gaze(json::Value avatar, const Skeleton& skeleton);
[[nodiscard]] std::optional<Gaze> read_legacy_gaze(json::Value avatar, const Source& source, const Skeleton& skeleton);

/// Makes the materials that use MToon toon ones. Returns each material's place among those of its alpha mode.
[[nodiscard]] std::vector<float> read_mtoon(const Source& source, std::span<Material> materials);
[[nodiscard]] std::vector<float> read_legacy_materials(json::Value avatar, const Source& source,
                                                       std::span<Material> materials);

/// Sorts the sections by alpha mode, and then by their material's place in `queue`.
void order_sections(Mesh& mesh, std::span<const Material> materials, std::span<const float> queue);

/// Makes the vertices of toon materials white, with a warning, as MToon ignores their colours.
void clear_toon_vertex_colors(Mesh& mesh, std::span<const Material> materials, Report& report);

/// The avatar's expressions, as morphs to follow the model's own. Its materials must be final.
[[nodiscard]] std::vector<Morph> read_expressions(json::Value avatar, const Source& source, const ModelBuilder& model);
[[nodiscard]] std::vector<Morph> read_legacy_expressions(json::Value avatar, const Source& source,
                                                         const ModelBuilder& model);

/// Appends expressions to the model's morphs. A target that one of them drives loses its default
/// weight, and one that has an expression's name gets its section's name in front.
void add_expressions(std::vector<Morph> expressions, const Source& source, ModelBuilder& model,
                     std::span<ClipBuilder> clips);

/// The nodes' `VRMC_node_constraint`, less those that close a loop.
[[nodiscard]] std::vector<Constraint> read_constraints(const Source& source, const Skeleton& skeleton);

/// Fills in the rig's springs and colliders, from `VRMC_springBone` or from `secondaryAnimation`.
void read_springs(json::Value extension, const Source& source, const Skeleton& skeleton, Rig& rig);
void read_legacy_springs(json::Value avatar, const Source& source, const Skeleton& skeleton, Rig& rig);

/// Rewrites clips on the file's own nodes, as `VRMC_vrm_animation` says, so that they suit any humanoid.
/// Returns an empty morph for each expression that the extension names.
std::vector<Morph> bind_by_role(json::Value extension, std::span<const BoneRole> roles, const Source& source,
                                const Skeleton& skeleton, std::span<ClipBuilder> clips);

/// The yaw and pitch of +Z as a curve of rotations turns it. No curve of angles is exactly a curve
/// of rotations, so keys are added where the two would part.
[[nodiscard]] Curve gaze_curve(const Curve& rotations, Budget& budget, json::Value place);

}  // namespace sinew::detail::gltf::vrm
