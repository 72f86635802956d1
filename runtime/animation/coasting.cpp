#include "runtime/animation/coasting.hpp"

#include "runtime/pose_access.hpp"
#include "runtime/rotations.hpp"

namespace sinew::detail {

void extrapolate(const Pose& earlier, float factor, Pose& pose) noexcept {
    constexpr float fastest = 30.0F;  // Metres or radians a second.
    constexpr float largest_change = fastest * static_cast<float>(velocity_window);
    const PoseLayout& layout = PoseAccess::layout(pose);
    const float* const before = PoseAccess::values(earlier);
    float* const values = PoseAccess::values(pose);
    for (Slot slot = 0; slot < layout.bone_count; ++slot) {
        for (const Property property : {Property::translation, Property::euler}) {
            const Place place = layout.place(property, slot);
            const glm::vec3 change = place.read_vector(values) - place.read_vector(before);
            if (glm::length(change) < largest_change) {
                place.write(place.read_vector(values) + change * factor, values);
            }
        }
        const Place place = layout.place(Property::rotation, slot);
        const glm::quat turn = place.read_rotation(values) * glm::conjugate(place.read_rotation(before));
        if (2.0F * glm::length(vector_part(turn)) < largest_change) {
            place.write(share_of(turn, factor) * place.read_rotation(values), values);
        }
    }
}

}  // namespace sinew::detail
