#include "runtime/morph_plan.hpp"

#include "src/cycles.hpp"

namespace sinew::detail {

MorphPlan::MorphPlan(const Model& model) : overridden(model.morphs().size()), groups(groups_first(model.morphs())) {
    const std::vector<Morph>& morphs = model.morphs();
    for (std::size_t index = 0; index < morphs.size(); ++index) {
        const Morph& morph = morphs[index];
        const bool shows_gaze = morph.role >= MorphRole::look_up && morph.role <= MorphRole::look_right;
        if (morph.response != MorphResponse::linear || shows_gaze) {
            reshaped.emplace_back(index);
        }
        for (const MorphOverride& rule : morph.overrides) {
            overridden[rule.morph].morph = rule.morph;
            overridden[rule.morph].by.push_back({MorphIndex{index}, rule.mode});
        }
        if (!morph.flip.empty()) {
            flips.emplace_back(index);
        }
        if (!morph.materials.empty()) {
            of_materials.emplace_back(index);
        }
    }
    std::erase_if(overridden, [](const Overridden& entry) { return entry.by.empty(); });
    std::erase_if(groups, [&morphs](MorphIndex morph) { return morphs[morph].group.empty(); });
}

}  // namespace sinew::detail
