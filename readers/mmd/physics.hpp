#pragma once

#include "readers/mmd/input.hpp"

#include <sinew/core/model.hpp>

#include <functional>

// PMX took its bodies and joints over from PMD. Only the head of a record differs, which holds its
// names and indices: each format reads that itself, and it takes at least `head_size` bytes.

namespace sinew::detail::mmd {

enum class JointKind : std::uint8_t { sprung, six_axis, point, cone_twist, slider, hinge };

/// The world that MMD's models are tuned for.
[[nodiscard]] PhysicsSettings physics_settings(float metres_per_unit) noexcept;

/// Reads the bodies of a model that has its bones, and brings each value into its range.
void read_bodies(Input& input, std::size_t head_size, const std::function<void(RigidBody&)>& read_head,
                 ModelBuilder& model);

/// Reads the joints of a rig that has its bodies, without those that can't work.
void read_joints(Input& input, std::size_t head_size, const std::function<JointKind(Joint&)>& read_head, Rig& rig);

}  // namespace sinew::detail::mmd
