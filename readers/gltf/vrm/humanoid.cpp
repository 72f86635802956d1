#include "readers/gltf/vrm/names.hpp"
#include "readers/gltf/vrm/parts.hpp"

#include <bitset>

namespace sinew::detail::gltf::vrm {
namespace {

using enum BoneRole;

constexpr std::array required_roles{hips,
                                    spine,
                                    head,
                                    left_upper_leg,
                                    left_lower_leg,
                                    left_foot,
                                    right_upper_leg,
                                    right_lower_leg,
                                    right_foot,
                                    left_upper_arm,
                                    left_lower_arm,
                                    left_hand,
                                    right_upper_arm,
                                    right_lower_arm,
                                    right_hand};

/// Gives each role to one bone and each bone one role.
class Casting {
public:
    Casting(const Source& source, std::size_t bone_count) : source_(source), roles_(bone_count) {}

    void add(json::Value entry, std::string_view name, BoneRole role) {
        if (role == none) {
            entry.warn(Code::unsupported, concat(quote(name), " is not a humanoid bone; it is ignored"));
            return;
        }
        const BoneIndex bone = source_.find_bone(entry["node"]);
        if (!bone.valid()) {
            return;
        }
        if (is_cast(role)) {
            entry.warn(Code::invalid_rig, concat(quote(name), " is listed twice; the first is kept"));
        } else if (roles_[bone] != none) {
            entry.warn(Code::invalid_rig, concat("the node is already ", name_of(roles_[bone]), ", which it stays"));
        } else {
            roles_[bone] = role;
            cast_.set(static_cast<std::size_t>(role));
        }
    }

    [[nodiscard]] std::vector<BoneRole> finish(json::Value humanoid) && {
        std::string missing;
        for (const BoneRole role : required_roles) {
            missing += is_cast(role) ? "" : concat(missing.empty() ? "" : ", ", name_of(role));
        }
        if (humanoid && !missing.empty()) {
            humanoid.warn(Code::invalid_rig, concat("required bones are missing, and won't be animated: ", missing));
        }
        return std::move(roles_);
    }

private:
    [[nodiscard]] bool is_cast(BoneRole role) const { return cast_.test(static_cast<std::size_t>(role)); }

    const Source& source_;
    std::vector<BoneRole> roles_;
    std::bitset<UINT8_MAX + 1> cast_;
};

}  // namespace

std::vector<BoneRole> read_roles(json::Value humanoid, Version version, const Source& source, std::size_t bone_count) {
    Casting casting{source, bone_count};
    const json::Value bones = humanoid["humanBones"];
    if (version == Version::legacy) {
        for (const json::Value entry : bones.elements()) {
            const auto name = entry["bone"].get<std::string_view>();
            casting.add(entry, name, find_legacy_bone_role(name));
        }
    } else {
        // Files from 1.0's drafts, and motions converted from 0.x rigs, still have the old thumbs.
        const auto [left, right] = bones.pick("leftThumbIntermediate", "rightThumbIntermediate");
        const auto find_role = left || right ? find_legacy_bone_role : find_bone_role;
        if (left || right) {
            bones.warn(Code::malformed, "the thumbs have their names from VRM 0.x, and are read as those");
        }
        for (const auto [name, entry] : bones.members()) {
            casting.add(entry, name, find_role(name));
        }
    }
    return std::move(casting).finish(humanoid);
}

}  // namespace sinew::detail::gltf::vrm
