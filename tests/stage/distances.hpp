#pragma once

#include "tests/stage/block.hpp"

// Closest points in double precision, which owe nothing to a World.

namespace sinew::test {

struct Segment {
    glm::dvec3 from;
    glm::dvec3 to;
};

using Triangle = std::array<glm::dvec3, 3>;

inline double distance_to(const Segment& segment, const glm::dvec3& point) {
    const glm::dvec3 along = segment.to - segment.from;
    const double share = glm::dot(point - segment.from, along) / std::max(glm::dot(along, along), 1e-30);
    return glm::distance(point, segment.from + along * std::clamp(share, 0.0, 1.0));
}

/// The nearest points are at an end of one of them, or else where the lines are nearest.
inline double distance_to(const Segment& first, const Segment& second) {
    double nearest = std::min({distance_to(first, second.from), distance_to(first, second.to),
                               distance_to(second, first.from), distance_to(second, first.to)});
    const glm::dvec3 along = first.to - first.from;
    const glm::dvec3 across = glm::cross(along, second.to - second.from);
    if (const double squared = glm::dot(across, across); squared > 1e-20) {
        const double share = glm::dot(glm::cross(second.from - first.from, second.to - second.from), across) / squared;
        nearest = std::min(nearest, distance_to(second, first.from + along * std::clamp(share, 0.0, 1.0)));
    }
    return nearest;
}

/// 0 if the segment crosses it.
inline double distance_to(const Triangle& triangle, const Segment& segment) {
    const glm::dvec3 normal = glm::normalize(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
    const std::array<Segment, 3> edges{
        {{triangle[0], triangle[1]}, {triangle[1], triangle[2]}, {triangle[2], triangle[0]}}};
    const auto is_over = [&](const glm::dvec3& point) {
        return std::all_of(edges.begin(), edges.end(), [&](const Segment& edge) {
            return glm::dot(glm::cross(edge.to - edge.from, point - edge.from), normal) >= 0.0;
        });
    };
    const double start = glm::dot(segment.from - triangle[0], normal);
    const double end = glm::dot(segment.to - triangle[0], normal);
    if (start * end < 0.0 && is_over(glm::mix(segment.from, segment.to, start / (start - end)))) {
        return 0.0;
    }
    return std::min({is_over(segment.from) ? std::abs(start) : infinity, is_over(segment.to) ? std::abs(end) : infinity,
                     distance_to(edges[0], segment), distance_to(edges[1], segment), distance_to(edges[2], segment)});
}

/// 0 if the segment touches it or lies in it. Infinity may stand for anything over a metre.
inline double distance_to(const Block& block, const Segment& segment) {
    const Segment local{segment.from - block.centre, segment.to - block.centre};
    const glm::dvec3 start = local.from * block.axes;
    const glm::dvec3 end = local.to * block.axes;
    if (glm::any(glm::greaterThan(glm::max(glm::min(start, end), -glm::max(start, end)), block.half_size + 1.0))) {
        return infinity;
    }
    if (glm::all(glm::lessThan(glm::abs(start), block.half_size))) {
        return 0.0;
    }
    double nearest = infinity;
    for (std::size_t first = 0; first < Block::indices.size(); first += 3) {
        const auto corner = [&](std::size_t number) { return block.corners[Block::indices[first + number]]; };
        nearest = std::min(nearest, distance_to(Triangle{corner(0), corner(1), corner(2)}, local));
    }
    return nearest;
}

/// How far a point is above a smooth ground, along the normal at the nearest place. Negative beneath it.
inline double distance_to(double (&height)(double, double), const glm::dvec3& point) {
    constexpr double apart = 1e-5;
    glm::dvec3 foot = point;
    double distance = 0.0;
    for (int round = 0; round < 8 && distance < 1.5; ++round) {
        foot.y = height(foot.x, foot.z);
        const glm::dvec3 normal = glm::normalize(
            glm::dvec3{foot.y - height(foot.x + apart, foot.z), apart, foot.y - height(foot.x, foot.z + apart)});
        distance = glm::dot(point - foot, normal);
        foot = point - normal * distance;
    }
    return distance;
}

}  // namespace sinew::test
