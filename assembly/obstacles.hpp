#pragma once

#include <sinew/core/model.hpp>

#include <vector>

// A body is solid to cloth in one of two ways: by colliders for springs, or by rigid bodies that follow bones.
// A garment may need the way that the body lacks.

namespace sinew::detail {

/// Whether the rigid body follows a bone, and something may hit it.
[[nodiscard]] bool is_obstacle(const RigidBody& body) noexcept;

/// Whether the collider is a solid that keeps tails out.
[[nodiscard]] bool is_obstacle(const Collider& collider) noexcept;

/// The largest sphere or capsule in a rigid body's shape. `skeleton` is the one that it rests on.
[[nodiscard]] Collider to_collider(const RigidBody& body, const Skeleton& skeleton);

/// A rigid body of a sphere or capsule collider's shape, which follows its bone.
[[nodiscard]] RigidBody to_body(const Collider& collider, const Skeleton& skeleton);

/// Whether the point, in model space, is in the body at rest.
[[nodiscard]] bool contains(const RigidBody& body, const glm::vec3& point) noexcept;

}  // namespace sinew::detail
