#include <sinew/readers/definitions/rig.hpp>

#include "readers/definitions/rig_geometry.hpp"
#include "readers/definitions/rig_parts.hpp"
#include "readers/io/files.hpp"

#include <glm/common.hpp>

namespace sinew {
namespace detail::definitions {
namespace {

constexpr std::uint32_t newest_version = 1;

constexpr auto top_level_keys = std::to_array<std::string_view>(
    {"kind", "version", "bones", "roles", "inheritances", "fixed_axes", "constraints", "pins", "gaze", "ik_chains",
     "closures", "foot_placement", "colliders", "springs", "bodies", "joints", "physics", "anchors", "hit_shapes"});

Anchor read_anchor(Value value, const RigDraft& draft) {
    const auto [name, bone, at, rotation, scale] = fields(value, "name", "bone", "at", "rotation", "scale");
    Anchor anchor{read_new_name(required(name, "a name"), draft.rig().anchors)};
    anchor.bone = draft.optional_bone(bone);
    const BoneFrame frame{draft, anchor.bone};
    anchor.offset = frame.to_local(RigidTransform{frame.place(at), frame.rotation(rotation)});
    anchor.offset.scale *= scale ? scale.as<float>() : 1.0F;
    return anchor;
}

HitShape read_hit_shape(Value value, const RigDraft& draft) {
    const auto [name, bone, shape, at, to, radius, size, rotation] =
        fields(value, "name", "bone", "shape", "at", "to", "radius", "size", "rotation");
    HitShape hit_shape{read_name(name)};
    hit_shape.bone = draft.optional_bone(bone);
    const BoneFrame frame{draft, hit_shape.bone};
    const Solid solid = frame.solid(value);
    const Transform local = frame.to_local(solid.rest);
    hit_shape.shape = solid.shape;
    hit_shape.size = solid.size * glm::abs(local.scale);
    hit_shape.offset = {local.translation, local.rotation};
    return hit_shape;
}

ModelPtr add_rig(std::span<const std::byte> bytes, const Model& model, const Limits& limits, Report& report) {
    const json::Document document{bytes, report, limits};
    const Value root = document.root();
    check_header(root, "rig", newest_version);
    check_keys(root, top_level_keys);
    RigDraft draft{model, limits};
    add_bones(root, draft);
    add_bone_rules(root, draft);
    add_ik(root, draft);
    add_physics(root, draft);
    draft.add_all(root["anchors"], draft.rig().anchors, "anchor", read_anchor);
    draft.add_all(root["hit_shapes"], draft.rig().hit_shapes, "hit shape", read_hit_shape);
    return report.take(std::move(draft).build());
}

}  // namespace
}  // namespace detail::definitions

Result<ModelPtr> read_rig(std::span<const std::byte> bytes, const Model& model, const ReadOptions& options) {
    return detail::guarded(detail::Report{options.file_name, options.strict}, [&](detail::Report& report) {
        return detail::definitions::add_rig(bytes, model, options.limits, report);
    });
}

Result<ModelPtr> load_rig(std::string_view path, const Model& model, const ReadOptions& options) {
    const std::string_view name = options.file_name.empty() ? path : options.file_name;
    return detail::guarded(detail::Report{name, options.strict}, [&](detail::Report& report) {
        const Bytes bytes = detail::read_file(path, options.limits.max_file_bytes);
        return detail::definitions::add_rig(bytes, model, options.limits, report);
    });
}

}  // namespace sinew
