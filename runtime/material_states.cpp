#include "runtime/morph_plan.hpp"
#include "src/floats.hpp"

#include <sinew/runtime/morphing.hpp>

#include <algorithm>

namespace sinew {
namespace {

void apply_offset(const MaterialOffset& offset, float weight, MaterialValues& values) noexcept {
    auto numbers = detail::to_floats(values);
    const auto given = detail::to_floats(offset.values);
    const bool adds = offset.operation == MaterialOffset::Operation::add;
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        numbers[index] =
            adds ? numbers[index] + weight * given[index] : numbers[index] * (1.0F + weight * (given[index] - 1.0F));
    }
    values = std::bit_cast<MaterialValues>(numbers);
}

void apply_material_morphs(const Model& model, std::span<const float> weights, MaterialOffset::Operation operation,
                           std::span<MaterialState> states) {
    for (const MorphIndex morph : detail::DerivedData::get<detail::MorphPlan>(model).of_materials) {
        if (weights[morph] == 0.0F) {
            continue;
        }
        for (const MaterialOffset& offset : model.morphs()[morph].materials) {
            if (offset.operation == operation) {
                for (MaterialState& state : offset.material.valid() ? states.subspan(offset.material, 1) : states) {
                    apply_offset(offset, weights[morph], state.values);
                }
            }
        }
    }
}

void apply_frame(const Material& material, float number, MaterialState& state) noexcept {
    // Blending leaves a whole number a little off, which must not fall to the frame below.
    const auto last = static_cast<float>(material.frames.size() - 1);
    const float chosen = number > 0.0F ? std::min(number + 1e-3F, last) : 0.0F;
    const MaterialFrame& frame = material.frames[static_cast<std::size_t>(chosen)];
    state.values.uv_offset += frame.uv_offset;
    state.base_texture = frame.texture.valid() ? frame.texture : state.base_texture;
}

}  // namespace

void compute_materials(const Model& model, const Pose& pose, std::span<const float> morph_weights,
                       std::span<MaterialState> out) {
    const std::vector<Material>& materials = model.materials();
    assert(out.size() >= materials.size());
    const std::span<MaterialState> states = out.first(materials.size());
    for (std::size_t index = 0; index < materials.size(); ++index) {
        states[index] = {materials[index].values, materials[index].base_map.texture};
    }
    if (!morph_weights.empty()) {
        apply_material_morphs(model, morph_weights, MaterialOffset::Operation::multiply, states);
        apply_material_morphs(model, morph_weights, MaterialOffset::Operation::add, states);
    }
    for (std::size_t index = 0; index < materials.size(); ++index) {
        if (!materials[index].frames.empty()) {
            apply_frame(materials[index], pose.value(Property::material_frame, index), states[index]);
        }
    }
}

}  // namespace sinew
