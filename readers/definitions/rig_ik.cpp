#include "readers/definitions/rig_geometry.hpp"
#include "readers/definitions/rig_parts.hpp"

namespace sinew::detail::definitions {
namespace {

constexpr std::array<std::string_view, 4> solvers{"ccd", "two_bone", "aim", "least_squares"};

IkLink read_link(Value value, const RigDraft& draft) {
    if (!value.is_object() || (!value["bone"] && (value["role"] || value["name"]))) {
        return {draft.bone(value)};
    }
    const auto [bone, limits, max_step] = fields(value, "bone", "limits", "max_step");
    IkLink link{draft.bone(bone)};
    if (limits) {
        link.limits = read_link_limits(limits, link.bone, draft);
    }
    read_optional_angle(max_step, link.max_step);
    return link;
}

std::vector<IkLink> read_links(Value list, const RigDraft& draft) {
    return read_list(required(list, "a list of links"), [&draft](Value link) { return read_link(link, draft); });
}

/// A list, or a count of bones up from the effector. Two solvers have a usual count.
std::vector<IkLink> read_chain_links(Value value, const IkChain& chain, const RigDraft& draft) {
    const bool aims = chain.solver == IkSolver::aim;
    const bool has_usual_count = aims || chain.solver == IkSolver::two_bone;
    if (!value.is_number() && (value || !has_usual_count)) {
        return read_links(value, draft);
    }
    std::uint32_t count = aims ? 1 : 2;
    read_optional(value, count);
    std::vector<IkLink> links;
    BoneIndex bone = aims ? chain.effector : draft.bones()[chain.effector].parent;
    for (; links.size() < count && bone.valid(); bone = draft.bones()[bone].parent) {
        links.push_back({bone});
    }
    if (links.size() < count) {
        value.fail(Code::invalid_rig,
                   concat("the effector has bones for only ", links.size(), " of ", count, " links"));
    }
    return links;
}

IkChain read_chain(Value value, const RigDraft& draft) {
    const auto [name, solver, effector, goal, links, pole, softness, aim_axis, iterations, tolerance, enabled,
                starts_from_rest, keeps_effector_rotation, layer, after_physics] =
        fields(value, "name", "solver", "effector", "goal", "links", "pole", "softness", "aim_axis", "iterations",
               "tolerance", "enabled", "starts_from_rest", "keeps_effector_rotation", "layer", "after_physics");
    IkChain chain{read_new_name(name, draft.rig().ik_chains)};
    read_optional(solver, solvers, "solver", chain.solver);
    chain.effector = draft.bone(effector);
    chain.goal = draft.optional_bone(goal);
    chain.links = read_chain_links(links, chain, draft);
    const std::string kind =
        concat("chain whose solver is ", quote(solvers.at(static_cast<std::size_t>(chain.solver))));
    if (chain.solver != IkSolver::two_bone) {
        refuse_keys(value, kind, {"pole", "softness"});
    }
    if (chain.solver != IkSolver::aim) {
        refuse_keys(value, kind, {"aim_axis"});
    } else {
        const BoneFrame frame{draft, chain.effector};
        chain.aim_axis = aim_axis ? frame.local_direction(aim_axis) : frame.local_direction(chain.aim_axis);
    }
    chain.pole = draft.optional_bone(pole);
    chain.turn = read_turn(layer, after_physics);
    read_optional(softness, chain.softness);
    read_optional(iterations, chain.iterations);
    read_optional(tolerance, chain.tolerance);
    read_optional(enabled, chain.enabled);
    read_optional(starts_from_rest, chain.starts_from_rest);
    read_optional(keeps_effector_rotation, chain.keeps_effector_rotation);
    return chain;
}

Closure read_closure(Value value, const RigDraft& draft) {
    const auto [name, first, second, at, second_at, links, iterations, tolerance, enabled, layer, after_physics] =
        fields(value, "name", "first", "second", "at", "second_at", "links", "iterations", "tolerance", "enabled",
               "layer", "after_physics");
    Closure closure{read_new_name(name, draft.rig().closures)};
    closure.first.bone = draft.bone(first);
    closure.second.bone = draft.bone(second);
    const BoneFrame first_frame{draft, closure.first.bone};
    const BoneFrame second_frame{draft, closure.second.bone};
    closure.first.point = first_frame.local_place(at);
    closure.second.point = second_frame.to_local(second_at ? second_frame.place(second_at) : first_frame.place(at));
    closure.links = read_links(links, draft);
    closure.turn = read_turn(layer, after_physics);
    read_optional(iterations, closure.iterations);
    read_optional(tolerance, closure.tolerance);
    read_optional(enabled, closure.enabled);
    return closure;
}

FootPlacement::Leg read_leg(Value value, const RigDraft& draft) {
    const auto [chain, foot, toe_length] =
        value.is_object() ? fields(value, "chain", "foot", "toe_length") : std::array<Value, 3>{value};
    FootPlacement::Leg leg{find_item<IkChainIndex>(chain, draft.rig().ik_chains, "IK chain"),
                           draft.optional_bone(foot)};
    read_optional(toe_length, leg.toe_length);
    return leg;
}

FootPlacement read_foot_placement(Value value, const RigDraft& draft) {
    const auto [hips, legs, max_step, max_tilt, smoothing] =
        fields(value, "hips", "legs", "max_step", "max_tilt", "smoothing");
    FootPlacement placement{draft.bone(hips)};
    placement.legs = read_list(required(legs, "a list of legs"), [&draft](Value leg) { return read_leg(leg, draft); });
    read_optional(max_step, placement.max_step);
    read_optional_angle(max_tilt, placement.max_tilt);
    read_optional(smoothing, placement.smoothing);
    return placement;
}

}  // namespace

void add_ik(Value root, RigDraft& draft) {
    Rig& rig = draft.rig();
    draft.add_all(root["ik_chains"], rig.ik_chains, "IK chain", read_chain);
    draft.add_all(root["closures"], rig.closures, "closure", read_closure);
    if (const Value placement = root["foot_placement"]) {
        rig.foot_placement = read_foot_placement(placement, draft);
        draft.blame("foot placement", placement);
    }
}

}  // namespace sinew::detail::definitions
