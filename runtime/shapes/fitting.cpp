#include "runtime/shapes/fitting.hpp"

#include "runtime/rotations.hpp"

#include <numbers>
#include <optional>
#include <vector>

namespace sinew::detail {
namespace {

/// The greatest measure of the points, after the share `spill` of them.
template <class Measure>
float reach(std::span<const glm::vec3> points, float spill, const Measure& measure) {
    std::vector<float> values(points.size());
    std::ranges::transform(points, values.begin(), measure);
    const auto place = values.end() - 1 - static_cast<std::ptrdiff_t>(spill * static_cast<float>(points.size()));
    std::ranges::nth_element(values, place);
    return *place;
}

Fit fit_box(std::span<const glm::vec3> points, float spill) {
    Fit box{Shape::box};
    for (int axis = 0; axis < 3; ++axis) {
        const float high = reach(points, spill, [&](const glm::vec3& point) { return point[axis]; });
        const float low = -reach(points, spill, [&](const glm::vec3& point) { return -point[axis]; });
        box.size[axis] = (high - low) / 2.0F;
        box.place.position[axis] = (high + low) / 2.0F;
    }
    return box;
}

Fit fit_sphere(std::span<const glm::vec3> points, const glm::vec3& center, float spill) {
    const float radius = reach(points, spill, [&](const glm::vec3& point) { return glm::distance(point, center); });
    return {Shape::sphere, glm::vec3{radius}, {center}};
}

Fit fit_capsule(std::span<const glm::vec3> points, const glm::vec3& center, float spill) {
    const auto off_axis = [&](const glm::vec3& point) { return std::hypot(point.x - center.x, point.z - center.z); };
    const float radius = reach(points, spill, off_axis);
    const auto cap_height = [&](const glm::vec3& point) {
        return std::sqrt(std::max(radius * radius - off_axis(point) * off_axis(point), 0.0F));
    };
    const float top = reach(points, spill, [&](const glm::vec3& point) { return point.y - cap_height(point); });
    const float bottom = -reach(points, spill, [&](const glm::vec3& point) { return -point.y - cap_height(point); });
    return {
        Shape::capsule, {radius, std::max(top - bottom, 0.0F), radius}, {{center.x, (top + bottom) / 2.0F, center.z}}};
}

/// The direction of the greatest spread. Squaring the matrix again and again leaves only that.
glm::vec3 widest_direction(glm::mat3 spread) {
    constexpr int squarings = 12;
    for (int done = 0; done < squarings; ++done) {
        const float trace = spread[0][0] + spread[1][1] + spread[2][2];
        spread = std::isnormal(trace) ? (spread / trace) * (spread / trace) : glm::mat3{0.0F};
    }
    return std::ranges::max({spread[0], spread[1], spread[2]}, {},
                            [](const glm::vec3& way) { return glm::length(way); });
}

/// Axes with y along the greatest spread of the points, and x along the next.
glm::quat principal_axes(std::span<const glm::vec3> points) {
    glm::vec3 mean{0.0F};
    for (const glm::vec3& point : points) {
        mean += point / static_cast<float>(points.size());
    }
    const auto widest_across = [&](const glm::vec3& direction) {
        glm::mat3 spread{0.0F};
        for (const glm::vec3& point : points) {
            const glm::vec3 offset = flattened(point - mean, direction);
            spread += glm::outerProduct(offset, offset);
        }
        return widest_direction(spread);
    };
    const glm::vec3 along = widest_across(glm::vec3{0.0F});
    const glm::quat tilt = rotation_between({0.0F, 1.0F, 0.0F}, along);
    return rotation_between(tilt * glm::vec3{1.0F, 0.0F, 0.0F}, widest_across(along), along) * tilt;
}

}  // namespace

float Fit::volume() const noexcept {
    if (shape == Shape::box) {
        return 8.0F * size.x * size.y * size.z;
    }
    const float length = shape == Shape::capsule ? size.y : 0.0F;
    return std::numbers::pi_v<float> * size.x * size.x * (4.0F / 3.0F * size.x + length);
}

Fit fit_along(std::span<const glm::vec3> points, Shape shape, const glm::quat& axes, float spill) {
    const glm::mat3 turn = glm::mat3_cast(glm::conjugate(axes));
    std::vector<glm::vec3> turned(points.size());
    std::ranges::transform(points, turned.begin(), [&](const glm::vec3& point) { return turn * point; });
    Fit fit = fit_box(turned, spill);
    if (shape != Shape::box) {
        fit = (shape == Shape::sphere ? fit_sphere : fit_capsule)(turned, fit.place.position, spill);
    }
    fit.place = {axes * fit.place.position, axes};
    return fit;
}

Fit fit_around(std::span<const glm::vec3> points, std::span<const Shape> kinds) {
    constexpr glm::quat y_to_z{0.5F, 0.5F, 0.5F, 0.5F};
    constexpr float least_gain = 0.999F;  // So that rounding doesn't decide between equals.
    std::optional<Fit> best;
    for (const glm::quat& axes : {no_rotation, y_to_z, y_to_z * y_to_z, principal_axes(points)}) {
        for (const Shape shape : kinds) {
            if (const Fit fit = fit_along(points, shape, axes); !best || fit.volume() < least_gain * best->volume()) {
                best = fit;
            }
        }
    }
    return *best;
}

}  // namespace sinew::detail
