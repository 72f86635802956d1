#include "runtime/stage/eye.hpp"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace sinew {

glm::dvec3 view_direction(const CameraView& view) noexcept {
    const double level = std::cos(view.pitch);
    return {std::sin(view.yaw) * level, std::sin(view.pitch), std::cos(view.yaw) * level};
}

glm::mat4 view_matrix(const CameraView& view, const glm::dvec3& origin) noexcept {
    const glm::dvec3 right = detail::right_of(view);
    const glm::dvec3 back = -view_direction(view);
    const glm::dmat3 turn = glm::transpose(glm::dmat3{right, glm::cross(back, right), back});
    glm::dmat4 matrix{turn};
    matrix[3] = glm::dvec4{turn * (origin - view.eye), 1.0};
    return glm::mat4{matrix};
}

}  // namespace sinew
