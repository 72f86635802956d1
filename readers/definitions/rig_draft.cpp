#include "readers/definitions/rig_draft.hpp"

#include "src/find.hpp"

namespace sinew::detail::definitions {

RigDraft::RigDraft(const Model& model, const Limits& limits)
    : builder_(model.edit()),
      limits_(limits),
      rest_matrices_(model.skeleton().rest_matrices().begin(), model.skeleton().rest_matrices().end()) {}

glm::mat4 RigDraft::rest(BoneIndex bone) const noexcept {
    return bone.valid() ? rest_matrices_[bone] : glm::mat4{1.0F};
}

BoneIndex RigDraft::bone(Value value) const {
    const Target target = read_bone(value);
    if (target.bone_role != BoneRole::none) {
        const auto found =
            find_index<BoneIndex>(bones(), [&](const Bone& one) { return one.role == target.bone_role; });
        if (found.valid()) {
            return found;
        }
        if (target.name.empty()) {
            value.fail(Code::unknown_name, concat("no bone has the role ", quote(to_string(target.bone_role))));
        }
    }
    if (const auto found = find_named<BoneIndex>(bones(), target.name); found.valid()) {
        return found;
    }
    const auto found = find_index<BoneIndex>(bones(), [&](const Bone& one) { return one.second_name == target.name; });
    return found.valid() ? found : find_item<BoneIndex>(value.is_object() ? value["name"] : value, bones(), "bone");
}

void RigDraft::add_bone(Bone bone, Value source) {
    if (bones().size() >= limits_.max_bones) {
        check_limit(bones().size() + 1, limits_.max_bones, "bones", "max_bones", source.path());
    }
    rest_matrices_.push_back(rest(bone.parent) * to_matrix(bone.rest));
    blame(item_place("bone", builder_.add_bone(std::move(bone))), source);
}

void RigDraft::move_role(BoneRole role, BoneIndex bone) noexcept {
    for (Bone& other : builder_.bones) {
        other.role = other.role == role ? BoneRole::none : other.role;
    }
    if (bone.valid()) {
        builder_.bones[bone].role = role;
    }
}

Result<ModelPtr> RigDraft::build() && {
    Result<ModelPtr> model = std::move(builder_).build(limits_);
    if (model) {
        return model;
    }
    Diagnostic error = model.error();
    const std::size_t name_start = error.place.find(" \"");
    if (const auto source = sources_.find(error.place.substr(0, name_start)); source != sources_.end()) {
        const bool has_name = name_start != std::string::npos;
        error.place = source->second.path() + (has_name ? concat(" (", error.place.substr(name_start + 1), ')') : "");
    }
    return error;
}

}  // namespace sinew::detail::definitions
