#include "readers/gltf/vrm/parts.hpp"

#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/geometric.hpp>

namespace sinew::detail::gltf::vrm {
namespace {

constexpr float tolerance = 1e-4F;  // Radians.
constexpr std::size_t most_pieces = 128;
/// Of the budget. Testing a piece costs far more than keeping its key.
constexpr std::uint64_t piece_cost = 512;

glm::vec2 yaw_and_pitch(const glm::quat& rotation) {
    const glm::vec3 ahead = glm::normalize(rotation) * glm::vec3{0.0F, 0.0F, 1.0F};
    return {std::atan2(ahead.x, ahead.z), std::atan2(-ahead.y, std::hypot(ahead.x, ahead.z))};
}

/// The value of a key, or with a `side` of -1 or 1, a cubic key's incoming or outgoing tangent.
glm::quat rotation_at(const Curve& curve, std::size_t key, int side = 0) {
    const std::size_t index =
        curve.interpolation == Interpolation::cubic ? 3 * key + static_cast<std::size_t>(1 + side) : key;
    const float* const value = &curve.values[4 * index];
    return {value[3], value[0], value[1], value[2]};
}

/// The angles at `share` of the way from a key to the next.
glm::vec2 angles_between(const Curve& curve, std::size_t key, float share) {
    const glm::quat from = glm::normalize(rotation_at(curve, key));
    const glm::quat to = glm::normalize(rotation_at(curve, key + 1));
    if (curve.interpolation != Interpolation::cubic) {
        return yaw_and_pitch(glm::slerp(from, to, share));
    }
    const float rest = 1.0F - share;
    const float blend = share * share * (3.0F - 2.0F * share);
    const glm::quat slopes = rotation_at(curve, key, 1) * rest + rotation_at(curve, key + 1, -1) * -share;
    const float seconds = curve.times[key + 1] - curve.times[key];
    return yaw_and_pitch(from * (1.0F - blend) + to * blend + slopes * (seconds * share * rest));
}

/// Whether that many straight pieces follow the segment. Thirds, unlike halves, show an S-shape too.
bool is_followed(const Curve& curve, std::size_t key, std::size_t pieces) {
    const auto angles = [&](float piece) { return angles_between(curve, key, piece / static_cast<float>(pieces)); };
    for (std::size_t index = 0; index < pieces; ++index) {
        const auto piece = static_cast<float>(index);
        for (const float share : {1.0F / 3.0F, 2.0F / 3.0F}) {
            const glm::vec2 straight = angles(piece) * (1.0F - share) + angles(piece + 1.0F) * share;
            if (glm::distance(straight, angles(piece + share)) > tolerance) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace

Curve gaze_curve(const Curve& rotations, Budget& budget, json::Value place) {
    const bool steps = rotations.interpolation == Interpolation::step;
    Curve gaze{.interpolation = steps ? Interpolation::step : Interpolation::linear};
    const auto add_key = [&](float time, const glm::vec2& angles) {
        gaze.times.push_back(time);
        gaze.values.insert(gaze.values.end(), {angles.x, angles.y});
    };
    const std::vector<float>& times = rotations.times;
    budget.claim_bytes(times.size() * piece_cost, place);
    for (std::size_t key = 0; key < times.size(); ++key) {
        add_key(times[key], yaw_and_pitch(rotation_at(rotations, key)));
        std::size_t pieces = 1;
        while (!steps && key + 1 < times.size() && pieces < most_pieces && !is_followed(rotations, key, pieces)) {
            budget.claim_bytes(pieces * piece_cost, place);
            pieces *= 2;
        }
        for (std::size_t piece = 1; piece < pieces; ++piece) {
            const float share = static_cast<float>(piece) / static_cast<float>(pieces);
            add_key(std::lerp(times[key], times[key + 1], share), angles_between(rotations, key, share));
        }
    }
    return gaze;
}

}  // namespace sinew::detail::gltf::vrm
