#include "tools/sinew/framing.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace sinew::cli {
namespace {

/// The share of the picture's width or height that the model takes.
constexpr float fill = 0.9F;
constexpr float least_radius = 1e-4F;

void add_if_finite(std::vector<glm::vec3>& points, const glm::vec3& point) {
    if (std::isfinite(glm::dot(point, point))) {
        points.push_back(point);
    }
}

/// A hidden bone's entry has shrunk to a point.
bool is_collapsed(const glm::mat4& matrix) noexcept { return glm::mat3{matrix} == glm::mat3{0.0F}; }

PaletteIndex main_entry(std::span<const Influence> influences) noexcept {
    const auto is_lighter = [](const Influence& one, const Influence& other) { return one.weight < other.weight; };
    return std::max_element(influences.begin(), influences.end(), is_lighter)->entry;
}

/// For an eye that has these axes and stands `distance` back from `target`.
glm::mat4 view_matrix(const glm::mat3& axes, const glm::vec3& target, float distance) noexcept {
    glm::mat4 view{glm::transpose(axes)};
    view[3] = glm::vec4{-(target * axes) - glm::vec3{0.0F, 0.0F, distance}, 1.0F};
    return view;
}

Lighting turned_lighting(float yaw, float pitch) noexcept {
    Lighting lighting;
    lighting.direction = Orbit{.yaw = yaw, .pitch = pitch / 2.0F}.axes() * lighting.direction;
    return lighting;
}

}  // namespace

void Bounds::add(const glm::vec3& point) noexcept {
    low = glm::min(low, point);
    high = glm::max(high, point);
}

float Bounds::radius() const noexcept { return empty() ? 0.0F : glm::distance(low, high) / 2.0F; }

std::vector<glm::vec3> visible_points(const Model& model, const FrameData& frame, BoneIndex bone) {
    const Mesh& mesh = model.mesh();
    std::vector<SkinnedVertex> skinned(mesh.vertices.size());
    skin(model, frame.palette, frame.morph_weights, skinned);

    std::vector<std::uint8_t> is_drawn(skinned.size());
    for (std::size_t index = 0; index < mesh.sections.size(); ++index) {
        const Section& section = mesh.sections[index];
        const bool is_clear = model.materials()[section.material].alpha_mode != AlphaMode::opaque &&
                              frame.materials[section.material].values.base_color.a <= 0.0F;
        if (frame.section_visible[index] != 0 && !is_clear) {
            for (const VertexIndex vertex : std::span{mesh.indices}.subspan(section.first_index, section.index_count)) {
                is_drawn[vertex] = 1;
            }
        }
    }
    std::vector<glm::vec3> points;
    std::vector<glm::vec3> points_below;
    for (std::size_t vertex = 0; vertex < skinned.size(); ++vertex) {
        const PaletteIndex entry = main_entry(mesh.vertices.influences[vertex]);
        const BoneIndex carrier = model.palette()[entry].bone;
        if (is_drawn[vertex] == 0 || is_collapsed(frame.palette[entry])) {
            continue;
        }
        if (!bone.valid() || carrier == bone) {
            add_if_finite(points, skinned[vertex].position);
        } else if (carrier.valid() && model.skeleton().is_ancestor(bone, carrier)) {
            add_if_finite(points_below, skinned[vertex].position);
        }
    }
    return points.empty() ? points_below : points;
}

std::vector<glm::vec3> visible_points(const Instance& instance) {
    FrameData frame;
    instance.copy_frame(frame);
    std::vector<glm::vec3> points = visible_points(instance.model(), frame);
    if (points.empty()) {
        for (const glm::mat4& bone : instance.model_matrices()) {
            add_if_finite(points, bone[3]);
        }
    }
    return points;
}

Bounds bounds_of(std::span<const glm::vec3> points) noexcept {
    Bounds bounds;
    for (const glm::vec3& point : points) {
        bounds.add(point);
    }
    return bounds;
}

void Orbit::frame(std::span<const glm::vec3> points, float aspect) noexcept {
    if (points.empty()) {
        return;
    }
    // Each side of the view is a plane of fixed slope, pushed in until it touches a point.
    const glm::mat3 to_world = axes();
    const glm::vec2 slopes = glm::vec2{aspect, 1.0F} * std::tan(field_of_view / 2.0F) * fill;
    Bounds seen;
    Bounds upper_sides;
    Bounds lower_sides;
    for (const glm::vec3& point : points) {
        const glm::vec3 local = point * to_world;
        seen.add(local);
        upper_sides.add(local + glm::vec3{slopes * local.z, 0.0F});
        lower_sides.add(local - glm::vec3{slopes * local.z, 0.0F});
    }
    radius = std::max(seen.radius(), least_radius);
    const glm::vec2 eye_depths = glm::vec2{upper_sides.high - lower_sides.low} / (2.0F * slopes);
    const float eye_depth = std::max({eye_depths.x, eye_depths.y, seen.high.z + radius / 2.0F});
    const float middle_depth = (seen.low.z + seen.high.z) / 2.0F;
    target = to_world * glm::vec3{glm::vec2{upper_sides.high + lower_sides.low} / 2.0F, middle_depth};
    distance = eye_depth - middle_depth;
}

glm::mat3 Orbit::axes() const noexcept {
    const glm::vec3 right{std::cos(yaw), 0.0F, -std::sin(yaw)};
    const glm::vec3 back{std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
    return {right, glm::cross(back, right), back};
}

Camera Orbit::camera(float aspect) const noexcept {
    // Room for a character that walks away from where it was framed.
    const float nearest = std::max(distance - 4.0F * radius, distance / 20.0F);
    return {.view = view_matrix(axes(), target, distance),
            .projection = glm::perspective(field_of_view, aspect, nearest, distance + 40.0F * radius)};
}

Viewpoint Orbit::viewpoint(float aspect) const noexcept { return {camera(aspect), turned_lighting(yaw, pitch)}; }

Viewpoint viewpoint_of(const CameraPose& pose, float aspect, float radius) noexcept {
    const glm::mat3 axes = glm::mat3_cast(pose.rotation);
    // The nearest depth leaves room for a close-up, and grows as the eye leaves, to keep depths apart.
    const float reach = glm::length(pose.position);
    const float nearest = std::max(radius / 25.0F, std::min(reach, std::abs(pose.distance)) / 100.0F);
    const float furthest = 2.0F * reach + 100.0F * radius;
    const glm::vec2 half =
        glm::vec2{aspect, 1.0F} * std::max(std::abs(pose.distance), nearest) * std::tan(pose.field_of_view / 2.0F);
    const glm::mat4 projection = pose.orthographic ? glm::ortho(-half.x, half.x, -half.y, half.y, nearest, furthest)
                                                   : glm::perspective(pose.field_of_view, aspect, nearest, furthest);
    const glm::vec3& back = axes[2];
    return {{.view = view_matrix(axes, pose.position, 0.0F), .projection = projection},
            turned_lighting(std::atan2(back.x, back.z), std::asin(std::clamp(back.y, -1.0F, 1.0F)))};
}

}  // namespace sinew::cli
