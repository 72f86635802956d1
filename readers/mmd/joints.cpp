#include "readers/mmd/item.hpp"
#include "readers/mmd/physics.hpp"

#include <glm/common.hpp>

namespace sinew::detail::mmd {
namespace {

constexpr std::size_t values_size = 8 * sizeof(glm::vec3);

constexpr JointAxes locked{};
constexpr JointAxes unlimited{.min = glm::vec3{1.0F}, .max = glm::vec3{-1.0F}};

JointAxes along_x(const JointAxes& axes) { return {.min = {axes.min.x, 0.0F, 0.0F}, .max = {axes.max.x, 0.0F, 0.0F}}; }

/// The other kinds keep their own settings in the fields of a sprung joint. `joint` has been mirrored,
/// so the file's lower limits about x and y are now the negated upper ones.
void express_in_six_axes(JointKind kind, const Item& item, Joint& joint) {
    const JointAxes angular = joint.angular;
    const auto approximate = [&](std::string_view name, const JointAxes& new_linear, const JointAxes& new_angular) {
        item.warn(Code::unsupported,
                  concat("a ", name, " joint is approximated by six axes, with no motor or softness"));
        joint.linear = new_linear;
        joint.angular = new_angular;
    };
    switch (kind) {
        case JointKind::sprung: return;
        case JointKind::six_axis: joint.linear.stiffness = joint.angular.stiffness = glm::vec3{0.0F}; return;
        case JointKind::point:
            joint.linear = locked;
            joint.angular = unlimited;
            return;
        case JointKind::cone_twist: {
            const glm::vec3 spans = glm::abs(glm::vec3{angular.max.x, angular.max.y, angular.min.z});
            return approximate("cone-twist", locked, {.min = -spans, .max = spans});
        }
        case JointKind::slider: return approximate("slider", along_x(joint.linear), along_x(angular));
        case JointKind::hinge:
            // Its limits are stored under x, but Bullet's hinge turns about z.
            return approximate("hinge", locked,
                               {.min = {0.0F, 0.0F, -angular.max.x}, .max = {0.0F, 0.0F, -angular.min.x}});
    }
    item.warn(Code::malformed, concat("its kind is ", static_cast<int>(kind), ", not one of 0 to 5; read as 0"));
}

bool has_reversed_limits(const JointAxes& axes) {
    return axes.min.x > axes.max.x || axes.min.y > axes.max.y || axes.min.z > axes.max.z;
}

void read_joint_values(Input& input, Joint& joint) {
    const float unit = input.metres_per_unit();
    joint.rest = input.read_placement();
    const Range linear = mirror(input.read_finite<Range>());
    const Range angular = mirror_angular(input.read_finite<Range>());
    // A force per length is the same in any unit of length; a torque scales with its square.
    joint.linear = {linear.min * unit, linear.max * unit, input.read_finite<glm::vec3>()};
    joint.angular = {angular.min, angular.max, input.read_finite<glm::vec3>() * (unit * unit)};
}

/// Moves the joint into the rig, unless it can't work.
void add_joint(Joint& joint, const Item& item, Rig& rig) {
    if (!item.has("first body", joint.first, rig.bodies.size()) ||
        !item.has("second body", joint.second, rig.bodies.size())) {
        return;
    }
    if (joint.first == joint.second) {
        item.warn(Code::invalid_rig, "it ties a body to itself; left out");
        return;
    }
    rig.joints.push_back(std::move(joint));
}

}  // namespace

void read_joints(Input& input, std::size_t head_size, const std::function<JointKind(Joint&)>& read_head, Rig& rig) {
    input.enter("joints");
    const std::size_t count = input.read_list_size(head_size + values_size, sizeof(Joint), "joints");
    rig.joints.reserve(count);
    Tally reversed{Code::invalid_number, "a lower limit is above its upper one; that axis is free"};
    for (std::size_t index = 0; index < count; ++index) {
        input.enter("joint", index);
        Joint joint;
        const JointKind kind = read_head(joint);
        const Item item{input.report(), "joint", index, joint.name};
        read_joint_values(input, joint);
        if (kind <= JointKind::six_axis && (has_reversed_limits(joint.linear) || has_reversed_limits(joint.angular))) {
            reversed.add(item.kind, index, joint.name);
        }
        express_in_six_axes(kind, item, joint);
        // The file has Bullet's angles, which turn the other way round.
        joint.angular = {-joint.angular.max, -joint.angular.min, joint.angular.stiffness};
        add_joint(joint, item, rig);
    }
    reversed.warn(input.report());
}

}  // namespace sinew::detail::mmd
