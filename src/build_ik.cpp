#include "src/build_steps.hpp"
#include "src/check.hpp"

namespace sinew::detail {
namespace {

/// What a chain and a closure have in common.
template <class Rule>
void build_links(Rule& rule, const Skeleton& skeleton, const ItemCheck& check) {
    check.within(static_cast<float>(rule.iterations), 0.0F, max_ik_iterations, "iterations");
    check.not_negative(rule.tolerance, "tolerance");
    for (IkLink& link : rule.links) {
        check.index(link.bone, skeleton.size(), "link", "bones");
        check.not_negative(link.max_step, "a link's step");
        if (link.limits) {
            const AngleLimits given = *link.limits;
            check.finite("a link's limit", given);
            link.limits = {glm::min(given.min, given.max), glm::max(given.min, given.max)};
        }
    }
}

void build_chain(IkChain& chain, const Skeleton& skeleton, const ItemCheck& check) {
    check.optional_index(chain.goal, skeleton.size(), "goal", "bones");
    check.index(chain.effector, skeleton.size(), "effector", "bones");
    check.optional_index(chain.pole, skeleton.size(), "pole", "bones");
    check.known(chain.solver, IkSolver::least_squares, "solver");
    check.within(chain.softness, 0.0F, 1.0F, "softness");
    check.unit(chain.aim_axis, "aim axis");
    build_links(chain, skeleton, check);
    for (const IkLink& link : chain.links) {
        const bool aims_itself = chain.solver == IkSolver::aim && link.bone == chain.effector;
        if (!aims_itself && !skeleton.is_ancestor(link.bone, chain.effector)) {
            check.fail(Code::invalid_rig,
                       concat("link ", quote(skeleton[link.bone].name), " is no ancestor of the effector ",
                              quote(skeleton[chain.effector].name)));
        }
    }
    if (chain.solver == IkSolver::two_bone &&
        (chain.links.size() != 2 || !skeleton.is_ancestor(chain.links[1].bone, chain.links[0].bone))) {
        check.fail(Code::invalid_rig, "the two-bone solver needs two links, the one nearer the effector first");
    }
}

void build_closure(Closure& closure, const Skeleton& skeleton, const ItemCheck& check) {
    check.index(closure.first.bone, skeleton.size(), "first bone", "bones");
    check.index(closure.second.bone, skeleton.size(), "second bone", "bones");
    check.finite("a point", closure.first.point, closure.second.point);
    build_links(closure, skeleton, check);
    for (const IkLink& link : closure.links) {
        if (skeleton.carries(link.bone, closure.first.bone) == skeleton.carries(link.bone, closure.second.bone)) {
            check.fail(Code::invalid_rig,
                       concat("link ", quote(skeleton[link.bone].name), " must carry one end, and not the other"));
        }
    }
}

void check_pin(const Pin& pin, const Skeleton& skeleton, const ItemCheck& check) {
    check.index(pin.bone, skeleton.size(), "bone", "bones");
    check.index(pin.source, skeleton.size(), "source", "bones");
    check.finite("point", pin.point.value_or(glm::vec3{0.0F}));
    check.within(pin.weight, 0.0F, 1.0F, "weight");
    if (skeleton.carries(pin.bone, pin.source)) {
        check.fail(Code::invalid_rig, concat("bone ", quote(skeleton[pin.bone].name), " carries its source"));
    }
}

void check_foot_placement(const FootPlacement& feet, const Rig& rig, const Skeleton& skeleton) {
    const ItemCheck check{"foot placement"};
    check.index(feet.hips, skeleton.size(), "hips", "bones");
    check.within(feet.max_step, 1e-6F, 1e6F, "max_step");
    check.within(feet.max_tilt, 0.0F, 1.5F, "max_tilt");
    check.not_negative(feet.smoothing, "smoothing");
    for (const FootPlacement::Leg& leg : feet.legs) {
        check.index(leg.chain, rig.ik_chains.size(), "a leg's chain", "IK chains");
        check.optional_index(leg.foot, skeleton.size(), "a leg's foot", "bones");
        check.not_negative(leg.toe_length, "a leg's toe length");
        if (const IkChain& chain = rig.ik_chains[leg.chain];
            chain.turn.after_physics || chain.solver == IkSolver::aim) {
            check.fail(Code::invalid_rig, concat("chain ", quote(chain.name), " must reach a place, before physics"));
        }
    }
}

}  // namespace

void build_ik(Rig& rig, const Skeleton& skeleton) {
    for (std::size_t index = 0; index < rig.ik_chains.size(); ++index) {
        build_chain(rig.ik_chains[index], skeleton, {"IK chain", index, rig.ik_chains[index].name});
    }
    for (std::size_t index = 0; index < rig.closures.size(); ++index) {
        build_closure(rig.closures[index], skeleton, {"closure", index, rig.closures[index].name});
    }
    for (std::size_t index = 0; index < rig.pins.size(); ++index) {
        check_pin(rig.pins[index], skeleton, {"pin", index});
    }
    if (rig.foot_placement) {
        check_foot_placement(*rig.foot_placement, rig, skeleton);
    }
}

}  // namespace sinew::detail
