#include "runtime/dynamics/body_world.hpp"

#include "runtime/pose_layout.hpp"

#include <algorithm>

namespace sinew::detail {
namespace {

/// The time in which an impulse morph gives its whole push.
constexpr double impulse_seconds = 1.0 / 30.0;
/// In metres a second. A body that goes faster has been flung by a fault.
constexpr double absurd_speed = 1000.0;

}  // namespace

BodyWorld::BodyWorld(const Model& model, BodySet set, const PhysicsEngine& engine, std::pmr::memory_resource* memory)
    : model_(model),
      set_(std::move(set)),
      world_(engine.create_world(rig())),
      bodies_(memory),
      places_(rig().bodies.size(), memory),
      impulse_morphs_(memory),
      clock_(rig().physics.steps_per_second),
      frame_(rig().physics.gravity, set_.is_ragdoll, memory),
      repose_(set_.is_ragdoll ? places_.size() : 0, memory) {
    const auto& layout = DerivedData::get<PoseLayout>(model);
    Slot leading_slot = no_slot;
    bodies_.reserve(places_.size());
    for (const RigidBody& body : rig().bodies) {
        if (body.bone.valid() && !body.is_simulated() && layout.slots[body.bone] < leading_slot) {
            leading_slot = layout.slots[body.bone];
            leading_body_ = BodyIndex{bodies_.size()};
        }
        const glm::mat4 bone = body.bone.valid() ? model.skeleton().rest_matrices()[body.bone] : glm::mat4{1.0F};
        bodies_.push_back(
            {.in_bone = {into_frame(bone, body.rest.position), glm::conjugate(rotation_of(bone)) * body.rest.rotation},
             .target = body.rest,
             .is_kinematic = !body.is_simulated()});
    }
    for (std::size_t index = 0; index < model.morphs().size(); ++index) {
        if (!model.morphs()[index].impulses.empty()) {
            impulse_morphs_.emplace_back(index);
        }
    }
}

void BodyWorld::set_velocity(BodyIndex body, const Velocity& velocity) noexcept {
    if (!is_kinematic(body)) {
        world_->set_velocity(body, {velocity.linear, velocity.spin});
    }
}

void BodyWorld::follow_pose(const Pose& pose, std::span<const glm::mat4> model_matrices) noexcept {
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        const RigidBody& definition = rig().bodies[index];
        Body& body = bodies_[index];
        if (!definition.bone.valid()) {
            continue;
        }
        const bool is_kinematic = !definition.is_simulated() || pose.value(Property::physics, definition.bone) < 0.5F;
        if (is_kinematic || needs_reset_) {
            const RigidTransform target = on_bone(BodyIndex{index}, model_matrices[definition.bone]);
            body.target = is_in_range(target) ? target : body.target;
        }
        if (is_kinematic != std::exchange(body.is_kinematic, is_kinematic)) {
            body.last_target = body.target;
            world_->set_kinematic(BodyIndex{index}, is_kinematic);
            repose_.disturb();
        }
    }
}

void BodyWorld::restart(double settle_seconds) noexcept {
    // Put straight on a pose, a skirt may start inside the legs. So the bodies start as they rest,
    // moved to where the character is, are led into the pose, and then have as long again to calm.
    const int steps = clock_.steps_in(settle_seconds);
    const std::vector<RigidBody>& definitions = rig().bodies;
    const bool starts_at_rest = steps > 0 && leading_body_.valid();
    const RigidTransform moved =
        starts_at_rest ? bodies_[leading_body_].target * inverse(definitions[leading_body_].rest) : RigidTransform{};
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        Body& body = bodies_[index];
        places_[index] = starts_at_rest ? moved * definitions[index].rest : body.target;
        body.last_target = body.last_place = places_[index];
    }
    world_->reset(places_);
    repose_.disturb();
    needs_reset_ = has_blown_up_ = false;
    for (int done = 1; done <= steps; ++done) {
        step(std::min(2.0F * static_cast<float>(done) / static_cast<float>(steps), 1.0F));
    }
    end_span();
    clock_.restart();
}

void BodyWorld::end_span() noexcept {
    for (Body& body : bodies_) {
        body.last_target = body.target;
    }
}

void BodyWorld::apply_impulses(std::span<const float> morph_weights) noexcept {
    for (const MorphIndex morph : impulse_morphs_) {
        const float weight = morph_weights.empty() ? 0.0F : morph_weights[morph];
        for (const Impulse& impulse : model_.morphs()[morph].impulses) {
            const BodyIndex body = set_.indices[impulse.body];
            if (weight == 0.0F || !is_finite(weight) || !body.valid() || is_kinematic(body)) {
                continue;
            }
            const glm::quat frame = impulse.local ? places_[body].rotation : no_rotation;
            const float share = weight * static_cast<float>(clock_.step_seconds() / impulse_seconds);
            world_->push(body, frame * impulse.velocity * share, frame * impulse.angular_impulse * share);
            repose_.disturb();
        }
    }
}

void BodyWorld::step(float target_share) noexcept {
    if (has_blown_up_) {
        return;
    }
    const Environment& environment = frame_.step(target_share);
    const bool is_launching = frame_.take_launch() && environment.carry;
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        Body& body = bodies_[index];
        RigidTransform& place = places_[index];
        body.last_place = place;
        if (body.is_kinematic) {
            place = between(body.last_target, body.target, target_share);
        } else if (is_launching) {
            set_velocity(BodyIndex{index}, velocity_between(*environment.carry * place, place, clock_.step_seconds()));
        }
    }
    if (!set_.is_ragdoll || !repose_.is_asleep(environment, places_, clock_.step_seconds())) {
        world_->step(environment, places_);
        has_blown_up_ = !is_sound();
    }
}

bool BodyWorld::is_sound() const noexcept {
    const auto longest = static_cast<float>(absurd_speed * clock_.step_seconds());
    return std::equal(bodies_.begin(), bodies_.end(), places_.begin(),
                      [=](const Body& body, const RigidTransform& place) {
                          const glm::vec3 way = place.position - body.last_place.position;
                          return body.is_kinematic || (is_in_range(place) && glm::dot(way, way) < longest * longest);
                      });
}

bool BodyWorld::advance(const Pose& pose, std::span<const glm::mat4> model_matrices,
                        std::span<const float> morph_weights, const Situation& situation) noexcept {
    follow_pose(pose, model_matrices);
    bool waits = false;
    if (inherited_) {
        frame_.restart(situation);
        inherit(*inherited_);
        inherited_.reset();
    } else if (needs_reset_) {
        waits = frame_.restart(situation);
        restart(rig().physics.settle_seconds);
    }
    if (!waits && clock_.add(situation.seconds)) {
        frame_.follow(situation, clock_);
        clock_.run([&](float share) {
            apply_impulses(morph_weights);
            step(share);
        });
        end_span();
    }
    if (!has_blown_up_) {
        return true;
    }
    needs_reset_ = true;
    follow_pose(pose, model_matrices);
    frame_.restart(situation);
    restart(0.0);
    return false;
}

}  // namespace sinew::detail
