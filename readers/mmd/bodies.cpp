#include "readers/mmd/item.hpp"
#include "readers/mmd/physics.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace sinew::detail::mmd {
namespace {

constexpr std::size_t values_size = 5 + 14 * sizeof(float);
constexpr float gravity_units = 98.0F;
constexpr float unbounded = std::numeric_limits<float>::max();

/// `value`, or with a warning the nearest number from 0 to `most`.
float within(float value, float most, std::string_view what, const Item& item) {
    const float held = std::clamp(value, 0.0F, most);
    if (held != value) {
        item.warn(Code::invalid_number, concat("its ", what, " is ", value, "; read as ", held));
    }
    return held;
}

/// The choice that the next byte numbers, or with a warning the first.
template <class Choice, std::size_t Count>
Choice read_choice(Input& input, const std::array<Choice, Count>& choices, std::string_view what, const Item& item) {
    const std::size_t number = input.read_byte();
    if (number >= Count) {
        item.warn(Code::malformed,
                  concat("its ", what, " is ", number, ", not one of 0 to ", Count - 1, "; read as 0"));
        return choices.front();
    }
    return choices[number];
}

void read_shape(Input& input, const Item& item, RigidBody& body) {
    body.shape = read_choice(input, std::array{Shape::sphere, Shape::box, Shape::capsule}, "shape", item);
    const auto size = input.read_finite<glm::vec3>();
    // Editors leave the last shape's numbers in the sizes that this one doesn't use.
    const int used = body.shape == Shape::sphere ? 1 : body.shape == Shape::capsule ? 2 : 3;
    body.size = glm::vec3{0.0F};
    for (int axis = 0; axis < used; ++axis) {
        body.size[axis] = within(size[axis], unbounded, "size", item) * input.metres_per_unit();
    }
    if (body.shape == Shape::box ? body.size == glm::vec3{0.0F} : body.size.x == 0.0F) {
        item.warn(Code::invalid_number, "its size is 0; it collides with nothing");
        body.collides_with = 0;
    }
}

void read_body_values(Input& input, const Item& item, RigidBody& body) {
    constexpr float last_group = 15.0F;
    body.groups = 1U << static_cast<unsigned>(within(input.read_byte(), last_group, "collision group", item));
    body.collides_with = input.read<std::uint16_t>();  // The format says "non-colliding", but a set bit collides.
    read_shape(input, item, body);
    body.rest = input.read_placement();
    body.mass = within(input.read_finite(), unbounded, "mass", item);
    body.linear_damping = within(input.read_finite(), 1.0F, "linear damping", item);
    body.angular_damping = within(input.read_finite(), 1.0F, "angular damping", item);
    body.restitution = input.read_finite();
    body.friction = input.read_finite();
    body.mode = read_choice(input, std::array{BodyMode::follows_bone, BodyMode::drives_bone, BodyMode::turns_bone},
                            "mode", item);
}

}  // namespace

PhysicsSettings physics_settings(float metres_per_unit) noexcept {
    return {.units_per_metre = 1.0F / metres_per_unit,
            .gravity = {0.0F, -gravity_units * metres_per_unit, 0.0F},
            .steps_per_second = 120.0F,
            .iterations = 10,
            .settle_seconds = 0.5F,
            .stops_slow_bodies = true};
}

void read_bodies(Input& input, std::size_t head_size, const std::function<void(RigidBody&)>& read_head,
                 ModelBuilder& model) {
    input.enter("rigid bodies");
    std::vector<RigidBody>& bodies = model.rig.bodies;
    bodies.resize(input.read_list_size(head_size + values_size, sizeof(RigidBody), "rigid bodies"));
    Tally boneless{Code::invalid_rig, "the body has no bone; it acts only through its joints and contacts"};
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        input.enter("rigid body", index);
        RigidBody& body = bodies[index];
        read_head(body);
        const Item item{input.report(), "rigid body", index, body.name};
        if (!body.bone.valid()) {
            boneless.add(item.kind, index, body.name);
        }
        body.bone = item.optional("bone", body.bone, model.bones.size());
        read_body_values(input, item, body);
    }
    boneless.warn(input.report());
}

}  // namespace sinew::detail::mmd
