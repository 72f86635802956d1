#include <sinew/readers/definitions/outfit.hpp>

#include "readers/definitions/fields.hpp"
#include "readers/definitions/outfit_words.hpp"
#include "readers/definitions/rig_geometry.hpp"
#include "readers/io/files.hpp"
#include "readers/json/recognition.hpp"

namespace sinew {
namespace detail::definitions {
namespace {

std::vector<std::string> read_texts(Value list) {
    return read_list(list, [](Value text) { return text.as<std::string>(); });
}

Region read_region(Value value) {
    const auto [name, sections, materials, bones, with_descendants, min_weight, triangles] =
        fields(value, "name", "sections", "materials", "bones", "with_descendants", "min_weight", "triangles");
    Region region;
    region.name = read_name(name);
    region.sections = read_texts(sections);
    region.materials = read_texts(materials);
    region.bones = read_texts(bones);
    read_optional(with_descendants, region.with_descendants);
    read_optional(min_weight, region.min_weight);
    region.triangles = read_list(triangles, [](Value triangle) { return triangle.as<std::uint32_t>(); });
    return region;
}

NameRules read_name_rules(Value value) {
    const auto [prefixes, suffixes, separators, any_case] =
        fields(value, "prefixes", "suffixes", "separators", "any_case");
    NameRules rules;
    rules.prefixes = read_texts(prefixes);
    rules.suffixes = read_texts(suffixes);
    read_optional(separators, rules.separators);
    read_optional(any_case, rules.any_case);
    return rules;
}

BoneMapping::Pair read_pair(Value value) {
    const auto [part, body] = fields(value, "part", "body");
    BoneMapping::Pair pair{read_name(part)};
    read_optional(body, pair.body);
    return pair;
}

BoneMapping read_mapping(Value value) {
    const auto [by, names, pairs, rebind, takes_body_rules] =
        fields(value, "by", "names", "pairs", "rebind", "takes_body_rules");
    BoneMapping mapping;
    read_optional(by, mapping_kinds, "way to map bones", mapping.by);
    if (names) {
        mapping.names = read_name_rules(names);
    }
    mapping.pairs = read_list(pairs, read_pair);
    read_optional(rebind, rebind_kinds, "way to rebind", mapping.rebind);
    read_optional(takes_body_rules, mapping.takes_body_rules);
    return mapping;
}

RigidTransform read_offset(Value value) {
    const auto [position, rotation] = fields(value, "position", "rotation");
    RigidTransform offset;
    read_optional(position, offset.position);
    if (rotation.size() == 4) {
        const auto [x, y, z, w] = rotation.as<std::array<float, 4>>();
        offset.rotation = {w, x, y, z};
    } else if (rotation) {
        offset.rotation = euler_to_rotation(read_angles(rotation));
    }
    return offset;
}

Mount read_mount(Value value) {
    const auto [bone, role, anchor, offset, scale] = fields(value, "bone", "role", "anchor", "offset", "scale");
    Mount mount;
    read_optional(bone, mount.bone);
    if (role) {
        mount.role = find_bone_role(role.as<std::string_view>(), role);
    }
    read_optional(anchor, mount.anchor);
    if (offset) {
        mount.offset = read_offset(offset);
    }
    read_optional(scale, mount.scale);
    return mount;
}

MorphSetting read_morph_setting(Value value) {
    const auto [morph, weight] = fields(value, "morph", "weight");
    MorphSetting setting{read_name(morph)};
    read_optional(weight, setting.weight);
    return setting;
}

OutfitBody read_body(Value value) {
    const auto [source, sections, regions] = fields(value, "source", "sections", "regions");
    OutfitBody body;
    body.source = read_name(source);
    body.sections = read_texts(sections);
    body.regions = read_list(regions, read_region);
    return body;
}

Part read_part(Value value) {
    const auto [source, name, slot, sections, bones, mount, regions, hides, body_morphs, joins_morphs,
                collides_with_body] = fields(value, "source", "name", "slot", "sections", "bones", "mount", "regions",
                                             "hides", "body_morphs", "joins_morphs", "collides_with_body");
    Part part;
    part.source = read_name(source);
    read_optional(name, part.name);
    read_optional(slot, part.slot);
    part.sections = read_texts(sections);
    if (bones) {
        part.bones = read_mapping(bones);
    }
    if (mount) {
        part.mount = read_mount(mount);
    }
    part.regions = read_list(regions, read_region);
    part.hides = read_texts(hides);
    part.body_morphs = read_list(body_morphs, read_morph_setting);
    read_optional(joins_morphs, part.joins_morphs);
    read_optional(collides_with_body, part.collides_with_body);
    return part;
}

AssemblySettings read_settings(Value value) {
    const auto [bind_tolerance, merge_sections, weld_normals, weld_distance, weld_angle] =
        fields(value, "bind_tolerance", "merge_sections", "weld_normals", "weld_distance", "weld_angle");
    AssemblySettings settings;
    read_optional(bind_tolerance, settings.bind_tolerance);
    read_optional(merge_sections, settings.merge_sections);
    read_optional(weld_normals, settings.weld_normals);
    read_optional(weld_distance, settings.weld_distance);
    if (weld_angle) {
        static_cast<void>(weld_angle.as<float>());  // Refuses what a float can't hold.
        settings.weld_angle = to_radians(weld_angle.as<double>());
    }
    return settings;
}

Outfit read_file_of_outfit(std::span<const std::byte> bytes, const Limits& limits, Report& report) {
    const json::Document document{bytes, report, limits};
    check_header(document.root(), "outfit", newest_outfit_version);
    const auto [kind, version, body, parts, hidden, settings] =
        fields(document.root(), "kind", "version", "body", "parts", "hidden", "settings");
    Outfit outfit;
    outfit.body = read_body(body);
    outfit.parts = read_list(parts, read_part);
    outfit.hidden = read_texts(hidden);
    if (settings) {
        outfit.settings = read_settings(settings);
    }
    return outfit;
}

}  // namespace
}  // namespace detail::definitions

bool is_outfit(std::span<const std::byte> bytes) noexcept {
    return detail::json::has_any(bytes, {{.key = "kind", .text = "outfit"}, {.key = "source", .within = "body"}});
}

Result<Outfit> read_outfit(std::span<const std::byte> bytes, const ReadOptions& options) {
    return detail::guarded(detail::Report{options.file_name, options.strict}, [&](detail::Report& report) {
        return detail::definitions::read_file_of_outfit(bytes, options.limits, report);
    });
}

Result<Outfit> load_outfit(std::string_view path, const ReadOptions& options) {
    const std::string_view name = options.file_name.empty() ? path : options.file_name;
    return detail::guarded(detail::Report{name, options.strict}, [&](detail::Report& report) {
        const Bytes bytes = detail::read_file(path, options.limits.max_file_bytes);
        return detail::definitions::read_file_of_outfit(bytes, options.limits, report);
    });
}

}  // namespace sinew
