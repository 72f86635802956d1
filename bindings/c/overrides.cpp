// What the host lays over the clips: numbers, bones and IK goals.

#include "bindings/c/instance.hpp"

namespace sinew::c {
namespace {

struct ValueKind {
    Property property = Property::morph;
    std::optional<std::int32_t> items{};  ///< Absent: it is of the whole model.
};

/// In the order of the `SINEW_VALUE_` constants.
constexpr std::array value_kinds{ValueKind{Property::morph, SINEW_ITEM_MORPH},
                                 ValueKind{Property::ik, SINEW_ITEM_IK_CHAIN},
                                 ValueKind{Property::number, SINEW_ITEM_NUMBER},
                                 ValueKind{Property::section_visibility, SINEW_ITEM_SECTION},
                                 ValueKind{Property::bone_visibility, SINEW_ITEM_BONE},
                                 ValueKind{Property::physics, SINEW_ITEM_BONE},
                                 ValueKind{Property::visibility},
                                 ValueKind{Property::ragdoll},
                                 ValueKind{Property::foot_placement}};

/// Also checks the index.
Property property_of(const Instance& instance, std::int32_t kind, std::uint32_t index) {
    const ValueKind& value = meaning_of(kind, value_kinds, "kind");
    static_cast<void>(value.items ? item_index(instance.model(), *value.items, index)
                                  : index_in(index, 1, "such values"));
    return value.property;
}

// Scales change axes as a direction does, but keep their signs.

glm::vec3 scale_to_host(const HostSpace& space, const glm::vec3& scale) noexcept {
    return space.direction_to_host(scale) * space.direction_to_host(glm::vec3{1.0F});
}

glm::vec3 scale_from_host(const HostSpace& space, const glm::vec3& scale) noexcept {
    return space.direction_from_host(scale) * space.direction_from_host(glm::vec3{1.0F});
}

/// A place in the host's model space, in Sinew's.
glm::vec3 offset_from_host(const HostSpace& space, const glm::dvec3& place, std::string_view argument) {
    const glm::dvec3 own = space.place_from_host(place);
    return {finite_float(own.x, argument), finite_float(own.y, argument), finite_float(own.z, argument)};
}

}  // namespace
}  // namespace sinew::c

using namespace sinew;
using namespace sinew::c;

sinew_status sinew_instance_set_value(sinew_instance* instance, int32_t kind, uint32_t index, float value,
                                      sinew_report* report) {
    return call(report, [&] {
        Instance& own = instance_of(instance);
        own.overrides().set_value(property_of(own, kind, index), index, finite_float(value, "value"));
    });
}

sinew_status sinew_instance_clear_value(sinew_instance* instance, int32_t kind, uint32_t index, sinew_report* report) {
    return call(report, [&] {
        Instance& own = instance_of(instance);
        own.overrides().release(property_of(own, kind, index), index);
    });
}

sinew_status sinew_instance_get_value(const sinew_instance* instance, int32_t kind, uint32_t index, float* value,
                                      sinew_report* report) {
    return call(report, [&] {
        const Instance& own = instance_of(instance);
        required(value, "value") = own.pose().value(property_of(own, kind, index), index);
    });
}

sinew_status sinew_instance_set_bone(sinew_instance* instance, uint32_t bone, const sinew_vec3* translation,
                                     const sinew_quat* rotation, const sinew_vec3* scale, sinew_report* report) {
    return call(report, [&] {
        Instance& own = instance_of(instance);
        const HostSpace& space = own.space();
        const auto index = item_in<BoneIndex>(own, SINEW_ITEM_BONE, bone);
        Transform local;
        if (translation != nullptr) {
            local.translation = offset_from_host(space, from_c(*translation, "translation"), "translation");
        }
        if (rotation != nullptr) {
            local.rotation = space.rotation_from_host(from_c(*rotation, "rotation"));
        }
        if (scale != nullptr) {
            local.scale = scale_from_host(space, from_c(*scale, "scale"));
        }
        Pose& pose = own.overrides();
        translation != nullptr ? pose.set_translation(index, local.translation)
                               : pose.release(Property::translation, index);
        rotation != nullptr ? pose.set_rotation(index, local.rotation) : pose.release(Property::rotation, index);
        scale != nullptr ? pose.set_scale(index, local.scale) : pose.release(Property::scale, index);
    });
}

sinew_status sinew_instance_get_bone(const sinew_instance* instance, uint32_t bone, sinew_transform* local,
                                     sinew_report* report) {
    return call(report, [&] {
        const Instance& own = instance_of(instance);
        const HostSpace& space = own.space();
        const Transform posed = own.pose().local(item_in<BoneIndex>(own, SINEW_ITEM_BONE, bone));
        required(local, "local") =
            to_c(Transform{space.place_to_host(posed.translation), space.rotation_to_host(posed.rotation),
                           scale_to_host(space, posed.scale)});
    });
}

sinew_status sinew_instance_set_goal(sinew_instance* instance, uint32_t chain, int32_t space, const sinew_dvec3* place,
                                     sinew_report* report) {
    return call(report, [&] {
        Instance& own = instance_of(instance);
        const auto index = item_in<IkChainIndex>(own, SINEW_ITEM_IK_CHAIN, chain);
        const bool is_world = constant_below(space, SINEW_SPACE_WORLD + 1, "space") == SINEW_SPACE_WORLD;
        if (place == nullptr) {
            own.rig_solver().clear_goal(index);
        } else if (is_world) {
            own.rig_solver().set_world_goal(index, from_c(*place, "place"));
        } else {
            own.rig_solver().set_goal(index, offset_from_host(own.space(), from_c(*place, "place"), "place"));
        }
    });
}

sinew_status sinew_instance_get_gap(const sinew_instance* instance, uint32_t chain, float* gap, sinew_report* report) {
    return call(report, [&] {
        const Instance& own = instance_of(instance);
        const float metres = own.rig_solver().gap(item_in<IkChainIndex>(own, SINEW_ITEM_IK_CHAIN, chain));
        required(gap, "gap") = metres * static_cast<float>(own.space().conventions().units_per_metre);
    });
}
