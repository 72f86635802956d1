#include "assembly/steps.hpp"
#include "runtime/target_table.hpp"

#include <algorithm>
#include <cmath>

namespace sinew::detail {
namespace {

/// What the rig does to one bone.
struct Rules {
    const Inheritance* inheritance = nullptr;
    const Constraint* constraint = nullptr;
    bool has_body = false;
    bool has_spring = false;
    bool is_solved = false;  ///< By IK, a closure or a pin.
};

std::vector<Rules> rules_of(const Model& model) {
    const Rig& rig = model.rig();
    std::vector<Rules> rules(model.skeleton().size());
    for (const Inheritance& rule : rig.inheritances) {
        rules[rule.bone].inheritance = &rule;
    }
    for (const Constraint& rule : rig.constraints) {
        rules[rule.bone].constraint = &rule;
    }
    for (const RigidBody& body : rig.bodies) {
        if (body.bone.valid() && body.is_simulated() && !body.is_ragdoll) {
            rules[body.bone].has_body = true;
        }
    }
    for (const Spring& spring : rig.springs) {
        for (const SpringJoint& joint : spring.joints) {
            rules[joint.bone].has_spring = true;
        }
    }
    const auto mark_links = [&rules](const auto& solvers) {
        for (const auto& solver : solvers) {
            for (const IkLink& link : solver.links) {
                rules[link.bone].is_solved = true;
            }
        }
    };
    mark_links(rig.ik_chains);
    mark_links(rig.closures);
    for (const Pin& pin : rig.pins) {
        rules[pin.bone].is_solved = true;
    }
    return rules;
}

/// Exporters write keys for every bone, so only keys that change count as motion.
bool changes(const Channel& channel) {
    const Curve* const curve = std::get_if<Curve>(&channel.source);
    if (curve == nullptr) {
        return true;
    }
    const std::size_t stride = curve->values.size() / curve->times.size();
    for (std::size_t index = stride; index < curve->values.size(); ++index) {
        if (std::abs(curve->values[index] - curve->values[index % stride]) > 1e-5F) {
            return true;
        }
    }
    return false;
}

/// The bones that are weighted, or that the model's rig or clips move.
std::vector<bool> active_bones(const Model& model, const std::vector<Rules>& rules) {
    std::vector<bool> is_active = skin_use(model).weighted;
    for (std::size_t bone = 0; bone < rules.size(); ++bone) {
        const Rules& rule = rules[bone];
        is_active[bone] = is_active[bone] || rule.inheritance != nullptr || rule.constraint != nullptr ||
                          rule.has_body || rule.has_spring || rule.is_solved;
    }
    TargetFinder finder{model};
    for (const ClipPtr& clip : model.clips()) {
        for (const Channel& channel : clip->channels()) {
            if (channel.property <= Property::scale && changes(channel)) {
                for (const std::uint32_t bone : finder.find_new(channel)) {
                    is_active[bone] = true;
                }
            }
        }
    }
    return is_active;
}

/// For each bone, its nearest active ancestor.
std::vector<BoneIndex> active_parents(const Skeleton& skeleton, const std::vector<bool>& is_active) {
    std::vector<BoneIndex> parents(skeleton.size());
    for (const BoneIndex bone : skeleton.depth_order()) {
        const BoneIndex parent = skeleton[bone].parent;
        parents[bone] = !parent.valid() || is_active[parent] ? parent : parents[parent];
    }
    return parents;
}

class RuleCheck {
public:
    RuleCheck(const Piece& piece, const Draft& draft)
        : piece_(piece), draft_(draft), part_rules_(rules_of(piece.model())), body_rules_(rules_of(draft.body)) {}

    void check(BoneIndex bone) {
        const Rules& part = part_rules_[bone];
        const Rules& body = body_rules_[piece_.shared[bone]];
        check_parent(bone);
        compare(bone, "inheritance", part.inheritance != nullptr, body.inheritance != nullptr,
                [&] { return is_same(*part.inheritance, *body.inheritance); });
        compare(bone, "constraint", part.constraint != nullptr, body.constraint != nullptr,
                [&] { return is_same(*part.constraint, *body.constraint); });
        compare(bone, "physics", part.has_body || part.has_spring, body.has_body || body.has_spring,
                [&] { return part.has_body == body.has_body && part.has_spring == body.has_spring; });
        if (part.is_solved && !body.is_solved) {
            warn(bone, "its IK in the part is left out, as it is the body's bone");
        }
    }

private:
    [[nodiscard]] bool is_same(const Inheritance& part, const Inheritance& body) const {
        return piece_.shared[part.source] == body.source && part.space == body.space &&
               std::abs(part.rotation - body.rotation) + std::abs(part.translation - body.translation) < 1e-4F;
    }

