#include <sinew/runtime/camera.hpp>

#include "runtime/kernels/kernels.hpp"
#include "runtime/tracks.hpp"

#include <array>

namespace sinew {
namespace {

/// A curve of up to three components.
glm::vec3 sample_curve(const Curve& curve, std::uint32_t width, double seconds) noexcept {
    const detail::Track track{curve.times, curve.values.data(), curve.eases.data(), {.stride = 1}, width};
    std::array<float, 3> value{};
    detail::kernels::sample_numbers(track, curve.interpolation, seconds, value.data());
    return track.place.read_vector(value.data());
}

}  // namespace

CameraPose sample_camera(const CameraTrack& track, double seconds) noexcept {
    const glm::vec3 angles = sample_curve(track.angles, 3, seconds);
    const glm::quat rotation =
        euler_to_rotation({angles.x, angles.y, 0.0F}) * euler_to_rotation({0.0F, 0.0F, angles.z});
    const float distance = sample_curve(track.distance, 1, seconds).x;
    return {.position = sample_curve(track.target, 3, seconds) + rotation * glm::vec3{0.0F, 0.0F, distance},
            .rotation = rotation,
            .distance = distance,
            .field_of_view = sample_curve(track.field_of_view, 1, seconds).x,
            .orthographic = sample_curve(track.orthographic, 1, seconds).x >= 0.5F};
}

}  // namespace sinew
