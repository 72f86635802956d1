#pragma once

#include "src/derived_data.hpp"

#include <vector>

namespace sinew::detail {

/// The few morphs that each stage has to look at.
struct MorphPlan {
    static constexpr auto kind = DerivedData::Kind::morph_plan;

    explicit MorphPlan(const Model& model);

    struct Overridden {
        MorphIndex morph{};
        std::vector<MorphOverride> by{};  ///< Each names the morph that does it.
    };

    std::vector<MorphIndex> reshaped;  ///< By their response or by the gaze.
    std::vector<Overridden> overridden;
    std::vector<MorphIndex> flips;
    std::vector<MorphIndex> groups;  ///< Each before its members.
    std::vector<MorphIndex> of_materials;
};

}  // namespace sinew::detail
