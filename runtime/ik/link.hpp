#pragma once

#include "runtime/ik/angle_limits.hpp"
#include "runtime/local_transforms.hpp"

#include <optional>
#include <span>

namespace sinew::detail {

/// For each slot, the only axis that it may turn about, if there is one.
using FixedAxes = std::span<const std::optional<glm::vec3>>;

/// A bone that a solver may turn, and how.
struct Link {
    Link(const IkLink& link, const PoseLayout& layout, FixedAxes fixed_axes) noexcept
        : slot(layout.slots[link.bone]),
          rest(layout.place(Property::rotation, slot).read_rotation(layout.defaults.data())),
          limiter(link.limits ? std::optional{AngleLimiter{*link.limits}} : std::nullopt),
          fixed_axis(fixed_axes[slot]) {}

    /// The allowed turn from rest that is nearest to this one. See `AngleLimiter::limit` for `mirror`.
    [[nodiscard]] glm::quat allow(glm::quat turn, bool mirror = false) const noexcept {
        turn = limiter ? limiter->limit(turn, mirror) : turn;
        return fixed_axis ? twist_about(turn, *fixed_axis) : turn;
    }

    Slot slot;
    glm::quat rest;
    std::optional<AngleLimiter> limiter;
    std::optional<glm::vec3> fixed_axis;
};

}  // namespace sinew::detail
