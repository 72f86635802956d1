#pragma once

#include <sinew/runtime/camera.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/render/scene.hpp>

#include <limits>
#include <span>
#include <vector>

namespace sinew::cli {

/// A box along the axes. It starts empty.
struct Bounds {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    void add(const glm::vec3& point) noexcept;
    [[nodiscard]] bool empty() const noexcept { return low.x > high.x; }
    /// Half the diagonal, or 0 if empty.
    [[nodiscard]] float radius() const noexcept;
};

/// Where the visible vertices of a frame are, in model space. Those that are not finite are left out.
/// With a `bone`, only those that mostly follow it or, if there are none, the bones below it.
[[nodiscard]] std::vector<glm::vec3> visible_points(const Model& model, const FrameData& frame, BoneIndex bone = {});

/// The same of a posed instance, or its bones if it shows nothing.
[[nodiscard]] std::vector<glm::vec3> visible_points(const Instance& instance);

[[nodiscard]] Bounds bounds_of(std::span<const glm::vec3> points) noexcept;

/// A camera, and the default light turned with it so that what is seen is lit.
struct Viewpoint {
    Camera camera{};
    Lighting lighting{};
};

/// What a clip's camera sees in a picture `aspect` times as wide as high. The `radius` of the character
/// decides the range of depths.
[[nodiscard]] Viewpoint viewpoint_of(const CameraPose& pose, float aspect, float radius) noexcept;

/// A camera that circles a target. Angles are radians, and with both 0 it sees a character's front.
struct Orbit {
    glm::vec3 target{0.0F, 1.0F, 0.0F};
    float distance = 5.0F;
    float yaw = 0.0F;            ///< Positive goes towards +X, the character's left.
    float pitch = 0.0F;          ///< Positive looks down from above.
    float field_of_view = 0.4F;  ///< From the bottom of the picture to its top.
    float radius = 1.0F;         ///< Of what is looked at. It decides the range of depths.

    /// Moves target and distance so that the points fill a picture `aspect` times as wide as high.
    void frame(std::span<const glm::vec3> points, float aspect) noexcept;

    /// The eye's axes in the world: right, up, and back from the target.
    [[nodiscard]] glm::mat3 axes() const noexcept;
    [[nodiscard]] Camera camera(float aspect) const noexcept;
    [[nodiscard]] Viewpoint viewpoint(float aspect) const noexcept;
};

}  // namespace sinew::cli
