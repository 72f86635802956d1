#include <sinew/runtime/hit_shapes.hpp>

#include "runtime/rotations.hpp"
#include "runtime/shapes/fitting.hpp"
#include "runtime/shapes/flesh.hpp"

#include <array>

namespace sinew {
namespace detail {
namespace {

/// For each of the bones, its own vertices and those of the bones that it carries, in its frame.
std::vector<Points> gather(const Model& model, const HitShapeOptions& options) {
    std::vector<Points> points = vertices_by_bone(model, options.left_out);
    if (options.bones.empty()) {
        return points;
    }
    for (const BoneIndex bone : options.bones) {
        ItemCheck{"options"}.index(bone, points.size(), "bones", "bones");
    }
    const std::span<const glm::mat4> rest = model.skeleton().rest_matrices();
    const std::vector<BoneIndex> carriers = find_carriers(model, options.bones);
    for (std::size_t bone = 0; bone < points.size(); ++bone) {
        if (const BoneIndex carrier = carriers[bone]; carrier != BoneIndex{bone}) {
            if (carrier.valid()) {
                append_moved(points[bone], glm::inverse(rest[carrier]) * rest[bone], points[carrier]);
            }
            points[bone].clear();
        }
    }
    return points;
}

/// A body is rigid in model space, so its bone's scale is divided out.
HitShape shape_of(const RigidBody& body, const Skeleton& skeleton) {
    const glm::mat4 bone = body.bone.valid() ? skeleton.rest_matrices()[body.bone] : glm::mat4{1.0F};
    glm::mat3 axes = inverse_axes(bone) * glm::mat3_cast(body.rest.rotation);
    if (glm::determinant(axes) < 0.0F) {
        axes[0] = -axes[0];  // Each shape is its own mirror image.
    }
    const Transform local = to_transform(glm::mat4{axes});
    return {body.name,
            body.bone,
            body.shape,
            body.size * local.scale,
            {into_frame(bone, body.rest.position), local.rotation}};
}

}  // namespace
}  // namespace detail

Result<std::vector<HitShape>> fit_hit_shapes(const Model& model, const HitShapeOptions& options) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        constexpr std::array all_kinds{Shape::box, Shape::sphere, Shape::capsule};
        const auto kinds = options.shape ? std::span{&*options.shape, 1} : std::span<const Shape>{all_kinds};
        const std::vector<detail::Points> points = detail::gather(model, options);
        std::vector<HitShape> shapes;
        for (std::size_t index = 0; index < points.size(); ++index) {
            if (const BoneIndex bone{index}; !points[bone].empty()) {
                const detail::Fit fit = detail::fit_around(points[bone], kinds);
                shapes.push_back({model.skeleton()[bone].name, bone, fit.shape, fit.size, fit.place});
            }
        }
        return shapes;
    });
}

Result<std::vector<HitShape>> hit_shapes_from_bodies(const Model& model) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        std::vector<HitShape> shapes;
        for (const RigidBody& body : model.rig().bodies) {
            if (body.is_ragdoll || !body.is_simulated()) {
                shapes.push_back(detail::shape_of(body, model.skeleton()));
            }
        }
        return shapes;
    });
}

}  // namespace sinew
