#include "readers/gltf/vrm/parts.hpp"

#include <glm/trigonometric.hpp>

namespace sinew::detail::gltf::vrm {
namespace {

constexpr std::array<Choice<Gaze::Mode>, 3> modes{
    {{"bone", Gaze::Mode::bones}, {"expression", Gaze::Mode::morphs}, {"BlendShape", Gaze::Mode::morphs}}};

/// A gaze with its mode and bones. Nothing without a head, of which the humanoid has warned.
std::optional<Gaze> begin_gaze(json::Value type, const Skeleton& skeleton) {
    const Gaze gaze{.mode = read_choice(type, modes).value_or(Gaze::Mode::bones),
                    .head = skeleton.find(BoneRole::head),
                    .left_eye = skeleton.find(BoneRole::left_eye),
                    .right_eye = skeleton.find(BoneRole::right_eye)};
    return gaze.head.valid() ? std::optional{gaze} : std::nullopt;
}

GazeRange read_range(json::Value input, json::Value output, Gaze::Mode mode) {
    // An input of 0 is legal, and means that any angle gives the whole output.
    constexpr float least_degrees = 0.01F;
    return {glm::radians(std::max(read_amount(input, 90.0F), least_degrees)),
            mode == Gaze::Mode::bones ? glm::radians(output.get(10.0F)) : output.get(1.0F)};
}

GazeRange read_current_range(json::Value map, Gaze::Mode mode) {
    const auto [input, output] = map.pick("inputMaxValue", "outputScale");
    return read_range(input, output, mode);
}

GazeRange read_legacy_range(json::Value map, Gaze::Mode mode) {
    // Each key of a curve is a time, a value and two slopes.
    constexpr std::array straight{0.0F, 0.0F, 0.0F, 1.0F, 1.0F, 1.0F, 1.0F, 0.0F};
    const auto [input, output, curve] = map.pick("xRange", "yRange", "curve");
    if (curve.size() > 0 && curve.try_as<std::array<float, straight.size()>>() != straight) {
        curve.warn(Code::unsupported, "the curve is taken as a straight line");
    }
    return read_range(input, output, mode);
}

}  // namespace

std::optional<Gaze> read_gaze(json::Value avatar, const Skeleton& skeleton) {
    const json::Value look_at = avatar["lookAt"];
    const auto [type, origin, inner, outer, up, down] =
        look_at.pick("type", "offsetFromHeadBone", "rangeMapHorizontalInner", "rangeMapHorizontalOuter",
                     "rangeMapVerticalUp", "rangeMapVerticalDown");
    std::optional<Gaze> gaze = look_at ? begin_gaze(type, skeleton) : std::nullopt;
    if (gaze) {
        gaze->origin = origin.get(glm::vec3{0.0F});
        gaze->inner = read_current_range(inner, gaze->mode);
        gaze->outer = read_current_range(outer, gaze->mode);
        gaze->up = read_current_range(up, gaze->mode);
        gaze->down = read_current_range(down, gaze->mode);
    }
    return gaze;
}

std::optional<Gaze> read_legacy_gaze(json::Value avatar, const Source& source, const Skeleton& skeleton) {
    const json::Value first_person = avatar["firstPerson"];
    const auto [type, node, origin, inner, outer, up, down] =
        first_person.pick("lookAtTypeName", "firstPersonBone", "firstPersonBoneOffset", "lookAtHorizontalInner",
                          "lookAtHorizontalOuter", "lookAtVerticalUp", "lookAtVerticalDown");
    std::optional<Gaze> gaze = first_person ? begin_gaze(type, skeleton) : std::nullopt;
    if (gaze) {
        gaze->origin = source.read_legacy_vector(origin);
        if (const BoneIndex holder = source.find_optional_bone(node); holder.valid() && holder != gaze->head) {
            gaze->origin = point_in_frame(skeleton, gaze->head, rest_point(skeleton, holder, gaze->origin));
        }
        gaze->inner = read_legacy_range(inner, gaze->mode);
        gaze->outer = read_legacy_range(outer, gaze->mode);
        gaze->up = read_legacy_range(up, gaze->mode);
        gaze->down = read_legacy_range(down, gaze->mode);
    }
    return gaze;
}

}  // namespace sinew::detail::gltf::vrm
