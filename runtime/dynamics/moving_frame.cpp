#include "runtime/dynamics/moving_frame.hpp"

#include "runtime/memory.hpp"

namespace sinew::detail {
namespace {

bool is_identity(const RigidTransform& transform) noexcept {
    return transform.position == glm::vec3{0.0F} && transform.rotation == no_rotation;
}

glm::vec3 finite_or_zero(const glm::vec3& vector) noexcept { return is_finite(vector) ? vector : glm::vec3{0.0F}; }

/// Where it stands in the model space of the placement, if it can be simulated there.
std::optional<RigidTransform> place_of(const WorldCollider& collider, const Placement& placement) noexcept {
    glm::quat rotation = collider.rotation;
    const RigidTransform place = seen_from(placement, collider.position, make_unit(rotation) ? rotation : no_rotation);
    return is_in_range(place) ? std::optional{place} : std::nullopt;
}

}  // namespace

MovingFrame::MovingFrame(const glm::vec3& gravity, bool is_ragdoll, std::pmr::memory_resource* memory)
    : own_gravity_(gravity),
      is_ragdoll_(is_ragdoll),
      last_colliders_(memory),
      span_obstacles_(memory),
      obstacles_(memory) {}

bool MovingFrame::restart(const Situation& situation) noexcept {
    was_moving_ = was_moving_ || !is_identity(start_);
    is_launching_ = is_teleporting_ = false;
    placement_ = situation.placement;
    start_ = stepped_ = {};
    last_colliders_.clear();
    feel(situation, seconds_);
    return was_moving_;
}

void MovingFrame::follow(const Situation& situation, const StepClock& clock) noexcept {
    const double seconds = clock.simulated_seconds();
    const RigidTransform start = seen_from(situation.placement, placement_.position, placement_.rotation);
    // Through a jump the character keeps the speed that it had. Of a stall, only the end is simulated.
    start_ = std::exchange(is_teleporting_, false) || velocity_between(start, {}, clock.span_seconds()).is_jump()
                 ? between({}, start_, static_cast<float>(seconds / seconds_))
                 : between({}, start, static_cast<float>(seconds / clock.span_seconds()));
    stepped_ = start_ * stepped_;
    placement_ = situation.placement;
    seconds_ = seconds;
    step_share_ = static_cast<float>(clock.step_seconds() / seconds);
    inertia_ = situation.inertia;
    is_launching_ = std::exchange(was_moving_, false);
    feel(situation, clock.span_seconds());
}

void MovingFrame::feel(const Situation& situation, double span_seconds) noexcept {
    static constexpr Surroundings nothing;
    const Surroundings& world = situation.surroundings != nullptr ? *situation.surroundings : nothing;
    const glm::quat back = glm::conjugate(placement_.rotation);
    world_gravity_ = world.gravity && is_finite(*world.gravity) ? *world.gravity : own_gravity_;
    const float size = is_ragdoll_ ? placement_.scale : std::copysign(1.0F, placement_.scale);
    felt_.gravity = finite_or_zero(back * world_gravity_ / size);
    felt_.wind = finite_or_zero(back * world.wind / placement_.scale);
    feel_ground(world.ground);
    feel_colliders(world.colliders, span_seconds);
}

void MovingFrame::feel_ground(const std::optional<GroundPoint>& ground) noexcept {
    felt_.ground.reset();
    glm::vec3 up = ground ? ground->normal : glm::vec3{0.0F};
    if (!make_unit(up)) {
        return;
    }
    const double above = glm::dot(ground->position - placement_.position, glm::dvec3{up});
    const float height = static_cast<float>(above) / std::abs(placement_.scale);
    const glm::vec3 normal = glm::conjugate(placement_.rotation) * up * std::copysign(1.0F, placement_.scale);
    if (is_in_range({normal * height})) {
        const float below_origin = normal.y > 0.0F ? std::min(height / normal.y, 0.0F) : 0.0F;
        felt_.ground = {normal, height, is_ragdoll_ ? std::numeric_limits<float>::lowest() : below_origin};
    }
}

bool MovingFrame::make_room(std::size_t colliders) noexcept {
    return try_reserve(last_colliders_, colliders) && try_reserve(span_obstacles_, colliders) &&
           try_reserve(obstacles_, colliders);
}

void MovingFrame::carry_on_from(const MovingFrame& other) noexcept {
    if (make_room(other.last_colliders_.size()) && try_reserve(obstacles_, other.obstacles_.size())) {
        const glm::vec3 gravity = own_gravity_;
        *this = other;
        own_gravity_ = gravity;
    }
}

void MovingFrame::feel_colliders(std::span<const WorldCollider> colliders, double span_seconds) noexcept {
    span_obstacles_.clear();
    if (!make_room(colliders.size())) {
        colliders = {};
    }
    const bool is_same_list = colliders.size() == last_colliders_.size();
    for (std::size_t index = 0; index < colliders.size(); ++index) {
        const WorldCollider& collider = colliders[index];
        const glm::vec3 size = glm::abs(collider.size / placement_.scale);
        const std::optional<RigidTransform> to = place_of(collider, placement_);
        if (!to || !is_in_range({size})) {
            continue;
        }
        const WorldCollider& last = is_same_list ? last_colliders_[index] : collider;
        const RigidTransform from = place_of(last, placement_).value_or(*to);
        const bool has_moved_here = last.shape == collider.shape && last.size == collider.size &&
                                    !velocity_between(from, *to, span_seconds).is_jump();
        const float share = has_moved_here ? static_cast<float>(seconds_ / span_seconds) : 0.0F;
        span_obstacles_.push_back({collider.shape, size, between(*to, from, share), *to});
    }
    last_colliders_.assign(colliders.begin(), colliders.end());
}

const Environment& MovingFrame::step(float share) noexcept {
    const RigidTransform before = std::exchange(stepped_, between({}, start_, 1.0F - share));
    const RigidTransform into_step = inverse(stepped_);
    const RigidTransform carry = between({}, into_step * before, inertia_);
    environment_.carry = is_identity(carry) ? std::nullopt : std::optional{carry};
    environment_.gravity = into_step.rotation * felt_.gravity;
    environment_.wind = into_step.rotation * felt_.wind;
    environment_.ground = felt_.ground;
    if (environment_.ground) {
        environment_.ground->height -= glm::dot(felt_.ground->normal, stepped_.position);
        environment_.ground->normal = into_step.rotation * felt_.ground->normal;
    }
    obstacles_.clear();
    for (const Obstacle& obstacle : span_obstacles_) {
        obstacles_.push_back({obstacle.shape, obstacle.size,
                              carry * inverse(before) * between(obstacle.from, obstacle.to, share - step_share_),
                              into_step * between(obstacle.from, obstacle.to, share)});
    }
    environment_.obstacles = obstacles_;
    return environment_;
}

void MovingFrame::shift_origin(const glm::dvec3& shift) noexcept {
    placement_.position -= shift;
    for (WorldCollider& collider : last_colliders_) {
        collider.position -= shift;
    }
}

glm::mat3 MovingFrame::pull_axes() const noexcept {
    const glm::quat turn =
        glm::conjugate(placement_.rotation * stepped_.rotation) * rotation_between(ordinary_gravity, world_gravity_);
    return glm::mat3_cast(turn) *
           std::copysign(glm::length(world_gravity_) / glm::length(ordinary_gravity), placement_.scale);
}

}  // namespace sinew::detail