    [[nodiscard]] bool is_same(const Constraint& part, const Constraint& body) const {
        return piece_.shared[part.source] == body.source && part.kind == body.kind &&
               std::abs(part.weight - body.weight) < 1e-4F;
    }

    /// Garments are often saved without the body's rig, so a rule that only the body has is no conflict.
    template <class IsSame>
    void compare(BoneIndex bone, std::string_view rule, bool in_part, bool in_body, const IsSame& is_same_rule) const {
        if (in_part && !in_body) {
            conflict(bone, concat("it has ", rule, " in the part, and none in the body"));
        } else if (in_part && !is_same_rule()) {
            conflict(bone, concat("its ", rule, " in the part is not the same as in the body"));
        } else if (!in_part && in_body && piece_.skin.weighted[bone]) {
            warn(bone, concat("it takes the body's ", rule, ", which it lacks in the part"));
        }
    }

    void check_parent(BoneIndex bone) {
        const Skeleton& part = piece_.model().skeleton();
        const Skeleton& body = draft_.body.skeleton();
        const BoneIndex body_bone = piece_.shared[bone];
        if (!part[bone].parent.valid() ||
            (piece_.is_shared(part[bone].parent) && piece_.shared[part[bone].parent] == body[body_bone].parent)) {
            return;
        }
        find_active_parents();
        const BoneIndex in_part = part_parents_[bone];
        const BoneIndex in_body = body_parents_[body_bone];
        // A garment that starts at this bone says nothing of what is above it.
        if (in_part.valid() && (!in_body.valid() || piece_.shared[in_part] != in_body)) {
            conflict(bone, concat("its parent is ", quote(part[in_part].name), " in the part, but ",
                                  in_body.valid() ? quote(body[in_body].name) : "none", " in the body"));
        }
    }

    /// A shared bone is active in both if it is in either.
    void find_active_parents() {
        if (!part_parents_.empty()) {
            return;
        }
        std::vector<bool> in_part = active_bones(piece_.model(), part_rules_);
        std::vector<bool> in_body = active_bones(draft_.body, body_rules_);
        for (std::size_t bone = 0; bone < in_part.size(); ++bone) {
            if (const BoneIndex shared = piece_.shared[bone]; shared.valid()) {
                in_body[shared] = in_part[bone] = in_part[bone] || in_body[shared];
            }
        }
        part_parents_ = active_parents(piece_.model().skeleton(), in_part);
        body_parents_ = active_parents(draft_.body.skeleton(), in_body);
    }

    /// One on a bone that moves nothing of the part can do no harm.
    void conflict(BoneIndex bone, const std::string& cause) const {
        if (piece_.skin.carriers[bone] && !piece_.part->bones.takes_body_rules) {
            fail(Code::conflicting_rules, piece_.place_of(bone),
                 cause + "; set takes_body_rules, or pair the bone with nothing to keep it the part's own");
        }
        warn(bone, cause + "; the body's is used");
    }

    void warn(BoneIndex bone, std::string cause) const {
        draft_.report.warn(Code::conflicting_rules, piece_.place_of(bone), std::move(cause));
    }

    const Piece& piece_;
    const Draft& draft_;
    std::vector<Rules> part_rules_;
    std::vector<Rules> body_rules_;
    std::vector<BoneIndex> part_parents_;  ///< These two are found when first needed, as that reads every clip.
    std::vector<BoneIndex> body_parents_;
};

}  // namespace

void check_motion_rules(const Piece& piece, const Draft& draft) {
    RuleCheck rules{piece, draft};
    for (const BoneIndex bone : piece.model().skeleton().depth_order()) {
        if (piece.is_shared(bone)) {
            rules.check(bone);
        }
    }
}

}  // namespace sinew::detail
