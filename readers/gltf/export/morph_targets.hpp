#pragma once

#include "readers/gltf/export/document.hpp"
#include "readers/gltf/export/losses.hpp"

namespace sinew::detail::gltf_export {

/// A morph as glTF has it: nothing but offsets of vertices.
struct MorphTarget {
    MorphIndex morph{};
    std::vector<MorphShare> parts{};  ///< Whose own offsets it sums.
    float default_weight = 0.0F;
};

/// A target for each morph with vertex offsets of its own, and a flattened one for each other group.
/// The default weights of groups are passed on to their members.
[[nodiscard]] std::vector<MorphTarget> plan_targets(const std::vector<Morph>& morphs, Document& document,
                                                    Losses& losses);

}  // namespace sinew::detail::gltf_export
