#include <sinew/core/conventions.hpp>

#include "src/report.hpp"

#include <sinew/core/mesh.hpp>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <utility>

namespace sinew {
namespace {

int line_of(Axis axis) noexcept { return static_cast<int>(axis) / 2; }

glm::vec3 direction_of(Axis axis) noexcept {
    glm::vec3 direction{0.0F};
    direction[line_of(axis)] = static_cast<int>(axis) % 2 == 0 ? 1.0F : -1.0F;
    return direction;
}

float sign_of(Handedness handedness) noexcept { return handedness == Handedness::right ? 1.0F : -1.0F; }

/// The character's left, up and forward, which are Sinew's x, y and z, as the host has them.
glm::mat3 axes_of(const Conventions& host) noexcept {
    const glm::vec3 up = direction_of(host.up);
    const glm::vec3 forward = direction_of(host.forward);
    return {glm::cross(up, forward) * sign_of(host.handedness), up, forward};
}

/// The same frame, written along other axes and in another unit.
glm::mat4 restated(const glm::mat4& frame, const glm::mat3& axes, double factor) noexcept {
    glm::mat4 result{axes * glm::mat3{frame} * glm::transpose(axes)};
    result[3] = {glm::vec3{glm::dvec3{axes * glm::vec3{frame[3]}} * factor}, 1.0F};
    return result;
}

/// In a mirror, a turn goes the other way round its axis.
glm::quat restated(const glm::quat& rotation, const glm::mat3& axes, Handedness handedness) noexcept {
    return {rotation.w, axes * glm::vec3{rotation.x, rotation.y, rotation.z} * sign_of(handedness)};
}

}  // namespace

HostSpace::HostSpace(const Conventions& conventions) noexcept
    : conventions_(conventions), converts_(conventions != Conventions{.winding = conventions.winding}) {}

Result<HostSpace> HostSpace::create(const Conventions& conventions) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        if (conventions.handedness > Handedness::left || conventions.up > Axis::minus_z ||
            conventions.forward > Axis::minus_z || conventions.winding > Winding::clockwise) {
            detail::fail(Code::invalid_argument, "conventions", "a handedness, axis or winding has no such value");
        }
        if (line_of(conventions.up) == line_of(conventions.forward)) {
            detail::fail(Code::invalid_argument, "conventions", "up and forward lie along one line");
        }
        if (const double units = conventions.units_per_metre; !(units >= 1e-3) || units > 1e6) {
            detail::fail(Code::invalid_number, "conventions", "units_per_metre must be between 0.001 and 1000000");
        }
        return HostSpace{conventions};
    });
}

HostSpace HostSpace::unity() noexcept {
    return HostSpace{{.handedness = Handedness::left, .winding = Winding::clockwise}};
}

HostSpace HostSpace::unreal() noexcept {
    return HostSpace{
        {.handedness = Handedness::left, .up = Axis::plus_z, .forward = Axis::plus_x, .units_per_metre = 100.0}};
}

HostSpace HostSpace::godot() noexcept { return HostSpace{{.winding = Winding::clockwise}}; }

HostSpace HostSpace::three_js() noexcept { return {}; }

glm::mat4 HostSpace::matrix() const noexcept {
    return glm::mat4{axes_of(conventions_) * static_cast<float>(conventions_.units_per_metre)};
}

glm::dvec3 HostSpace::place_to_host(const glm::dvec3& place) const noexcept {
    return converts_ ? glm::dmat3{axes_of(conventions_)} * place * conventions_.units_per_metre : place;
}

glm::dvec3 HostSpace::place_from_host(const glm::dvec3& place) const noexcept {
    return converts_ ? place * glm::dmat3{axes_of(conventions_)} / conventions_.units_per_metre : place;
}

glm::vec3 HostSpace::direction_to_host(const glm::vec3& direction) const noexcept {
    return converts_ ? axes_of(conventions_) * direction : direction;
}

glm::vec3 HostSpace::direction_from_host(const glm::vec3& direction) const noexcept {
    return converts_ ? direction * axes_of(conventions_) : direction;
}

glm::quat HostSpace::rotation_to_host(const glm::quat& rotation) const noexcept {
    return converts_ ? restated(rotation, axes_of(conventions_), conventions_.handedness) : rotation;
}

glm::quat HostSpace::rotation_from_host(const glm::quat& rotation) const noexcept {
    return converts_ ? restated(rotation, glm::transpose(axes_of(conventions_)), conventions_.handedness) : rotation;
}

glm::mat4 HostSpace::frame_to_host(const glm::mat4& frame) const noexcept {
    return converts_ ? restated(frame, axes_of(conventions_), conventions_.units_per_metre) : frame;
}

glm::mat4 HostSpace::frame_from_host(const glm::mat4& frame) const noexcept {
    return converts_ ? restated(frame, glm::transpose(axes_of(conventions_)), 1.0 / conventions_.units_per_metre)
                     : frame;
}

void HostSpace::fold_into(std::span<glm::mat4> palette) const noexcept {
    if (converts_) {
        const glm::mat4 conversion = matrix();
        for (glm::mat4& entry : palette) {
            entry = conversion * entry;
        }
    }
}

std::vector<VertexIndex> HostSpace::indices(const Mesh& mesh) const {
    // A change of handedness leaves the picture on the screen as it was, so only the winding counts.
    std::vector<VertexIndex> indices = mesh.indices;
    if (conventions_.winding == Winding::clockwise) {
        for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
            std::swap(indices[first + 1], indices[first + 2]);
        }
    }
    return indices;
}

}  // namespace sinew
