#include <sinew/runtime/mismatch.hpp>

#include "runtime/bound_clip.hpp"
#include "runtime/humanoid/body.hpp"
#include "runtime/pose_access.hpp"
#include "src/text.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace sinew {
namespace {

using detail::concat;
using detail::is_bone_property;

bool is_optional(BoneRole role) noexcept {
    return detail::is_detail(role) || detail::as_left(role) == BoneRole::left_shoulder ||
           (role >= BoneRole::chest && role <= BoneRole::neck);
}

/// How many different bones the clip names. `needed_only` leaves out the optional ones that the model lacks.
std::size_t count_named_bones(const Binding& binding, bool needed_only = false) {
    const std::set<std::string_view> unmatched{binding.unmatched().begin(), binding.unmatched().end()};
    const auto is_excused = [&](const Target& target) {
        return needed_only && is_optional(target.bone_role) && unmatched.contains(target.name);
    };
    std::set<std::tuple<std::string_view, BoneRole, std::optional<std::uint32_t>>> bones;
    for (const Channel& channel : binding.clip().channels()) {
        if (is_bone_property(channel.property) && !is_excused(channel.target)) {
            bones.emplace(channel.target.name, channel.target.bone_role, channel.target.index);
        }
    }
    return bones.size();
}

/// How many of the model's bones the clip drives.
std::size_t count_driven_bones(const Binding& binding) {
    const Pose& pose = detail::BoundClip::of(binding).start;
    std::size_t count = 0;
    for (std::uint32_t bone = 0; bone < detail::PoseAccess::layout(pose).bone_count; ++bone) {
        bool is_driven = false;
        for (std::uint8_t property = 0; is_bone_property(Property{property}); ++property) {
            is_driven = is_driven || pose.is_written(Property{property}, bone);
        }
        count += is_driven ? 1 : 0;
    }
    return count;
}

std::string verdict(const Binding& binding) {
    const std::size_t named = count_named_bones(binding);
    const std::size_t driven = count_driven_bones(binding);
    if (named == 0) {
        const std::size_t matched = binding.matched_channels();
        return concat(matched == 0 ? "none" : concat(matched), " of its ", binding.clip().channels().size(),
                      " channels match");
    }
    if (is_for_another_skeleton(binding)) {
        return driven == 0
                   ? "none of its bones match, so it is for another skeleton"
                   : concat("few of its bones match (", driven, " of ", named, "), so it may be for another skeleton");
    }
    if (2 * driven < named) {
        return concat(driven, " of its ", named, " bones match, as the model has fewer of a humanoid's optional ones");
    }
    if (driven < named) {
        return concat(2 * driven == named ? "half" : "most", " of its bones match (", driven, " of ", named, ')');
    }
    return "all of its bones match";
}

std::string missed_names(const Binding& binding, std::size_t most) {
    std::set<std::string_view> bones;
    for (const Channel& channel : binding.clip().channels()) {
        if (is_bone_property(channel.property)) {
            bones.insert(channel.target.name);
        }
    }
    std::vector<std::string> names = binding.unmatched();
    std::stable_partition(names.begin(), names.end(), [&](const std::string& name) { return bones.contains(name); });
    std::string text;
    for (std::size_t index = 0; index < std::min(names.size(), most); ++index) {
        text += concat(index == 0 ? "; the model has no " : ", ", detail::quote(names[index]));
    }
    return names.size() > most && most > 0 ? concat(text, " and ", names.size() - most, " more") : text;
}

}  // namespace

bool is_for_another_skeleton(const Binding& binding) {
    return 2 * count_driven_bones(binding) < count_named_bones(binding, true);
}

std::optional<Diagnostic> describe_mismatch(const Binding& binding, std::size_t max_names) {
    if (binding.unmatched().empty()) {
        return std::nullopt;
    }
    return Diagnostic{.code = Code::unmatched_channel,
                      .place = concat("clip ", detail::quote(binding.clip().name())),
                      .cause = verdict(binding) + missed_names(binding, max_names)};
}

}  // namespace sinew
