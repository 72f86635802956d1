#include "readers/gltf/vrm/names.hpp"

#include "src/text.hpp"

#include <algorithm>
#include <array>

namespace sinew::detail::gltf::vrm {
namespace {

// Each list is in the order of its roles, from the one after `none`.

// clang-format off
constexpr auto bone_names = std::to_array<std::string_view>({
    "hips", "spine", "chest", "upperChest", "neck", "head", "jaw",

    "leftEye", "leftShoulder", "leftUpperArm", "leftLowerArm", "leftHand", "leftUpperLeg", "leftLowerLeg", "leftFoot",
    "leftToes", "leftThumbMetacarpal", "leftThumbProximal", "leftThumbDistal", "leftIndexProximal",
    "leftIndexIntermediate", "leftIndexDistal", "leftMiddleProximal", "leftMiddleIntermediate", "leftMiddleDistal",
    "leftRingProximal", "leftRingIntermediate", "leftRingDistal", "leftLittleProximal", "leftLittleIntermediate",
    "leftLittleDistal",

    "rightEye", "rightShoulder", "rightUpperArm", "rightLowerArm", "rightHand", "rightUpperLeg", "rightLowerLeg",
    "rightFoot", "rightToes", "rightThumbMetacarpal", "rightThumbProximal", "rightThumbDistal", "rightIndexProximal",
    "rightIndexIntermediate", "rightIndexDistal", "rightMiddleProximal", "rightMiddleIntermediate",
    "rightMiddleDistal", "rightRingProximal", "rightRingIntermediate", "rightRingDistal", "rightLittleProximal",
    "rightLittleIntermediate", "rightLittleDistal"});

constexpr auto preset_names = std::to_array<std::string_view>({
    "aa", "ih", "ou", "ee", "oh", "blink", "blinkLeft", "blinkRight", "lookUp", "lookDown", "lookLeft", "lookRight",
    "neutral", "happy", "angry", "sad", "relaxed", "surprised"});

constexpr auto legacy_preset_names = std::to_array<std::string_view>({
    "a", "i", "u", "e", "o", "blink", "blink_l", "blink_r", "lookup", "lookdown", "lookleft", "lookright",
    "neutral", "joy", "angry", "sorrow", "fun"});
// clang-format on

static_assert(bone_names.size() == static_cast<std::size_t>(BoneRole::right_little_distal));
static_assert(preset_names.size() == static_cast<std::size_t>(MorphRole::surprised));
static_assert(legacy_preset_names.size() == static_cast<std::size_t>(MorphRole::relaxed));

template <class Role, std::size_t Count>
Role find_role(const std::array<std::string_view, Count>& names, std::string_view name) {
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? Role::none : static_cast<Role>(found - names.begin() + 1);
}

}  // namespace

std::string_view name_of(BoneRole role) { return bone_names.at(static_cast<std::size_t>(role) - 1); }

BoneRole find_bone_role(std::string_view name) { return find_role<BoneRole>(bone_names, name); }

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

std::string_view name_of(MorphRole role) { return preset_names.at(static_cast<std::size_t>(role) - 1); }

MorphRole find_preset(std::string_view name) { return find_role<MorphRole>(preset_names, name); }

MorphRole find_legacy_preset(std::string_view name) {
    return find_role<MorphRole>(legacy_preset_names, ascii_lower(name));
}

}  // namespace sinew::detail::gltf::vrm
