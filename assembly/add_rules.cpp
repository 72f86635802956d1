#include "assembly/steps.hpp"

#include <algorithm>
#include <set>

namespace sinew::detail {
namespace {

/// The bones and names of a rig's anchors or hit shapes.
using Seats = std::set<std::pair<BoneIndex, std::string_view>>;

template <class Item>
Seats seats_of(const std::vector<Item>& items) {
    Seats seats;
    for (const Item& item : items) {
        seats.emplace(item.bone, item.name);
    }
    return seats;
}

/// A part's rules come along where they move its own bones. The body's rules move the shared ones.
class RuleCarrier {
public:
    RuleCarrier(Piece& piece, Draft& draft)
        : piece_(piece),
          draft_(draft),
          binds_(piece.model()),
          body_anchors_(seats_of(draft.body.rig().anchors)),
          body_shapes_(seats_of(draft.body.rig().hit_shapes)) {}

    bool adapt(FixedAxis& rule) const { return piece_.owns(rule.bone) && remap(rule.bone, piece_.map.bones); }

    bool adapt(Inheritance& rule) const {
        if (piece_.origin.valid() && rule.space == InheritSpace::model) {
            draft_.report.warn(Code::unsupported, piece_.place_of(rule.bone),
                               "it inherits in model space, so it will also take a share of the mount's motion");
        }
        return adapt_follower(rule);
    }

    bool adapt(Constraint& rule) const { return adapt_follower(rule); }

    bool adapt(Pin& pin) {
        const BoneIndex source = pin.source;
        if (!adapt_follower(pin)) {
            return false;
        }
        pin.source = pin.point ? frame_of(source, piece_, draft_) : pin.source;
        return true;
    }

    bool adapt(IkChain& chain) const {
        return owns_all(chain.links, piece_.is_shared(chain.effector)) &&
               has_all(chain.links.front().bone, {chain.goal, chain.effector, chain.pole}) &&
               remap_links(chain.links) && remap(chain.goal, piece_.map.bones) &&
               remap(chain.effector, piece_.map.bones) && remap(chain.pole, piece_.map.bones);
    }

    bool adapt(Closure& closure) {
        if (!owns_all(closure.links, false) ||
            !has_all(closure.links.front().bone, {closure.first.bone, closure.second.bone})) {
            return false;
        }
        return remap_links(closure.links) && ride(closure.first.bone) && ride(closure.second.bone);
    }

    bool adapt(Anchor& anchor) {
        if (anchor.space == Anchor::Space::mesh && anchor.bone.valid()) {
            anchor.offset = to_transform(binds_.first(anchor.bone) * to_matrix(anchor.offset));
        }
        anchor.space = Anchor::Space::bone;
        return !repeats_body(anchor, body_anchors_) && ride(anchor.bone);
    }

    bool adapt(HitShape& shape) { return !repeats_body(shape, body_shapes_) && ride(shape.bone); }

    bool adapt(Gaze& gaze) {
        // An eye that stayed behind becomes none.
        remap(gaze.left_eye, piece_.map.bones);
        remap(gaze.right_eye, piece_.map.bones);
        return ride(gaze.head);
    }

private:
    template <class Rule>
    bool adapt_follower(Rule& rule) const {
        return piece_.owns(rule.bone) && has_all(rule.bone, {rule.source}) && remap(rule.bone, piece_.map.bones) &&
               remap(rule.source, piece_.map.bones);
    }

    /// Whether the bones that a rule of `bone` reads came along.
    [[nodiscard]] bool has_all(BoneIndex bone, std::initializer_list<BoneIndex> inputs) const {
        const auto* const lost =
            std::ranges::find_if(inputs, [this](BoneIndex input) { return piece_.left_out(input); });
        if (lost != inputs.end()) {
            draft_.report.warn(
                Code::invalid_rig, piece_.place_of(bone),
                concat("a rule of it is left out, as it needs ", quote(piece_.model().skeleton()[*lost].name),
                       ", which belongs to sections that weren't chosen"));
        }
        return lost == inputs.end();
    }

    [[nodiscard]] bool owns_all(const std::vector<IkLink>& links, bool moves_shared_bone) const {
        const auto owns = [this](const IkLink& link) { return piece_.owns(link.bone); };
        const auto own = std::ranges::find_if(links, owns);
        if (own != links.end() && (moves_shared_bone || !std::ranges::all_of(links, owns))) {
            draft_.report.warn(Code::conflicting_rules, piece_.place_of(own->bone),
                               "its IK is left out, as that also moves bones that aren't the part's own");
            return false;
        }
        return own != links.end();
    }

    bool remap_links(std::vector<IkLink>& links) const {
        return std::ranges::all_of(links, [this](IkLink& link) { return remap(link.bone, piece_.map.bones); });
    }

    /// For what is placed in a bone's frame.
    bool ride(BoneIndex& bone) {
        if (piece_.left_out(bone)) {
            return false;
        }
        bone = frame_of(bone, piece_, draft_);
        return true;
    }

    /// A garment cut from a whole character has that character's anchors and hit shapes too.
    template <class Item>
    [[nodiscard]] bool repeats_body(const Item& item, const Seats& of_body) const {
        return piece_.is_shared(item.bone) && of_body.contains({piece_.shared[item.bone], item.name});
    }

    Piece& piece_;
    Draft& draft_;
    Binds binds_;
    Seats body_anchors_;
    Seats body_shapes_;
};

}  // namespace

void add_rules(Piece& piece, Draft& draft) {
    const Rig& from = piece.model().rig();
    Rig& to = draft.parts.rig;
    RuleCarrier carrier{piece, draft};
    const auto adapt = [&carrier](auto& rule, std::size_t /*index*/) { return carrier.adapt(rule); };
    carry_over(piece, from.fixed_axes, to.fixed_axes, adapt);
    carry_over(piece, from.inheritances, to.inheritances, adapt);
    carry_over(piece, from.constraints, to.constraints, adapt);
    carry_over(piece, from.pins, to.pins, adapt);
    carry_over(piece, from.hit_shapes, to.hit_shapes, adapt);
    piece.ik_chains = carry_over<IkChainIndex>(piece, from.ik_chains, to.ik_chains, adapt);
    piece.closures = carry_over<ClosureIndex>(piece, from.closures, to.closures, adapt);
    piece.map.anchors = carry_over<AnchorIndex>(piece, from.anchors, to.anchors, adapt);
    if (std::optional<Gaze> gaze = from.gaze; gaze && !to.gaze && carrier.adapt(*gaze)) {
        to.gaze = gaze;
    }
}

}  // namespace sinew::detail
