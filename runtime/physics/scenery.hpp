#pragma once

#include "runtime/physics/body.hpp"

#include <sinew/runtime/physics_engine.hpp>

#include <algorithm>
#include <vector>

namespace sinew::detail::bullet {

/// The host's ground and colliders in one world.
class Scenery {
public:
    Scenery(const Rig& rig, btDiscreteDynamicsWorld& world) : rig_(rig), world_(world) {}
    Scenery(const Scenery&) = delete;
    Scenery& operator=(const Scenery&) = delete;
    ~Scenery() { clear(); }

    void clear() {
        set_ground({});
        set_obstacles({});
    }

    /// Whether a simulated body of the rig's meets one of these.
    [[nodiscard]] bool stops(const Body& own, const Body& simulated) const {
        return own.owner() != Body::Owner::ground || simulated.definition().rest.position.y >= lowest_rest_;
    }

    void set_ground(const std::optional<GroundPlane>& plane) {
        const auto changes_sides = [&](const RigidBody& body) {
            return (body.rest.position.y < lowest_rest_) != (body.rest.position.y < plane->lowest_rest);
        };
        // Pairs are filtered only when they first overlap.
        if (!plane || std::any_of(rig_.bodies.begin(), rig_.bodies.end(), changes_sides)) {
            remove(ground_);
        }
        if (!plane) {
            return;
        }
        lowest_rest_ = plane->lowest_rest;
        if (!ground_) {
            ground_ = add({}, Body::Owner::ground);
        }
        const btVector3 normal = to_bullet(plane->normal);
        ground_->put(btTransform{shortestArcQuat({0, 1, 0}, normal), normal * (plane->height * units())});
    }

    void set_obstacles(std::span<const Obstacle> obstacles) {
        for (; obstacles_.size() > obstacles.size(); obstacles_.pop_back()) {
            remove(obstacles_.back());
        }
        obstacles_.resize(obstacles.size());
        for (std::size_t index = 0; index < obstacles.size(); ++index) {
            const Obstacle& obstacle = obstacles[index];
            std::unique_ptr<Body>& body = obstacles_[index];
            if (!body || body->definition().shape != obstacle.shape || body->definition().size != obstacle.size) {
                remove(body);
                body = add(obstacle, Body::Owner::host);
            }
            body->put(to_bullet(obstacle.from, units()));
            body->head_for(to_bullet(obstacle.to, units()), 1.0F / rig_.physics.steps_per_second);
        }
    }

private:
    [[nodiscard]] float units() const { return rig_.physics.units_per_metre; }

    /// Bullet multiplies the friction and the restitution of two bodies, so with 1 the other's own hold.
    [[nodiscard]] std::unique_ptr<Body> add(const Obstacle& like, Body::Owner owner) {
        auto body = std::make_unique<Body>(
            RigidBody{.shape = like.shape, .size = like.size, .rest = like.from, .restitution = 1.0F, .friction = 1.0F},
            rig_.physics, owner);
        body->add_to(world_);
        return body;
    }

    void remove(std::unique_ptr<Body>& body) {
        if (body) {
            world_.removeRigidBody(&body->bullet());
            body.reset();
        }
    }

    const Rig& rig_;
    btDiscreteDynamicsWorld& world_;
    std::unique_ptr<Body> ground_;
    float lowest_rest_ = 0.0F;
    std::vector<std::unique_ptr<Body>> obstacles_;
};

}  // namespace sinew::detail::bullet
