#include "readers/mmd/space.hpp"

#include <glm/geometric.hpp>

#include <cmath>

namespace sinew::detail::mmd {

Range mirror(const Range& range) noexcept {
    return {{range.min.x, range.min.y, -range.max.z}, {range.max.x, range.max.y, -range.min.z}};
}

Range mirror_angular(const Range& range) noexcept {
    const Range mirrored = mirror(range);
    return {-mirrored.max, -mirrored.min};
}

glm::quat rotation_from_angles(const glm::vec3& angles) noexcept {
    const glm::vec3 mirrored = mirror_angular(angles);
    return euler_to_rotation({mirrored.x, mirrored.y, 0.0F}) * euler_to_rotation({0.0F, 0.0F, mirrored.z});
}

std::optional<glm::quat> rotation_from_parts(const glm::vec4& parts) noexcept {
    if (!std::isnormal(glm::dot(parts, parts))) {
        return std::nullopt;
    }
    return glm::quat{parts.w, mirror_angular(glm::vec3{parts})};
}

}  // namespace sinew::detail::mmd
