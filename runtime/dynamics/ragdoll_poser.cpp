#include "runtime/dynamics/ragdoll_poser.hpp"

#include "runtime/constraints.hpp"
#include "runtime/rig_plan.hpp"

namespace sinew::detail {

RagdollPoser::RagdollPoser(const Model& model, const BodyWorld& world, std::pmr::memory_resource* memory)
    : model_(model),
      plan_(DerivedData::get<RigPlan>(model)),
      world_(world),
      limbs_(world.rig().bodies.size(), memory),
      order_(memory),
      drivers_(model.skeleton().size(), memory),
      inherited_(plan_.inheritances.size(), memory) {
    for (const auto& [slot, body] : find_moved_bones(DerivedData::get<PoseLayout>(model), world.rig().bodies, memory)) {
        drivers_[slot] = body;
    }
    order_limbs();
}

void RagdollPoser::order_limbs() {
    std::vector<Joint> joints = world_.rig().joints;
    // One that slides freely every way holds nothing, and is only there to keep its bodies from colliding.
    std::erase_if(joints,
                  [](const Joint& joint) { return glm::all(glm::greaterThan(joint.linear.min, joint.linear.max)); });
    std::vector<bool> is_waiting(limbs_.size());
    std::vector<BodyIndex> roots;
    for (const BodyIndex body : drivers_) {
        if (body.valid()) {
            is_waiting[body] = true;
            roots.push_back(body);
        }
    }
    // A tree's root is best a body that no joint names second, as the hips are.
    std::stable_partition(roots.begin(), roots.end(), [&](BodyIndex body) {
        return std::none_of(joints.begin(), joints.end(), [body](const Joint& joint) { return joint.second == body; });
    });
    const auto add = [&](BodyIndex body, BodyIndex parent) {
        if (is_waiting[body]) {
            is_waiting[body] = false;
            limbs_[body].parent = parent;
            order_.push_back(body);
        }
    };
    std::size_t next = 0;
    for (const BodyIndex root : roots) {
        for (add(root, {}); next < order_.size(); ++next) {
            const BodyIndex body = order_[next];
            for (const Joint& joint : joints) {
                if (joint.first == body || joint.second == body) {
                    add(joint.first == body ? joint.second : joint.first, body);
                }
            }
        }
    }
}

void RagdollPoser::blend_limbs(float weight, const RigidTransform& home,
                               std::span<const glm::mat4> model_matrices) noexcept {
    for (const BodyIndex body : order_) {
        Limb& limb = limbs_[body];
        const glm::mat4& bone = model_matrices[world_.rig().bodies[body].bone];
        const RigidTransform on_bone = world_.on_bone(body, bone);
        limb.animated = {bone[3], on_bone.rotation};
        limb.simulated = world_.is_kinematic(body) ? limb.animated
                                                   : home * world_.shown_place(body) * inverse(on_bone) * limb.animated;
        const Limb parent = limb.parent.valid() ? limbs_[limb.parent] : Limb{};
        limb.shown = parent.shown * between(inverse(parent.animated) * limb.animated,
                                            inverse(parent.simulated) * limb.simulated, weight);
        limb.shown.rotation = glm::normalize(limb.shown.rotation);
    }
}

/// What hangs from no body, such as the bones above the hips and the goals of IK, goes along with the hips.
void RagdollPoser::carry_roots(LocalTransforms& transforms) const noexcept {
    const Limb& hips = limbs_[order_.front()];
    const RigidTransform motion = hips.shown * inverse(hips.animated);
    for (Slot slot = 0; slot < drivers_.size(); ++slot) {
        if (transforms.layout().parent_slots[slot] == no_slot) {
            transforms.set_translation(slot, motion * transforms.translation(slot));
            transforms.set_rotation(slot, motion.rotation * transforms.rotation(slot));
        }
    }
}

void RagdollPoser::put_bones(LocalTransforms& transforms, std::span<glm::mat4> model_matrices) const noexcept {
    for (Slot slot = 0; slot < drivers_.size(); ++slot) {
        refresh_bone(slot, transforms, model_matrices);
        if (const BodyIndex body = drivers_[slot]; body.valid()) {
            put_bone(slot, {.rotation = world_.in_bone(body).rotation}, limbs_[body].shown, true, transforms,
                     model_matrices);
        }
    }
}

/// Measures what each rule gives before the ragdoll shows, so that only the change is added afterwards.
void RagdollPoser::note_inheritances(LocalTransforms& transforms) noexcept {
    for (std::size_t index = 0; index < inherited_.size(); ++index) {
        const Slot heir = transforms.layout().slots[model_.rig().inheritances[index].bone];
        const Transform kept = transforms.transform(heir);
        inherited_[index] = {};
        plan_.inheritances[index].apply(transforms, inherited_[index]);
        transforms.set_translation(heir, kept.translation);
        transforms.set_rotation(heir, kept.rotation);
    }
}

void RagdollPoser::update_followers(LocalTransforms& transforms) noexcept {
    for (const RigPlan::Step& step : plan_.before_physics) {
        if (step.kind == RigPlan::Step::Kind::inherit) {
            plan_.inheritances[step.index].apply(transforms, inherited_[step.index]);
        } else if (step.kind == RigPlan::Step::Kind::constrain) {
            apply_constraint(model_.rig().constraints[step.index], transforms);
        }
    }
}

/// IK that is solved after physics would pull the limbs back to their goals.
void RagdollPoser::fade_chains(float weight, Pose& work) const noexcept {
    const std::vector<IkChain>& chains = model_.rig().ik_chains;
    const auto is_limb = [&](const IkLink& link) {
        return drivers_[PoseAccess::layout(work).slots[link.bone]].valid();
    };
    for (std::size_t index = 0; index < chains.size(); ++index) {
        if (std::any_of(chains[index].links.begin(), chains[index].links.end(), is_limb)) {
            work.set_ik(IkChainIndex{index}, work.ik(IkChainIndex{index}) * (1.0F - weight));
        }
    }
}

void RagdollPoser::show(float weight, const RigidTransform& home, Pose& work,
                        std::span<glm::mat4> model_matrices) noexcept {
    if (order_.empty()) {
        return;
    }
    LocalTransforms transforms{work};
    blend_limbs(weight, home, model_matrices);
    note_inheritances(transforms);
    carry_roots(transforms);
    put_bones(transforms, model_matrices);
    if (!plan_.before_physics.empty()) {
        update_followers(transforms);
        put_bones(transforms, model_matrices);  // A follower may be the parent of a limb.
    }
    fade_chains(weight, work);
}

}  // namespace sinew::detail
