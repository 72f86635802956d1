#pragma once

#include "runtime/ik_rule.hpp"
#include "runtime/inheritance.hpp"

#include <vector>

namespace sinew::detail {

/// A model's rig, compiled into ordered steps.
struct RigPlan {
    static constexpr auto kind = DerivedData::Kind::rig_plan;

    explicit RigPlan(const Model& model);

    struct Step {
        enum class Kind : std::uint8_t { inherit, constrain, solve_ik };
        Kind kind = Kind::inherit;
        std::uint32_t index = 0;  ///< In the rig's list of that kind, which the lists below follow.
    };

    std::vector<InheritanceRule> inheritances;
    std::vector<IkRule> ik_chains;
    std::vector<MorphIndex> bone_morphs;
    std::vector<Step> before_physics;
    std::vector<Step> after_physics;
};

}  // namespace sinew::detail
