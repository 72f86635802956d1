#pragma once

#include "readers/gltf/materials.hpp"
#include "readers/gltf/mesh_plan.hpp"

#include <sinew/core/model.hpp>

namespace sinew::detail::gltf::vrm {

/// The parts of a glTF file that VRM's extensions refer to.
struct Source {
    json::Value root;
    const SceneTables& tables;
    const Scene& scene;
    const MeshPlan& meshes;
    const Table& materials;
    const MapReader& maps;
    Budget& budget;
    bool is_turned = false;  ///< Whether the model has been given its half turn.

    /// The bone of the node that `reference` names. None if it is absent, or, with a warning, bad.
    [[nodiscard]] BoneIndex find_bone(json::Value reference) const;

    /// The same where -1 is the usual way to say that there is none.
    [[nodiscard]] BoneIndex find_optional_bone(json::Value reference) const {
        return reference.try_as<int>() == -1 ? BoneIndex{} : find_bone(reference);
    }

    /// A 0.x vector, which is left-handed and written as an object or an array, in the model's space.
    [[nodiscard]] glm::vec3 read_legacy_vector(json::Value vector, const glm::vec3& fallback = glm::vec3{0.0F}) const;
};

/// Where a point of a bone's frame is in model space, at rest.
[[nodiscard]] glm::vec3 rest_point(const Skeleton& skeleton, BoneIndex bone, const glm::vec3& point = glm::vec3{0.0F});

/// The reverse of `rest_point`. For a bone that is scaled to nothing, its origin.
[[nodiscard]] glm::vec3 point_in_frame(const Skeleton& skeleton, BoneIndex bone, const glm::vec3& point);

/// An extension of a node, a material or the like. Absent if `owner` has no such object.
[[nodiscard]] json::Value extension_of(json::Value owner, std::string_view name);

/// A number from 0 to `most`. One outside is clamped, with a warning.
[[nodiscard]] float read_amount(json::Value number, float fallback, float most = std::numeric_limits<float>::max());

/// One of the strings that a member may hold, and what it stands for.
template <class Meaning>
struct Choice {
    std::string_view name{};
    Meaning meaning{};
};

/// What `text` stands for, in any case of letters. Nothing if it is absent, or, with a warning, unknown.
template <class Meaning, std::size_t Count>
[[nodiscard]] std::optional<Meaning> read_choice(json::Value text, const std::array<Choice<Meaning>, Count>& choices) {
    const auto name = text.get<std::string_view>();
    for (const Choice<Meaning>& choice : choices) {
        if (choice.name.size() == name.size() && ascii_lower(choice.name) == ascii_lower(name)) {
            return choice.meaning;
        }
    }
    if (!name.empty()) {
        text.warn(Code::unsupported, concat(quote(name), " is not known here; it is ignored"));
    }
    return std::nullopt;
}

}  // namespace sinew::detail::gltf::vrm
