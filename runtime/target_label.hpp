#pragma once

#include <sinew/core/channel.hpp>

namespace sinew::detail {

/// What a message calls a target: its name, or else its role.
[[nodiscard]] inline std::string_view label_of(const Target& target) noexcept {
    if (target.name.empty() && target.bone_role != BoneRole::none) {
        return to_string(target.bone_role);
    }
    return target.name.empty() && target.morph_role != MorphRole::none ? to_string(target.morph_role)
                                                                       : std::string_view{target.name};
}

}  // namespace sinew::detail
