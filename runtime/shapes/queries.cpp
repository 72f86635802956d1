#include "runtime/host_world.hpp"
#include "runtime/shapes/solid.hpp"

#include <sinew/runtime/hit_shapes.hpp>
#include <sinew/runtime/instance.hpp>

#include <cassert>
#include <cmath>

namespace sinew {
namespace {

using detail::axes_of;
using detail::Solid;

/// Calls `visit(index, solid)` for each shape that has not collapsed. The solid is in the world, relative to `origin`.
template <class Visit>
void for_each_solid(const Model& model, std::span<const glm::mat4> model_matrices, const Placement& placement,
                    const glm::dvec3& origin, const Visit& visit) noexcept {
    assert(model_matrices.size() >= model.skeleton().size());
    const glm::dmat3 to_world = axes_of(placement.rotation) * double{placement.scale};
    const std::vector<HitShape>& shapes = model.rig().hit_shapes;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const HitShape& shape = shapes[index];
        const glm::dmat4 bone{shape.bone.valid() ? model_matrices[shape.bone] : glm::mat4{1.0F}};
        const glm::dvec3 center{bone * glm::dvec4{shape.offset.position, 1.0}};
        const Solid solid{shape.shape, shape.size, to_world * glm::dmat3{bone} * axes_of(shape.offset.rotation),
                          (placement.position - origin) + to_world * center};
        if (solid.is_proper()) {
            visit(HitShapeIndex{index}, solid);
        }
    }
}

}  // namespace

std::optional<RayHit> cast_ray(const Model& model, std::span<const glm::mat4> model_matrices, const Ray& ray,
                               const Placement& placement) noexcept {
    if (!std::isnormal(glm::length(ray.direction))) {
        return std::nullopt;
    }
    const glm::dvec3 direction = glm::normalize(ray.direction);
    std::optional<RayHit> nearest;
    for_each_solid(model, model_matrices, placement, ray.origin, [&](HitShapeIndex shape, const Solid& solid) {
        const std::optional<detail::Entry> entry = find_entry(solid, direction);
        if (entry && (nearest ? entry->distance < nearest->distance : entry->distance <= ray.max_distance)) {
            nearest = RayHit{shape, entry->distance, ray.origin + entry->distance * direction, entry->normal};
        }
    });
    return nearest;
}

std::optional<RayHit> cast_ray(const Instance& instance, const Ray& ray) noexcept {
    const HostSpace& space = instance.space();
    const double unit = space.conventions().units_per_metre;
    const Ray own{space.place_from_host(ray.origin), space.place_from_host(ray.direction), ray.max_distance / unit};
    const std::optional<RayHit> hit =
        cast_ray(instance.model(), instance.model_matrices(), own, detail::from_host(space, instance.placement()));
    if (!hit) {
        return std::nullopt;
    }
    return RayHit{hit->shape, hit->distance * unit, space.place_to_host(hit->point),
                  space.direction_to_host(hit->normal)};
}

std::size_t find_overlaps(const Model& model, std::span<const glm::mat4> model_matrices, const WorldCollider& volume,
                          std::span<HitShapeIndex> out, const Placement& placement) noexcept {
    const Solid probe{volume.shape, glm::abs(volume.size), axes_of(volume.rotation)};
    if (!probe.is_proper()) {
        return 0;
    }
    std::size_t count = 0;
    for_each_solid(model, model_matrices, placement, volume.position, [&](HitShapeIndex shape, const Solid& solid) {
        if (overlap(probe, solid) && ++count <= out.size()) {
            out[count - 1] = shape;
        }
    });
    return count;
}

std::size_t find_overlaps(const Instance& instance, const WorldCollider& volume,
                          std::span<HitShapeIndex> out) noexcept {
    return find_overlaps(instance.model(), instance.model_matrices(), detail::from_host(instance.space(), volume), out,
                         detail::from_host(instance.space(), instance.placement()));
}

}  // namespace sinew
