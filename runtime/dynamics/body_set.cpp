#include "runtime/dynamics/body_set.hpp"

#include <algorithm>

namespace sinew::detail {
namespace {

/// With fewer, joints and contacts never agree, and a ragdoll creeps over the ground.
constexpr std::uint32_t least_ragdoll_iterations = 30;

BodySet select(const Rig& whole, const std::vector<bool>& is_member, BodyMode ragdoll_mode) {
    BodySet set;
    set.rig.physics = whole.physics;
    set.indices.resize(whole.bodies.size());
    for (std::size_t index = 0; index < whole.bodies.size(); ++index) {
        if (is_member[index]) {
            set.indices[index] = BodyIndex{set.rig.bodies.size()};
            RigidBody& body = set.rig.bodies.emplace_back(whole.bodies[index]);
            body.mode = body.is_ragdoll ? ragdoll_mode : body.mode;
        }
    }
    for (Joint joint : whole.joints) {
        joint.first = set.indices[joint.first];
        joint.second = set.indices[joint.second];
        if (joint.first.valid() && joint.second.valid() &&
            (set.rig.bodies[joint.first].is_simulated() || set.rig.bodies[joint.second].is_simulated())) {
            set.rig.joints.push_back(std::move(joint));
        }
    }
    return set;
}

}  // namespace

BodySet BodySet::without_ragdoll(const Rig& whole) {
    return select(whole, std::vector<bool>(whole.bodies.size(), true), BodyMode::follows_bone);
}

BodySet BodySet::of_ragdoll(const Rig& whole) {
    std::vector<bool> is_member;
    is_member.reserve(whole.bodies.size());
    for (const RigidBody& body : whole.bodies) {
        is_member.push_back(body.is_ragdoll || (!body.is_simulated() && !body.bone.valid()));
    }
    for (const Joint& joint : whole.joints) {
        for (const auto& [held, holder] : {std::pair{joint.first, joint.second}, {joint.second, joint.first}}) {
            if (whole.bodies[held].is_ragdoll && !whole.bodies[holder].is_simulated()) {
                is_member[holder] = true;
            }
        }
    }
    BodySet set = select(whole, is_member, BodyMode::drives_bone);
    set.rig.physics.settle_seconds = 0.0F;
    set.rig.physics.iterations = std::max(set.rig.physics.iterations, least_ragdoll_iterations);
    set.is_ragdoll = true;
    return set;
}

bool BodySet::has_simulated_body() const noexcept {
    return std::any_of(rig.bodies.begin(), rig.bodies.end(), [](const RigidBody& body) { return body.is_simulated(); });
}

}  // namespace sinew::detail
