#include "readers/gltf/vrm/source.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace sinew::detail::gltf::vrm {

BoneIndex Source::find_bone(json::Value reference) const {
    const std::optional<std::uint32_t> node = tables.nodes.find(reference);
    if (!node) {
        return {};
    }
    if (!scene.bone_of_node[*node].valid()) {
        reference.warn(Code::invalid_index, concat("node ", *node, " is not in the default scene; it is ignored"));
    }
    return scene.bone_of_node[*node];
}

glm::vec3 rest_point(const Skeleton& skeleton, BoneIndex bone, const glm::vec3& point) {
    return skeleton.rest_matrices()[bone] * glm::vec4{point, 1.0F};
}

glm::vec3 point_in_frame(const Skeleton& skeleton, BoneIndex bone, const glm::vec3& point) {
    const glm::vec3 local =
        glm::inverse(glm::mat3{skeleton.rest_matrices()[bone]}) * (point - rest_point(skeleton, bone));
    return std::isfinite(glm::dot(local, local)) ? local : glm::vec3{0.0F};
}

json::Value extension_of(json::Value owner, std::string_view name) {
    const json::Value extensions = owner.is_object() ? owner["extensions"] : json::Value{};
    return extensions.is_object() ? extensions[name] : json::Value{};
}

float read_amount(json::Value number, float fallback, float most) {
    const float given = number.get(fallback);
    const float amount = std::clamp(given, 0.0F, most);
    if (amount != given) {
        number.warn(Code::invalid_number, concat(given, " is out of range; ", amount, " is used"));
    }
    return amount;
}

glm::vec3 Source::read_legacy_vector(json::Value vector, const glm::vec3& fallback) const {
    if (!vector) {
        return fallback;
    }
    // Negating z reaches the nodes' space, and the half turn then negates x and z.
    const glm::vec3 mirror = is_turned ? glm::vec3{-1.0F, 1.0F, 1.0F} : glm::vec3{1.0F, 1.0F, -1.0F};
    if (vector.is_array()) {
        return mirror * vector.get(fallback);
    }
    const auto [x, y, z] = vector.pick("x", "y", "z");
    return mirror * glm::vec3{x.get(0.0F), y.get(0.0F), z.get(0.0F)};
}

}  // namespace sinew::detail::gltf::vrm
