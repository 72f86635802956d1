#pragma once

#include "readers/mmd/input.hpp"

#include <sinew/core/model.hpp>

#include <optional>
#include <string>
#include <vector>

namespace sinew::detail::mmd {

struct IkRecord {
    BoneIndex effector{};
    std::int32_t loops = 0;
    float step = 0.0F;            ///< The most that the first link turns in one loop.
    std::vector<IkLink> links{};  ///< Without their `max_step`.
    Turn turn{};
};

/// A bone as MMD describes it: already in Sinew's space, but with unchecked indices.
struct BoneRecord {
    std::string name{};
    std::string second_name{};
    glm::vec3 position{0.0F};  ///< In model space.
    BoneIndex parent{};
    Turn turn{};
    std::optional<Inheritance> append{};  ///< Without its `bone` and `turn`.
    std::optional<glm::vec3> fixed_axis{};
    std::vector<IkRecord> ik_chains{};  ///< Those whose goal it is. Only PMD has several.
};

/// Gives the model these bones and their rules, without what can't work.
void add_bones(const std::vector<BoneRecord>& records, const Input& input, ModelBuilder& model);

}  // namespace sinew::detail::mmd
