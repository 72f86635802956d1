#pragma once

#include "runtime/ik/ik_rule.hpp"
#include "runtime/ik/least_squares.hpp"
#include "runtime/inheritance.hpp"
#include "runtime/palette_subtrees.hpp"

#include <vector>

namespace sinew::detail {

/// A model's rig, compiled into ordered steps.
struct RigPlan {
    static constexpr auto kind = DerivedData::Kind::rig_plan;

    explicit RigPlan(const Model& model);

    struct Step {
        enum class Kind : std::uint8_t { inherit, constrain, solve_ik, solve_group, pin };
        Kind kind = Kind::inherit;
        std::uint32_t index = 0;  ///< In the rig's list of that kind, which the lists below follow, or in `groups`.
    };

    std::vector<InheritanceRule> inheritances;
    std::vector<IkRule> ik_chains;
    std::vector<LeastSquaresGroup> groups;
    std::vector<glm::vec3> pin_points;
    std::vector<glm::mat4> anchor_offsets;  ///< In the frames of their bones.
    std::vector<MorphIndex> bone_morphs;
    std::vector<Step> before_physics;
    std::vector<Step> after_physics;
    PaletteSubtrees subtrees;  ///< For hiding bones.
};

}  // namespace sinew::detail
