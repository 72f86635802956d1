#include "readers/gltf/vrm/names.hpp"

#include "src/text.hpp"

#include <algorithm>
#include <array>

namespace sinew::detail::gltf::vrm {
namespace {

// In the order of their roles, from the one after `none`.
constexpr auto legacy_preset_names =
    std::to_array<std::string_view>({"a", "i", "u", "e", "o", "blink", "blink_l", "blink_r", "lookup", "lookdown",
                                     "lookleft", "lookright", "neutral", "joy", "angry", "sorrow", "fun"});

static_assert(legacy_preset_names.size() == static_cast<std::size_t>(MorphRole::relaxed));

std::string camel_case(std::string_view name) {
    std::string camel;
    for (std::size_t place = 0; place < name.size(); ++place) {
        camel += name[place] == '_' ? static_cast<char>(name[++place] - 'a' + 'A') : name[place];
    }
    return camel;
}

/// The role up to `last` that has this name.
template <class Role>
Role find_role(std::string_view name, Role last) {
    auto role = last;
    while (role != Role::none && name_of(role) != name) {
        role = static_cast<Role>(static_cast<int>(role) - 1);
    }
    return role;
}

}  // namespace

std::string name_of(BoneRole role) { return camel_case(to_string(role)); }

BoneRole find_bone_role(std::string_view name) { return find_role(name, BoneRole::right_little_distal); }

BoneRole find_legacy_bone_role(std::string_view name) {
    // The first two bones of a thumb had the names of a finger's.
    if (name == "leftThumbProximal" || name == "rightThumbProximal") {
        return name.starts_with("left") ? BoneRole::left_thumb_metacarpal : BoneRole::right_thumb_metacarpal;
    }
    if (name == "leftThumbIntermediate" || name == "rightThumbIntermediate") {
        return name.starts_with("left") ? BoneRole::left_thumb_proximal : BoneRole::right_thumb_proximal;
    }
    return find_bone_role(name);
}

std::string name_of(MorphRole role) { return camel_case(to_string(role)); }

MorphRole find_preset(std::string_view name) { return find_role(name, MorphRole::surprised); }

MorphRole find_legacy_preset(std::string_view name) {
    const auto* found = std::ranges::find(legacy_preset_names, ascii_lower(name));
    return found == legacy_preset_names.end() ? MorphRole::none
                                              : static_cast<MorphRole>(found - legacy_preset_names.begin() + 1);
}

}  // namespace sinew::detail::gltf::vrm
