#include "readers/gltf/vrm/vrm.hpp"

#include "readers/gltf/vrm/parts.hpp"

namespace sinew::detail::gltf::vrm {
namespace {

/// One of the file's 1.0 extensions, with a warning if it says that it is of another version.
json::Value current_extension(json::Value root, std::string_view name) {
    const json::Value extension = extension_of(root, name);
    const json::Value version = extension["specVersion"];
    if (const auto number = version.get<std::string_view>("1.0"); !number.starts_with("1.0")) {
        version.warn(Code::unsupported, concat("version ", quote(number), " is read as 1.0"));
    }
    return extension;
}

class ExtensionReader {
public:
    ExtensionReader(const Source& source, ModelBuilder& model, std::span<ClipBuilder> clips, Report& report)
        : source_(source), model_(model), clips_(clips), report_(report) {}

    void read_legacy(json::Value avatar) {
        model_.metadata.format = "VRM 0.x";
        read_identity(avatar, Version::legacy);
        source_.is_turned = !faces_forward(build_skeleton());
        if (source_.is_turned) {
            turn_around(model_, clips_);
        } else {
            avatar.warn(Code::malformed, "the avatar faces +Z, though in VRM 0.x it should face -Z; it is not turned");
        }
        finish_materials(read_legacy_materials(avatar, source_, model_.materials));
        add_expressions(read_legacy_expressions(avatar, source_, model_), source_, model_, clips_);
        const Skeleton skeleton = build_skeleton();
        model_.rig.gaze = read_legacy_gaze(avatar, source_, skeleton);
        model_.rig.constraints = read_constraints(source_, skeleton);
        read_legacy_springs(avatar, source_, skeleton, model_.rig);
    }

    /// `avatar` is absent in a motion, and in plain glTF that has only springs, constraints or MToon.
    void read_current(json::Value avatar) {
        if (avatar) {
            model_.metadata.format = "VRM 1.0";
            read_identity(avatar, Version::current);
        }
        finish_materials(read_mtoon(source_, model_.materials));
        add_expressions(read_expressions(avatar, source_, model_), source_, model_, clips_);
        const Skeleton skeleton = build_skeleton();
        model_.rig.gaze = read_gaze(avatar, skeleton);
        model_.rig.constraints = read_constraints(source_, skeleton);
        read_springs(current_extension(source_.root, "VRMC_springBone"), source_, skeleton, model_.rig);
    }

    void read_motion(json::Value motion, bool has_avatar) {
        const std::vector<BoneRole> roles =
            read_roles(motion["humanoid"], Version::current, source_, model_.bones.size());
        std::vector<Morph> expressions = bind_by_role(motion, roles, source_, build_skeleton(), clips_);
        if (!has_avatar) {
            model_.metadata.format = "VRMA 1.0";
            assign(roles);
            add_expressions(std::move(expressions), source_, model_, {});
        }
    }

private:
    void read_identity(json::Value avatar, Version version) {
        const auto [meta, humanoid, first_person] = avatar.pick("meta", "humanoid", "firstPerson");
        read_meta(meta, version, source_.budget, model_.metadata);
        if (!humanoid) {
            avatar.warn(Code::invalid_rig, "the avatar has no humanoid, so motions can't find its bones by role");
        }
        assign(read_roles(humanoid, version, source_, model_.bones.size()));
        read_first_person(first_person, version, source_, model_.mesh);
    }

    void assign(std::span<const BoneRole> roles) {
        for (std::size_t bone = 0; bone < roles.size(); ++bone) {
            model_.bones[bone].role = roles[bone];
        }
    }

    void finish_materials(std::span<const float> queue) {
        order_sections(model_.mesh, model_.materials, queue);
        clear_toon_vertex_colors(model_.mesh, model_.materials, report_);
    }

    /// The scene has already been held to the limit on bones.
    Skeleton build_skeleton() { return report_.take(Skeleton::create(model_.bones, {.max_bones = UINT32_MAX})); }

    Source source_;
    ModelBuilder& model_;
    std::span<ClipBuilder> clips_;
    Report& report_;
};

}  // namespace

bool is_used(json::Value root) {
    const auto [declared, extensions] = root.pick("extensionsUsed", "extensions");
    bool uses = false;
    for (const json::Value name : declared.elements()) {
        uses = uses || name.as<std::string_view>().starts_with("VRM");
    }
    for (const json::Member extension : (extensions.is_object() ? extensions : json::Value{}).members()) {
        uses = uses || extension.key.starts_with("VRM");
    }
    return uses;
}

void read_extensions(const Source& source, ModelBuilder& model, std::span<ClipBuilder> clips, Report& report) {
    const json::Value avatar = current_extension(source.root, "VRMC_vrm");
    const json::Value legacy_avatar = extension_of(source.root, "VRM");
    ExtensionReader reader{source, model, clips, report};
    if (legacy_avatar && avatar) {
        legacy_avatar.warn(Code::unsupported, "the file is also VRM 1.0, which is read instead");
    }
    if (legacy_avatar && !avatar) {
        reader.read_legacy(legacy_avatar);
    } else {
        reader.read_current(avatar);
    }
    if (const json::Value motion = current_extension(source.root, "VRMC_vrm_animation")) {
        reader.read_motion(motion, avatar || legacy_avatar);
    }
}

}  // namespace sinew::detail::gltf::vrm
