#include "readers/definitions/rig_geometry.hpp"
#include "readers/definitions/rig_parts.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace sinew::detail::definitions {
namespace {

constexpr std::array<std::string_view, 3> collider_kinds{"sphere", "capsule", "plane"};
constexpr std::array<std::string_view, 3> body_modes{"follows_bone", "drives_bone", "turns_bone"};

Collider read_collider(Value value, const RigDraft& draft) {
    const auto [name, bone, shape, at, to, radius, normal, inside] =
        fields(value, "name", "bone", "shape", "at", "to", "radius", "normal", "inside");
    Collider collider{read_new_name(required(name, "a name"), draft.rig().colliders)};
    collider.bone = draft.optional_bone(bone);
    collider.kind = read_enum<Collider::Kind>(shape, collider_kinds, "shape of collider");
    const BoneFrame frame{draft, collider.bone};
    collider.position = frame.local_place(at);
    if (collider.kind == Collider::Kind::plane) {
        refuse_keys(value, "plane", {"to", "radius", "inside"});
        collider.normal = frame.local_normal(normal);
        return collider;
    }
    if (collider.kind == Collider::Kind::sphere) {
        refuse_keys(value, "sphere", {"to", "normal"});
    } else {
        refuse_keys(value, "capsule", {"normal"});
        collider.end = frame.local_place(required(to, "a place"));
    }
    collider.radius = radius.as<float>();
    read_optional(inside, collider.inside);
    return collider;
}

/// A bone of a spring.
struct Strand {
    BoneIndex bone{};
    std::size_t depth = 0;  ///< Below the root.
    BoneIndex next{};       ///< Its first child in the spring, if it has one.
};

/// The root and all of its descendants.
std::vector<Strand> strands_below(BoneIndex root, const std::vector<Bone>& bones) {
    std::multimap<std::size_t, BoneIndex> children;
    for (std::size_t index = 0; index < bones.size(); ++index) {
        children.emplace(bones[index].parent, index);
    }
    std::vector<Strand> strands{{root}};
    for (std::size_t index = 0; index < strands.size(); ++index) {
        for (auto [child, end] = children.equal_range(strands[index].bone); child != end; ++child) {
            strands[index].next = strands[index].next.valid() ? strands[index].next : child->second;
            strands.push_back({child->second, strands[index].depth + 1});
        }
    }
    return strands;
}

/// The line of descent from the root to the bone that `end` names.
std::vector<Strand> strands_down_to(Value end, BoneIndex root, const RigDraft& draft) {
    std::vector<Strand> strands{{draft.bone(end)}};
    while (strands.back().bone != root) {
        const BoneIndex below = strands.back().bone;
        if (!draft.bones()[below].parent.valid()) {
            end.fail(Code::invalid_rig, concat("it is not below the root ", quote(draft.bones()[root].name)));
        }
        strands.push_back({.bone = draft.bones()[below].parent, .next = below});
    }
    std::reverse(strands.begin(), strands.end());
    for (std::size_t depth = 0; depth < strands.size(); ++depth) {
        strands[depth].depth = depth;
    }
    return strands;
}

/// A bone points at its child. The last points at `tail`, or else goes on as far again as it came.
glm::vec3 read_tail(Value tail, const Strand& strand, const RigDraft& draft) {
    const BoneFrame frame{draft, strand.bone};
    if (strand.next.valid()) {
        return draft.bones()[strand.next].rest.translation;
    }
    if (tail || strand.depth == 0) {
        return frame.local_place(required(tail, "a place, as the spring has only one bone"));
    }
    return -frame.to_local(glm::vec3{draft.rest(draft.bones()[strand.bone].parent)[3]});
}

/// Sets `field` from one number for all bones, or from `[root, last]` at this share of the way.
void read_taper(Value value, float share, float& field) {
    if (value.is_array()) {
        const auto ends = value.as<glm::vec2>();
        field = glm::mix(ends.x, ends.y, share);
    } else {
        read_optional(value, field);
    }
}

Spring read_spring(Value value, const RigDraft& draft) {
    const auto [name, root, end, tail, stiffness, drag, radius, gravity, colliders, center] =
        fields(value, "name", "root", "end", "tail", "stiffness", "drag", "radius", "gravity", "colliders", "center");
    Spring spring{read_new_name(name, draft.rig().springs)};
    const BoneIndex top = draft.bone(root);
    const std::vector<Strand> strands = end ? strands_down_to(end, top, draft) : strands_below(top, draft.bones());
    const auto deepest = static_cast<float>(std::max(strands.back().depth, std::size_t{1}));
    for (const Strand& strand : strands) {
        SpringJoint joint{strand.bone, read_tail(tail, strand, draft)};
        const float share = static_cast<float>(strand.depth) / deepest;
        read_taper(stiffness, share, joint.stiffness);
        read_taper(drag, share, joint.drag);
        read_taper(radius, share, joint.radius);
        read_optional(gravity, joint.gravity);
        spring.joints.push_back(joint);
    }
    spring.colliders = read_list(
        colliders, [&draft](Value one) { return find_item<ColliderIndex>(one, draft.rig().colliders, "collider"); });
    spring.center = draft.optional_bone(center);
    return spring;
}

/// Sets `bits` from a list of group numbers, unless it is absent.
void read_groups(Value list, std::uint32_t& bits) {
    constexpr std::uint32_t last_group = 31;
    bits = list ? 0 : bits;
    for (const Value element : list.elements()) {
        const auto group = element.as<std::uint32_t>();
        if (group > last_group) {
            element.fail(Code::invalid_number, concat("groups go from 0 to ", last_group));
        }
        bits |= 1U << group;
    }
}

RigidBody read_body(Value value, const RigDraft& draft) {
    const auto [name, bone, mode, mass, linear_damping, angular_damping, restitution, friction, groups, collides_with,
                ragdoll, shape, at, to, radius, size, rotation] =
        fields(value, "name", "bone", "mode", "mass", "linear_damping", "angular_damping", "restitution", "friction",
               "groups", "collides_with", "ragdoll", "shape", "at", "to", "radius", "size", "rotation");
    RigidBody body{read_new_name(name, draft.rig().bodies)};
    body.bone = draft.optional_bone(bone);
    const Solid solid = BoneFrame{draft, body.bone}.solid(value);
    body.shape = solid.shape;
    body.size = solid.size;
    body.rest = solid.rest;
    read_optional(ragdoll, body.is_ragdoll);
    body.mode = mass || body.is_ragdoll ? BodyMode::drives_bone : BodyMode::follows_bone;
    read_optional(mode, body_modes, "mode", body.mode);
    read_optional(mass, body.mass);
    read_optional(linear_damping, body.linear_damping);
    read_optional(angular_damping, body.angular_damping);
    read_optional(restitution, body.restitution);
    read_optional(friction, body.friction);
    read_groups(groups, body.groups);
    read_groups(collides_with, body.collides_with);
    return body;
}

JointAxes read_freedom(Value ranges, Value stiffness, float unit) {
    JointAxes axes = ranges ? read_ranges(ranges, unit) : JointAxes{};
    if (stiffness) {
        axes.stiffness = stiffness.is_number() ? glm::vec3{stiffness.as<float>()} : stiffness.as<glm::vec3>();
    }
    return axes;
}

Joint read_joint(Value value, const RigDraft& draft) {
    const auto [name, first, second, at, rotation, linear, angular, linear_stiffness, angular_stiffness,
                bodies_collide] = fields(value, "name", "first", "second", "at", "rotation", "linear", "angular",
                                         "linear_stiffness", "angular_stiffness", "bodies_collide");
    Joint joint{read_new_name(name, draft.rig().joints)};
    joint.first = find_item<BodyIndex>(first, draft.rig().bodies, "body");
    joint.second = find_item<BodyIndex>(second, draft.rig().bodies, "body");
    const BoneIndex bone = draft.rig().bodies[joint.second].bone;
    const BoneFrame frame{draft, bone};
    joint.rest.position = frame.place(bone.valid() ? at : required(at, "a place, as the second body has no bone"));
    joint.rest.rotation = frame.rotation(rotation);
    joint.linear = read_freedom(linear, linear_stiffness, 1.0F);
    joint.angular = read_freedom(angular, angular_stiffness, glm::radians(1.0F));
    read_optional(bodies_collide, joint.bodies_collide);
    return joint;
}

void read_settings(Value value, PhysicsSettings& settings) {
    const auto [gravity, steps_per_second, spring_steps_per_second, iterations, units_per_metre, settle_seconds,
                stops_slow_bodies] = fields(value, "gravity", "steps_per_second", "spring_steps_per_second",
                                            "iterations", "units_per_metre", "settle_seconds", "stops_slow_bodies");
    read_optional(gravity, settings.gravity);
    read_optional(steps_per_second, settings.steps_per_second);
    read_optional(spring_steps_per_second, settings.spring_steps_per_second);
    read_optional(iterations, settings.iterations);
    read_optional(units_per_metre, settings.units_per_metre);
    read_optional(settle_seconds, settings.settle_seconds);
    read_optional(stops_slow_bodies, settings.stops_slow_bodies);
}

}  // namespace

void add_physics(Value root, RigDraft& draft) {
    Rig& rig = draft.rig();
    draft.add_all(root["colliders"], rig.colliders, "collider", read_collider);
    draft.add_all(root["springs"], rig.springs, "spring", read_spring);
    draft.add_all(root["bodies"], rig.bodies, "body", read_body);
    draft.add_all(root["joints"], rig.joints, "joint", read_joint);
    if (const Value settings = root["physics"]) {
        read_settings(settings, rig.physics);
        draft.blame("physics settings", settings);
    }
}

}  // namespace sinew::detail::definitions
