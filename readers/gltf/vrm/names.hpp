#pragma once

#include <sinew/core/roles.hpp>

#include <string>
#include <string_view>

// VRM's names for roles. Looking up one that is unknown gives `none`.

namespace sinew::detail::gltf::vrm {

/// Such as "leftUpperArm".
[[nodiscard]] std::string name_of(BoneRole role);
[[nodiscard]] BoneRole find_bone_role(std::string_view name);
[[nodiscard]] BoneRole find_legacy_bone_role(std::string_view name);

/// Such as "blinkLeft". The role must be that of a preset expression.
[[nodiscard]] std::string name_of(MorphRole role);
[[nodiscard]] MorphRole find_preset(std::string_view name);
[[nodiscard]] MorphRole find_legacy_preset(std::string_view name);

}  // namespace sinew::detail::gltf::vrm
