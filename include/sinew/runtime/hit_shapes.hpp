#pragma once

#include <sinew/core/model.hpp>
#include <sinew/runtime/frame_data.hpp>
#include <sinew/runtime/surroundings.hpp>

#include <limits>
#include <optional>
#include <span>
#include <vector>

/// @file
/// Queries of `Rig::hit_shapes`, and ways to make them. A query needs neither physics nor skinning and allocates
/// nothing, and any number may run at the same time. It never finds a shape that a scale of 0 has collapsed.
/// The queries of an instance are in its `HostSpace`.

namespace sinew {

class Instance;

struct Ray {
    glm::dvec3 origin{0.0};
    glm::dvec3 direction{0.0, 0.0, 1.0};  ///< Of any length. With none, it hits nothing.
    double max_distance = std::numeric_limits<double>::infinity();
};

struct RayHit {
    HitShapeIndex shape{};
    double distance = 0.0;  ///< In the unit of the ray's world. 0 if the ray starts inside.
    glm::dvec3 point{0.0};
    glm::vec3 normal{0.0F};  ///< Out of the shape. Against the ray if it starts inside.
};

/// The nearest shape on a ray in the world. With the default placement, the world is model space.
[[nodiscard]] SINEW_API std::optional<RayHit> cast_ray(const Model& model, std::span<const glm::mat4> model_matrices,
                                                       const Ray& ray, const Placement& placement = {}) noexcept;
[[nodiscard]] SINEW_API std::optional<RayHit> cast_ray(const Instance& instance, const Ray& ray) noexcept;

/// Counts the shapes that a volume in the world overlaps, and writes as many as fit to `out`, in the rig's order.
[[nodiscard]] SINEW_API std::size_t find_overlaps(const Model& model, std::span<const glm::mat4> model_matrices,
                                                  const WorldCollider& volume, std::span<HitShapeIndex> out,
                                                  const Placement& placement = {}) noexcept;
[[nodiscard]] SINEW_API std::size_t find_overlaps(const Instance& instance, const WorldCollider& volume,
                                                  std::span<HitShapeIndex> out) noexcept;

struct HitShapeOptions {
    /// The bones that get a shape. Each also takes the vertices of the bones below it that get none. Empty: all.
    std::vector<BoneIndex> bones{};
    std::optional<Shape> shape{};          ///< Absent: for each bone, the kind that comes out smallest.
    std::vector<SectionIndex> left_out{};  ///< Parts of the mesh to ignore, such as a sword.
};

/// For each bone that carries vertices, a shape of its name that holds them all. A vertex counts for its
/// strongest bone. Fails on an index that is not the model's.
[[nodiscard]] SINEW_API Result<std::vector<HitShape>> fit_hit_shapes(const Model& model,
                                                                     const HitShapeOptions& options = {});

/// A shape for each rigid body that follows its bone or is part of a ragdoll. Hair and cloth get none.
[[nodiscard]] SINEW_API Result<std::vector<HitShape>> hit_shapes_from_bodies(const Model& model);

}  // namespace sinew
