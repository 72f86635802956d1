#include "runtime/bound_clip.hpp"
#include "runtime/rotations.hpp"

namespace sinew::detail {
namespace {

/// Cubic curves and a host's samplers give rotations of any length.
bool gives_unit_rotations(const Channel& channel) noexcept {
    const Curve* const curve = std::get_if<Curve>(&channel.source);
    return curve != nullptr && curve->interpolation != Interpolation::cubic;
}

}  // namespace

void Conversions::add(const Channel& channel, const Skeleton& skeleton, BoneIndex bone, const PoseLayout& layout) {
    const Transform& rest = skeleton[bone].rest;
    const Place place = layout.place(channel.property, layout.slots[bone]);
    const bool is_absolute = channel.basis == Basis::absolute;
    const bool along_model_axes = channel.basis == Basis::model_axes || channel.basis == Basis::proportional;
    const glm::mat4 parent = along_model_axes ? parent_rest_matrix(skeleton, bone) : glm::mat4{1.0F};

    if (channel.property == Property::translation && channel.basis == Basis::proportional) {
        const float height = skeleton.rest_matrices()[bone][3].y;
        vectors_.push_back({place, into_frame(parent, glm::vec3{0.0F}), inverse_axes(parent) * height});
    } else if (channel.property == Property::translation && !is_absolute) {
        vectors_.push_back({place, rest.translation, inverse_axes(parent)});
    } else if (channel.property == Property::euler && is_absolute) {
        vectors_.push_back({place, -layout.rest_angles_of(layout.slots[bone])});
    } else if (channel.property == Property::scale && !is_absolute && rest.scale != glm::vec3{1.0F}) {
        vectors_.push_back({place, glm::vec3{0.0F}, to_matrix(Transform{.scale = rest.scale})});
    } else if (channel.property == Property::rotation) {
        OfRotation conversion{place};
        if (along_model_axes) {
            const glm::quat parent_rotation = rotation_of(parent);
            conversion = {place, glm::conjugate(parent_rotation), parent_rotation * rest.rotation};
        } else if (!is_absolute) {
            conversion.left = rest.rotation;
        }
        if (conversion.left != no_rotation || conversion.right != no_rotation || !gives_unit_rotations(channel)) {
            rotations_.push_back(conversion);
        }
    }
}

void Conversions::apply(float* values) const noexcept {
    for (const OfVector& conversion : vectors_) {
        conversion.place.write(conversion.offset + conversion.matrix * conversion.place.read_vector(values), values);
    }
    for (const OfRotation& conversion : rotations_) {
        glm::quat rotation = conversion.place.read_rotation(values);
        rotation = make_unit(rotation) ? rotation : no_rotation;
        conversion.place.write(conversion.left * rotation * conversion.right, values);
    }
    for (const Copy& copy : copies_) {
        values[copy.to] = values[copy.from];
    }
}

}  // namespace sinew::detail
