#include "readers/definitions/outfit_words.hpp"
#include "tools/sinew/allowance.hpp"
#include "tools/sinew/outfits.hpp"
#include "tools/sinew/outputs.hpp"
#include "tools/sinew/render.hpp"

#include <sinew/readers/outfit_sources.hpp>

#include <algorithm>

namespace sinew::cli {
namespace {

using detail::concat;
using detail::quote;

constexpr Option outfit_option{"--outfit", "FILE", "Start from this outfit file. A BODY replaces its body."};
constexpr Option hide_option{"--hide", "REGION", "Remove a region, section or material: the body's, or PART/REGION."};
constexpr Option keep_option{"--keep", "SECTION", "Keep only these sections: the body's, or PART/SECTION."};
constexpr Option mount_option{"--mount", "PART=BONE", "Hang a whole part under a bone, role:ROLE or anchor:NAME."};
constexpr Option offset_option{"--offset", "PART=X,Y,Z", "Move a mounted part by metres along its bone's axes."};
constexpr Option rebind_option{"--rebind", "HOW", "Fit garments of another bind: to_frames, to_joints or in_place."};
constexpr Option by_role_option{"--by-role", "", "Match the garments' bones by humanoid role, not by name."};
constexpr Option body_rules_option{"--body-rules", "", "Let shared bones take the body's parents and physics."};
constexpr Option weld_option{"--weld", "", "Weld the normals where pieces meet."};

constexpr std::array options =
    join_options(std::array{outfit_option, hide_option, keep_option, mount_option, offset_option, rebind_option,
                            by_role_option, body_rules_option, weld_option},
                 picture_options, gltf_file_options, sinew_file_options);

/// The part whose name and `separator` start the text, which loses them. Null if there is none.
Part* take_part(Outfit& outfit, std::string_view& text, char separator) {
    for (Part& part : outfit.parts) {
        if (text.starts_with(part.name + separator)) {
            text.remove_prefix(part.name.size() + 1);
            return &part;
        }
    }
    return nullptr;
}

Part& take_assigned_part(Outfit& outfit, std::string_view& text, const Option& option) {
    if (Part* part = take_part(outfit, text, '=')) {
        return *part;
    }
    std::string names;
    for (const Part& part : outfit.parts) {
        names += concat(names.empty() ? "; the parts are " : ", ", quote(part.name));
    }
    throw UsageError{concat(option.name, " needs ", option.value, ", not ", quote(text), names)};
}

Mount parse_mount(std::string_view text) {
    const std::string_view name = text.substr(text.find(':') + 1);
    Mount mount;
    if (text.starts_with("anchor:")) {
        mount.anchor = name;
    } else if (text.starts_with("role:")) {
        for (std::size_t role = 1; role < bone_role_count; ++role) {
            mount.role = to_string(static_cast<BoneRole>(role)) == name ? static_cast<BoneRole>(role) : mount.role;
        }
        if (mount.role == BoneRole::none) {
            throw UsageError{concat("there is no bone role ", quote(name))};
        }
    } else {
        mount.bone = text;
    }
    return mount;
}

void add_mounts(const Arguments& arguments, Outfit& outfit) {
    for (std::string_view text : arguments.texts(mount_option)) {
        Part& part = take_assigned_part(outfit, text, mount_option);
        part.mount = parse_mount(text);
    }
    for (std::string_view text : arguments.texts(offset_option)) {
        Part& part = take_assigned_part(outfit, text, offset_option);
        const std::optional<std::vector<double>> metres = parse_numbers(text);
        if (!part.mount || !metres || metres->size() != 3) {
            throw UsageError{concat(offset_option.name, " needs a mounted part and three numbers, as in hat=0,0.2,0")};
        }
        part.mount->offset.position = {(*metres)[0], (*metres)[1], (*metres)[2]};
    }
}

Rebind parse_rebind(std::string_view text) {
    const auto& kinds = detail::definitions::rebind_kinds;
    const auto* const found = std::find(kinds.begin(), kinds.end(), text);
    if (found == kinds.end()) {
        throw UsageError{concat(rebind_option.name, " needs to_frames, to_joints or in_place, not ", quote(text))};
    }
    return static_cast<Rebind>(found - kinds.begin());
}

void map_bones(const Arguments& arguments, BoneMapping& mapping) {
    if (const std::optional<std::string_view> how = arguments.text(rebind_option)) {
        mapping.rebind = parse_rebind(*how);
    }
    mapping.by = arguments.has(by_role_option) ? BoneMapping::By::role : mapping.by;
    mapping.takes_body_rules |= arguments.has(body_rules_option);
}

/// The body and the parts, with keys that are addresses from the working folder.
Outfit named_pieces(const Arguments& arguments) {
    const std::span<const std::string_view> operands = arguments.operands();
    const std::optional<std::string_view> file = arguments.text(outfit_option);
    if (!file && operands.empty()) {
        throw UsageError{concat("BODY or ", outfit_option.name, " is missing")};
    }
    Outfit outfit = file ? take(load_located_outfit(*file, allowed())) : Outfit{};
    for (std::size_t index = 0; index < operands.size(); ++index) {
        if (index > 0) {
            add_part(outfit, operands[index]);
        } else if (!file && is_outfit_file(operands[0])) {
            outfit = take(load_located_outfit(operands[0], allowed()));
        } else {
            outfit.body.source = operands[0];
        }
    }
    return outfit;
}

void run(const Arguments& arguments) {
    const std::optional<std::string_view> path = arguments.text(output_option);
    if (!path) {
        throw UsageError{concat(output_option.name, ' ', output_option.value, " is missing")};
    }
    const Output& output = find_output(*path, Outputs::models_and_pictures, arguments);
    Outfit outfit = named_pieces(arguments);
    for (const std::string_view region : arguments.texts(hide_option)) {
        outfit.hidden.emplace_back(region);
    }
    for (std::string_view section : arguments.texts(keep_option)) {
        Part* const part = take_part(outfit, section, '/');
        (part != nullptr ? part->sections : outfit.body.sections).emplace_back(section);
    }
    add_mounts(arguments, outfit);
    for (Part& part : outfit.parts) {
        map_bones(arguments, part.bones);
    }
    outfit.settings.weld_normals |= arguments.has(weld_option);
    output.write({outfit.body.source, &outfit}, *path, arguments);
}

}  // namespace

const Command assemble_command{
    .name = "assemble",
    .summary = "Dress a body in parts of any format, and draw or save the result.",
    .usage = "BODY [PART...] [--hide REGION]... [--outfit FILE] [OPTIONS] -o OUT.png|.glb|.gltf|.sinew",
    .options = options,
    .examples =
        "  sinew assemble hero.glb boots.glb coat.glb --hide Feet -o hero.png\n"
        "  sinew assemble hero.pmx hat.bbmodel --mount hat=role:head --offset hat=0,0.2,0 -o hat.png\n"
        "  sinew assemble hero.pmx coat.glb --motion walk.vmd --motion run.vmd -o hero.sinew\n"
        "  sinew assemble hero.pmx coat.glb --motion dance.vmd --physics -o hero.glb\n"
        "  sinew assemble --outfit hero.outfit.json --clip walk --time 0,0.5 -o walk.png\n",
    .run = run,
};

}  // namespace sinew::cli
