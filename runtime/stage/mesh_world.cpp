#include <sinew/runtime/stage/mesh_world.hpp>

#include "src/check.hpp"

#include <sinew/runtime/instance.hpp>

#include <btBulletCollisionCommon.h>
#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <limits>
#include <vector>

namespace sinew {
namespace {

using detail::ItemCheck;

btVector3 to_bullet(const glm::dvec3& vector) noexcept {
    return {static_cast<btScalar>(vector.x), static_cast<btScalar>(vector.y), static_cast<btScalar>(vector.z)};
}

btTransform frame_at(const glm::dvec3& place) noexcept {
    return btTransform{btQuaternion::getIdentity(), to_bullet(place)};
}

/// One mesh, turned and scaled already, about its own middle.
class Landmark {
public:
    Landmark(const std::vector<glm::dvec3>& points, std::span<const VertexIndex> indices, const glm::dvec3& position) {
        glm::dvec3 low = points[indices.front()];
        glm::dvec3 high = low;
        for (const VertexIndex vertex : indices) {
            low = glm::min(low, points[vertex]);
            high = glm::max(high, points[vertex]);
        }
        const glm::dvec3 middle = (low + high) / 2.0;
        middle_ = position + middle;
        half_size_ = high - middle;
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            const auto corner = [&](std::size_t place) { return to_bullet(points[indices[first + place]] - middle); };
            triangles_.addTriangle(corner(0), corner(1), corner(2));
        }
        // A quantised tree holds only two million triangles, and Bullet can't build either kind from none.
        shape_ = std::make_unique<btBvhTriangleMeshShape>(&triangles_, /*useQuantizedAabbCompression=*/false);
        object_.setCollisionShape(shape_.get());
    }

    [[nodiscard]] std::optional<WorldHit> cast(const Sweep& sweep) noexcept {
        constexpr double slack = 0.002;  // Bullet stops a shape up to a millimetre early.
        const glm::dvec3 from = sweep.from - middle_;
        const glm::dvec3 reach = glm::abs(sweep.motion) / 2.0 + glm::dvec3{0.0, sweep.half_axis, 0.0} + sweep.radius;
        // A start that is not finite fails this too, so Bullet sees only numbers that fit its floats.
        if (!glm::all(glm::lessThan(glm::abs(from + sweep.motion / 2.0), half_size_ + reach + slack))) {
            return std::nullopt;
        }
        const btTransform start = frame_at(from);
        const btTransform end = frame_at(from + sweep.motion);
        if (sweep.radius == 0.0 && sweep.half_axis == 0.0) {
            btCollisionWorld::ClosestRayResultCallback ray{start.getOrigin(), end.getOrigin()};
            btCollisionWorld::rayTestSingle(start, end, &object_, shape_.get(), object_.getWorldTransform(), ray);
            return hit_of(ray);
        }
        const btCapsuleShape capsule{static_cast<btScalar>(sweep.radius), static_cast<btScalar>(2.0 * sweep.half_axis)};
        btCollisionWorld::ClosestConvexResultCallback nearest{start.getOrigin(), end.getOrigin()};
        btCollisionWorld::objectQuerySingle(&capsule, start, end, &object_, shape_.get(), object_.getWorldTransform(),
                                            nearest, 0.0F);
        return hit_of(nearest);
    }

private:
    template <class Callback>
    static std::optional<WorldHit> hit_of(const Callback& result) noexcept {
        if (!result.hasHit()) {
            return std::nullopt;
        }
        glm::vec3 normal{result.m_hitNormalWorld.x(), result.m_hitNormalWorld.y(), result.m_hitNormalWorld.z()};
        return detail::make_unit(normal) ? std::optional{WorldHit{result.m_closestHitFraction, normal}} : std::nullopt;
    }

    glm::dvec3 middle_{0.0};
    glm::dvec3 half_size_{0.0};
    btTriangleMesh triangles_;
    std::unique_ptr<btBvhTriangleMeshShape> shape_;
    btCollisionObject object_;  ///< Queries only read it, but don't take it as const.
};

}  // namespace

struct MeshWorld::Parts {
    MeshWorldOptions options;
    std::vector<std::unique_ptr<Landmark>> landmarks;
};

MeshWorld::MeshWorld(MeshWorldOptions options) : parts_(std::make_unique<Parts>()) {
    parts_->options = std::move(options);
}

MeshWorld::MeshWorld(MeshWorld&& other) noexcept = default;
MeshWorld& MeshWorld::operator=(MeshWorld&& other) noexcept = default;
MeshWorld::~MeshWorld() = default;

Status MeshWorld::add(std::span<const glm::vec3> positions, std::span<const VertexIndex> indices,
                      const Placement& placement) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        const ItemCheck check{"landmark"};
        glm::quat rotation = placement.rotation;
        check.finite("position", glm::vec3{placement.position});
        check.unit(rotation, "rotation");
        check.within(placement.scale, 1e-6F, 1e6F, "scale");
        if (indices.size() % 3 != 0) {
            check.fail(Code::invalid_size, detail::concat(indices.size(), " indices don't make a list of triangles"));
        }
        // Bullet counts the corners, and twice as many nodes as triangles, in an int.
        if (indices.size() > static_cast<std::size_t>(std::numeric_limits<int>::max() / 2)) {
            check.fail(Code::invalid_size, detail::concat(indices.size(), " indices are too many for one landmark"));
        }
        for (const VertexIndex vertex : indices) {
            check.index(vertex, positions.size(), "vertex", "vertices");
        }
        std::vector<glm::dvec3> points;
        points.reserve(positions.size());
        for (const glm::vec3& position : positions) {
            ItemCheck{"landmark, vertex", points.size()}.within(glm::length(position) * placement.scale, 0.0F, 1e9F,
                                                                "its distance from the landmark's origin");
            points.push_back(glm::dquat{rotation} * (glm::dvec3{position} * double{placement.scale}));
        }
        if (!indices.empty()) {
            parts_->landmarks.push_back(std::make_unique<Landmark>(points, indices, placement.position));
        }
        return Done{};
    });
}

Status MeshWorld::add(const Model& model, const Placement& placement) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        const Instance at_rest{ModelPtr{ModelPtr{}, &model}, {.springs = false}};
        std::vector<glm::vec3> positions(model.mesh().vertices.size());
        at_rest.skin(VertexStreams{.positions = {positions.data()}});
        return report.take(add(positions, model.mesh().indices, placement));
    });
}

std::optional<WorldHit> MeshWorld::cast(const Sweep& sweep) const noexcept {
    std::optional<WorldHit> nearest;
    if (!(sweep.radius >= 0.0 && sweep.half_axis >= 0.0) ||
        !(glm::length(sweep.motion) + sweep.radius + sweep.half_axis < 1e9)) {
        return nearest;
    }
    for (const std::unique_ptr<Landmark>& landmark : parts_->landmarks) {
        const std::optional<WorldHit> hit = landmark->cast(sweep);
        nearest = hit && (!nearest || hit->share < nearest->share) ? hit : nearest;
    }
    return nearest;
}

double MeshWorld::ground_height(double x, double z) const noexcept {
    return parts_->options.ground ? parts_->options.ground(x, z) : -std::numeric_limits<double>::infinity();
}

std::optional<double> MeshWorld::water_level() const noexcept { return parts_->options.water_level; }

}  // namespace sinew
