#include "readers/definitions/rig_geometry.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace sinew::detail::definitions {
namespace {

constexpr std::array<std::string_view, 3> shapes{"sphere", "box", "capsule"};

/// For each of the model's axes, the bone's axis that lies nearest to it. None is given twice.
std::array<int, 3> nearest_axes(const glm::mat3& bone_axes) noexcept {
    std::array<int, 3> order{0, 1, 2};
    std::array<int, 3> best = order;
    float best_fit = 0.0F;
    do {
        const float fit = std::abs(glm::normalize(bone_axes[order[0]]).x) +
                          std::abs(glm::normalize(bone_axes[order[1]]).y) +
                          std::abs(glm::normalize(bone_axes[order[2]]).z);
        if (fit > best_fit) {
            best_fit = fit;
            best = order;
        }
    } while (std::next_permutation(order.begin(), order.end()));
    return best;
}

AngleLimits read_limits(Value value) {
    constexpr float half_turn = glm::pi<float>();
    const JointAxes ranges = read_ranges(value, glm::radians(1.0F));
    const glm::bvec3 is_free = glm::greaterThan(ranges.min, ranges.max);
    return {glm::mix(ranges.min, glm::vec3{-half_turn}, is_free), glm::mix(ranges.max, glm::vec3{half_turn}, is_free)};
}

/// Lays y along a line, whichever way round.
glm::quat lay_along(const glm::vec3& line) noexcept {
    const glm::vec3 upwards = line.y < 0.0F ? -line : line;
    return glm::length(line) > 0.0F ? glm::quat{glm::vec3{0.0F, 1.0F, 0.0F}, glm::normalize(upwards)} : no_rotation;
}

}  // namespace

glm::vec3 read_angles(Value value) { return value ? glm::radians(value.as<glm::vec3>()) : glm::vec3{0.0F}; }

void read_optional_angle(Value value, float& radians) {
    if (value) {
        radians = glm::radians(value.as<float>());
    }
}

JointAxes read_ranges(Value value, float unit) {
    JointAxes axes;
    int axis = 0;
    for (const Value range : fields(value, "x", "y", "z")) {
        if (range.is_string()) {
            static_cast<void>(
                find_name(range.as<std::string_view>(), std::array{std::string_view{"free"}}, "range", range));
            axes.min[axis] = 1.0F;
        } else if (range) {
            const auto [low, high] = range.as<std::array<float, 2>>();
            if (low > high) {
                range.fail(Code::invalid_number, "the lower end must come first");
            }
            axes.min[axis] = low * unit;
            axes.max[axis] = high * unit;
        }
        ++axis;
    }
    return axes;
}

AngleLimits read_link_limits(Value value, BoneIndex link, const RigDraft& draft) {
    if (value["local"]) {
        return read_limits(fields(value, "local")[0]);
    }
    const AngleLimits given = read_limits(value);
    // A bone's own scale acts before it turns, so only its ancestors' can mirror the turn.
    const Bone& bone = draft.bones()[link];
    const glm::mat3 axes = glm::mat3{draft.rest(bone.parent)} * glm::mat3_cast(bone.rest.rotation);
    const bool is_mirrored = glm::determinant(axes) < 0.0F;
    AngleLimits limits;
    int axis = 0;
    for (const int own : nearest_axes(axes)) {
        const bool is_reversed = (axes[own][axis] < 0.0F) != is_mirrored;
        limits.min[own] = is_reversed ? -given.max[axis] : given.min[axis];
        limits.max[own] = is_reversed ? -given.min[axis] : given.max[axis];
        ++axis;
    }
    return limits;
}

void refuse_keys(Value item, std::string_view kind, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (const Value value = item[key]) {
            value.fail(Code::malformed, concat("a ", kind, " takes no ", quote(key)));
        }
    }
}

glm::vec3 BoneFrame::place(Value value) const {
    if (value.is_string()) {
        return draft_->rest(draft_->bone(value))[3];
    }
    if (!value.is_object()) {
        return glm::vec3{rest_[3]} + (value ? value.as<glm::vec3>() : glm::vec3{0.0F});
    }
    const auto [bone, offset, local, model] = fields(value, "bone", "offset", "local", "model");
    if ((offset && local) || (model && (bone || offset || local))) {
        value.fail(Code::malformed, R"(a place takes "model" alone, or at most one of "offset" and "local")");
    }
    if (model) {
        return model.as<glm::vec3>();
    }
    const glm::mat4 from = bone ? draft_->rest(draft_->bone(bone)) : rest_;
    if (local) {
        return from * glm::vec4{local.as<glm::vec3>(), 1.0F};
    }
    return glm::vec3{from[3]} + (offset ? offset.as<glm::vec3>() : glm::vec3{0.0F});
}

glm::vec3 BoneFrame::local_place(Value value) const { return to_local(place(value)); }

glm::vec3 BoneFrame::to_local(const glm::vec3& place) const noexcept {
    return local_direction(place - glm::vec3{rest_[3]});
}

glm::vec3 BoneFrame::direction(Value value) const {
    if (!value.is_object()) {
        return value.as<glm::vec3>();
    }
    const auto [local, towards] = fields(value, "local", "towards");
    if (static_cast<bool>(local) == static_cast<bool>(towards)) {
        value.fail(Code::malformed, R"(a direction takes one of "local" and "towards")");
    }
    return local ? glm::mat3{rest_} * local.as<glm::vec3>() : place(towards) - glm::vec3{rest_[3]};
}

glm::vec3 BoneFrame::local_direction(Value value) const { return local_direction(direction(value)); }

glm::vec3 BoneFrame::local_direction(const glm::vec3& direction) const noexcept {
    return glm::inverse(glm::mat3{rest_}) * direction;
}

glm::vec3 BoneFrame::local_normal(Value value) const { return glm::transpose(glm::mat3{rest_}) * direction(value); }

glm::quat BoneFrame::rotation(Value value) const {
    if (!value.is_object()) {
        return euler_to_rotation(read_angles(value));
    }
    return to_transform(rest_).rotation * euler_to_rotation(read_angles(fields(value, "local")[0]));
}

Transform BoneFrame::to_local(const RigidTransform& transform) const noexcept {
    Transform local = to_transform(glm::mat4{glm::inverse(glm::mat3{rest_}) * glm::mat3_cast(transform.rotation)});
    local.translation = to_local(transform.position);
    return local;
}

Solid BoneFrame::solid(Value item) const {
    const auto [shape, at, to, radius, size, angles] = item.pick("shape", "at", "to", "radius", "size", "rotation");
    Solid solid{read_enum<Shape>(shape, shapes, "shape")};
    solid.rest.position = place(at);
    if (solid.shape == Shape::box) {
        refuse_keys(item, "box", {"radius", "to"});
        solid.size = size.as<glm::vec3>() / 2.0F;
        solid.rest.rotation = rotation(angles);
    } else if (solid.shape == Shape::sphere) {
        refuse_keys(item, "sphere", {"size", "to", "rotation"});
        solid.size.x = radius.as<float>();
    } else {
        refuse_keys(item, "capsule", {"size", "rotation"});
        const glm::vec3 line = place(required(to, "a place")) - solid.rest.position;
        solid.size = {radius.as<float>(), glm::length(line), 0.0F};
        solid.rest = {solid.rest.position + line / 2.0F, lay_along(line)};
    }
    return solid;
}

}  // namespace sinew::detail::definitions
