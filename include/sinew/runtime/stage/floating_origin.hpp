#pragma once

#include <sinew/core/api.hpp>
#include <sinew/core/result.hpp>

#include <glm/vec3.hpp>

#include <optional>

namespace sinew {

struct OriginSettings {
    float shift_distance = 256.0F;  ///< How far the eye may go from the origin, in metres. Sinew's own choice.
};

/// A place near the eye, relative to which the host draws in floats. Places in the world are doubles, and a shift
/// changes none of them.
class SINEW_API FloatingOrigin {
public:
    /// It starts at the world's origin. Fails on a setting that is out of range.
    [[nodiscard]] static Result<FloatingOrigin> create(const OriginSettings& settings = {});

    /// Call it after the camera has moved. If the eye has gone far, it moves to the nearest whole metres and returns
    /// by how much: the host takes that off whatever it keeps relative to the origin. Ignores an eye that is not
    /// finite.
    std::optional<glm::dvec3> follow(const glm::dvec3& eye) noexcept;

    [[nodiscard]] const glm::dvec3& position() const noexcept { return position_; }

private:
    explicit FloatingOrigin(const OriginSettings& settings) noexcept : settings_(settings) {}

    OriginSettings settings_;
    glm::dvec3 position_{0.0};
};

}  // namespace sinew
