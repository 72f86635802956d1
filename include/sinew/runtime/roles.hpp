#pragma once

#include <sinew/core/model.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sinew {

/// A host's word on one bone. `BoneRole::none` keeps the bone from being given any role.
struct RoleCorrection {
    std::string bone{};
    BoneRole role = BoneRole::none;
};

/// The humanoid role of each bone: the corrections, then the roles that the model has, then those that its
/// names and hierarchy suggest. No role is given twice. A skeleton that is no humanoid gets few or none.
/// Fails on a correction that names no bone, or that the hierarchy contradicts.
[[nodiscard]] SINEW_API Result<std::vector<BoneRole>> find_bone_roles(const Model& model,
                                                                      std::span<const RoleCorrection> corrections = {});

/// The role that a morph of this name usually has, or none.
[[nodiscard]] SINEW_API MorphRole guess_morph_role(std::string_view name);

/// The role of each morph: the one that it has, or else the one that its names suggest.
[[nodiscard]] SINEW_API std::vector<MorphRole> find_morph_roles(const Model& model);

/// A copy of the model with those roles on its bones and morphs, so that clips and masks can name them.
[[nodiscard]] SINEW_API Result<ModelPtr> with_roles(const Model& model,
                                                    std::span<const RoleCorrection> corrections = {});

}  // namespace sinew
