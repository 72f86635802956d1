#pragma once

#include "readers/definitions/rig_draft.hpp"

namespace sinew::detail::definitions {

/// From degrees, and 0 if absent.
[[nodiscard]] glm::vec3 read_angles(Value value);

/// Sets `radians` from degrees, unless the value is absent.
void read_optional_angle(Value value, float& radians);

/// From an object with `[min, max]` or "free" for each of "x", "y" and "z", times `unit`. An axis that is left
/// out is locked, and a free one has `min > max`.
[[nodiscard]] JointAxes read_ranges(Value value, float unit);

/// A range about one of the model's axes goes to the link's axis that lies nearest to it at rest.
[[nodiscard]] AngleLimits read_link_limits(Value value, BoneIndex link, const RigDraft& draft);

/// A solid, as bodies and hit shapes have one.
struct Solid {
    Shape shape = Shape::sphere;
    glm::vec3 size{0.0F};
    RigidTransform rest{};  ///< In model space.
};

/// Reads the geometry of an item that belongs to a bone, or to none. A file measures from that bone along the
/// model's axes at rest, unless it says "local". Results are in model space, unless the name says otherwise.
class BoneFrame {
public:
    BoneFrame(const RigDraft& draft, BoneIndex bone) : draft_(&draft), rest_(draft.rest(bone)) {}

    /// Absent: the bone's own place.
    [[nodiscard]] glm::vec3 place(Value value) const;
    [[nodiscard]] glm::vec3 local_place(Value value) const;
    [[nodiscard]] glm::vec3 to_local(const glm::vec3& place) const noexcept;

    [[nodiscard]] glm::vec3 local_direction(Value value) const;
    [[nodiscard]] glm::vec3 local_direction(const glm::vec3& direction) const noexcept;
    [[nodiscard]] glm::vec3 local_normal(Value value) const;

    /// Absent: along the model's axes.
    [[nodiscard]] glm::quat rotation(Value value) const;

    /// Its scale undoes the bone's.
    [[nodiscard]] Transform to_local(const RigidTransform& transform) const noexcept;

    /// From the item's "shape", "at", "to", "radius", "size" and "rotation".
    [[nodiscard]] Solid solid(Value item) const;

private:
    [[nodiscard]] glm::vec3 direction(Value value) const;

    const RigDraft* draft_;
    glm::mat4 rest_;
};

/// Fails if the item has one of these keys, which mean nothing to its `kind`.
void refuse_keys(Value item, std::string_view kind, std::initializer_list<std::string_view> keys);

}  // namespace sinew::detail::definitions
