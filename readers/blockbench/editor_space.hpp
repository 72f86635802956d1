#pragma once

#include <sinew/core/transform.hpp>

#include <numbers>

namespace sinew::detail::blockbench {

inline constexpr float radians_per_degree = std::numbers::pi_v<float> / 180.0F;

/// From the editor's space, where models face -Z, to Sinew's: a scale and a half turn about Y.
/// Each conversion multiplies by a vector, so it suits the factors of formulas too.
struct EditorSpace {
    static constexpr glm::vec3 half_turn{-1.0F, 1.0F, -1.0F};

    float metres_per_unit = 1.0F / 16.0F;

    [[nodiscard]] glm::vec3 position(const glm::vec3& units) const noexcept {
        return units * half_turn * metres_per_unit;
    }

    [[nodiscard]] static glm::quat rotation(const glm::quat& turn) noexcept {
        return {turn.w, glm::vec3{turn.x, turn.y, turn.z} * half_turn};
    }

    /// Seen from the turned axes, each angle keeps its place in the order.
    [[nodiscard]] static glm::vec3 angles(const glm::vec3& degrees) noexcept {
        return degrees * half_turn * radians_per_degree;
    }
};

}  // namespace sinew::detail::blockbench
