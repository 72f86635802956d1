#include "src/build_steps.hpp"
#include "src/check.hpp"
#include "src/cycles.hpp"

namespace sinew::detail {
namespace {

void refuse_loops(const std::vector<BoneIndex>& sources, std::string_view fault, const Skeleton& skeleton) {
    if (const auto cycles = find_cycles(sources); !cycles.empty()) {
        const BoneIndex first = cycles.front().front();
        ItemCheck{"bone", first, skeleton[first].name}.fail(
            Code::cycle, concat(fault, ": ", describe_cycle(cycles.front(), skeleton.bones())));
    }
}

void check_inheritances(const std::vector<Inheritance>& inheritances, const Skeleton& skeleton) {
    std::vector<BoneIndex> sources(skeleton.size());
    for (std::size_t index = 0; index < inheritances.size(); ++index) {
        const Inheritance& rule = inheritances[index];
        const ItemCheck check{"inheritance", index};
        check.index(rule.bone, skeleton.size(), "bone", "bones");
        check.index(rule.source, skeleton.size(), "source", "bones");
        check.finite("a share", rule.rotation, rule.translation);
        check.known(rule.space, InheritSpace::model, "space");
        if (sources[rule.bone].valid()) {
            check.fail(Code::invalid_rig, concat("bone ", quote(skeleton[rule.bone].name), " already inherits"));
        }
        sources[rule.bone] = rule.source;
    }
    refuse_loops(sources, "inheritance forms a loop", skeleton);
}

void build_constraints(Rig& rig, const Skeleton& skeleton) {
    std::vector<bool> is_turned(skeleton.size());
    for (const Inheritance& rule : rig.inheritances) {
        is_turned[rule.bone] = rule.rotation != 0.0F;
    }
    std::vector<BoneIndex> sources(skeleton.size());
    for (std::size_t index = 0; index < rig.constraints.size(); ++index) {
        Constraint& rule = rig.constraints[index];
        const ItemCheck check{"constraint", index};
        check.index(rule.bone, skeleton.size(), "bone", "bones");
        check.index(rule.source, skeleton.size(), "source", "bones");
        check.known(rule.kind, Constraint::Kind::aim, "kind");
        check.unit(rule.axis, "axis");
        check.within(rule.weight, 0.0F, 1.0F, "weight");
        if (is_turned[rule.bone]) {
            check.fail(Code::invalid_rig, concat("bone ", quote(skeleton[rule.bone].name),
                                                 " already takes its rotation from another bone"));
        }
        is_turned[rule.bone] = true;
        // An aim reads only its source's place, so two bones may aim at each other, as a piston's halves do.
        if (rule.kind != Constraint::Kind::aim || rule.source == rule.bone) {
            sources[rule.bone] = rule.source;
        }
    }
    refuse_loops(sources, "constraints form a loop", skeleton);
}

void check_gaze(const Gaze& gaze, std::size_t bone_count) {
    const ItemCheck check{"gaze"};
    check.known(gaze.mode, Gaze::Mode::morphs, "mode");
    check.index(gaze.head, bone_count, "head", "bones");
    check.optional_index(gaze.left_eye, bone_count, "left eye", "bones");
    check.optional_index(gaze.right_eye, bone_count, "right eye", "bones");
    check.finite("origin", gaze.origin);
    for (const GazeRange& range : {gaze.inner, gaze.outer, gaze.up, gaze.down}) {
        check.not_negative(range.input, "a range's input");
        check.finite("a range's output", range.output);
    }
}

void build_fixed_axes(std::vector<FixedAxis>& fixed_axes, const Skeleton& skeleton) {
    std::vector<bool> is_fixed(skeleton.size());
    for (std::size_t index = 0; index < fixed_axes.size(); ++index) {
        FixedAxis& rule = fixed_axes[index];
        const ItemCheck check{"fixed axis", index};
        check.index(rule.bone, skeleton.size(), "bone", "bones");
        check.known(rule.mode, FixedAxis::Mode::redirect_keys, "mode");
        check.unit(rule.axis, "axis");
        if (is_fixed[rule.bone]) {
            check.fail(Code::invalid_rig, concat("bone ", quote(skeleton[rule.bone].name), " already has an axis"));
        }
        is_fixed[rule.bone] = true;
    }
}

void build_volume(Shape shape, const glm::vec3& size, RigidTransform& place, const ItemCheck& check) {
    check.known(shape, Shape::capsule, "shape");
    for (const float length : to_floats(size)) {
        check.not_negative(length, "size");
    }
    check.finite("position", place.position);
    check.unit(place.rotation, "rotation");
}

void build_hit_shape(HitShape& shape, std::size_t bone_count, const ItemCheck& check) {
    check.optional_index(shape.bone, bone_count, "bone", "bones");
    build_volume(shape.shape, shape.size, shape.offset, check);
}

void build_body(RigidBody& body, std::size_t bone_count, const ItemCheck& check) {
    check.text(body.second_name, "second name");
    check.optional_index(body.bone, bone_count, "bone", "bones");
    check.known(body.mode, BodyMode::turns_bone, "mode");
    build_volume(body.shape, body.size, body.rest, check);
    check.not_negative(body.mass, "mass");
    check.within(body.linear_damping, 0.0F, 1.0F, "linear damping");
    check.within(body.angular_damping, 0.0F, 1.0F, "angular damping");
    check.finite("restitution or friction", body.restitution, body.friction);
}

void build_joint(Joint& joint, std::size_t body_count, const ItemCheck& check) {
    check.text(joint.second_name, "second name");
    check.index(joint.first, body_count, "first body", "bodies");
    check.index(joint.second, body_count, "second body", "bodies");
    if (joint.first == joint.second) {
        check.fail(Code::invalid_rig, concat("it joins body ", joint.first, " to itself"));
    }
    check.finite("position", joint.rest.position);
    check.unit(joint.rest.rotation, "rotation");
    check.finite("a limit or stiffness", joint.linear, joint.angular);
}

void check_physics(const PhysicsSettings& settings) {
    const ItemCheck check{"physics settings"};
    check.within(settings.units_per_metre, 1e-6F, 1e6F, "units_per_metre");
    check.finite("gravity", settings.gravity);
    check.within(settings.steps_per_second, 1.0F, 10'000.0F, "steps_per_second");
    check.within(settings.spring_steps_per_second, 1.0F, 10'000.0F, "spring_steps_per_second");
    check.within(static_cast<float>(settings.iterations), 1.0F, 1'000.0F, "iterations");
    check.within(settings.settle_seconds, 0.0F, 10.0F, "settle_seconds");
}

void build_anchor(Anchor& anchor, std::size_t bone_count, const ItemCheck& check) {
    check.optional_index(anchor.bone, bone_count, "bone", "bones");
    check.known(anchor.space, Anchor::Space::mesh, "space");
    check.finite("offset", anchor.offset);
    check.unit(anchor.offset.rotation, "rotation");
}

}  // namespace

void build_rig(Rig& rig, const Skeleton& skeleton) {
    check_inheritances(rig.inheritances, skeleton);
    build_constraints(rig, skeleton);
    build_fixed_axes(rig.fixed_axes, skeleton);
    if (rig.gaze) {
        check_gaze(*rig.gaze, skeleton.size());
    }
    for (std::size_t index = 0; index < rig.bodies.size(); ++index) {
        build_body(rig.bodies[index], skeleton.size(), {"body", index, rig.bodies[index].name});
    }
    for (std::size_t index = 0; index < rig.joints.size(); ++index) {
        build_joint(rig.joints[index], rig.bodies.size(), {"joint", index, rig.joints[index].name});
    }
    check_physics(rig.physics);
    for (std::size_t index = 0; index < rig.hit_shapes.size(); ++index) {
        build_hit_shape(rig.hit_shapes[index], skeleton.size(), {"hit shape", index, rig.hit_shapes[index].name});
    }
    for (std::size_t index = 0; index < rig.anchors.size(); ++index) {
        build_anchor(rig.anchors[index], skeleton.size(), {"anchor", index, rig.anchors[index].name});
    }
}

}  // namespace sinew::detail
