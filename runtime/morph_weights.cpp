#include "runtime/gaze.hpp"
#include "runtime/morph_plan.hpp"
#include "runtime/pose_access.hpp"

#include <sinew/runtime/morphing.hpp>

#include <algorithm>
#include <cmath>

namespace sinew {
namespace {

using detail::MorphPlan;

/// The pose's weight with the gaze added, as the morph takes it.
float own_weight(const Model& model, const Pose& pose, MorphIndex index) noexcept {
    const Morph& morph = model.morphs()[index];
    const float weight = pose.morph(index) + detail::gaze_weight(model.rig(), pose.gaze(), morph.role);
    switch (morph.response) {
        case MorphResponse::clamped: return std::clamp(weight, 0.0F, 1.0F);
        case MorphResponse::binary: return weight > 0.5F ? 1.0F : 0.0F;
        default: return weight;
    }
}

/// The share of a morph's weight that those which override it leave.
float share_left(const Model& model, const Pose& pose, const MorphPlan::Overridden& overridden) noexcept {
    float sum = 0.0F;
    for (const MorphOverride& by : overridden.by) {
        if (const float weight = own_weight(model, pose, by.morph); weight > 0.0F) {
            sum += by.mode == MorphOverride::Mode::block ? 1.0F : weight;
        }
    }
    const bool is_binary = model.morphs()[overridden.morph].response == MorphResponse::binary;
    return is_binary && sum > 0.0F ? 0.0F : 1.0F - std::min(sum, 1.0F);
}

void apply_flip(const std::vector<MorphShare>& entries, float weight, std::span<float> weights) noexcept {
    const auto count = static_cast<float>(entries.size());
    const float chosen = std::floor((count + 1.0F) * weight) - 1.0F;
    if (chosen >= 0.0F) {
        const MorphShare& entry = entries[static_cast<std::size_t>(std::min(chosen, count - 1.0F))];
        weights[entry.morph] = entry.weight;
    }
}

}  // namespace

void compute_morph_weights(const Model& model, const Pose& pose, std::span<float> out) {
    const std::vector<Morph>& morphs = model.morphs();
    const auto& plan = detail::DerivedData::get<MorphPlan>(model);
    assert(out.size() >= morphs.size());
    std::copy_n(detail::PoseAccess::row(pose, Property::morph), morphs.size(), out.begin());

    for (const MorphIndex morph : plan.reshaped) {
        out[morph] = own_weight(model, pose, morph);
    }
    for (const MorphPlan::Overridden& overridden : plan.overridden) {
        if (out[overridden.morph] != 0.0F) {
            out[overridden.morph] *= share_left(model, pose, overridden);
        }
    }
    for (const MorphIndex morph : plan.flips) {
        apply_flip(morphs[morph].flip, out[morph], out);
    }
    for (const MorphIndex morph : plan.groups) {
        if (const float weight = out[morph]; weight != 0.0F) {
            for (const MorphShare& member : morphs[morph].group) {
                out[member.morph] += weight * member.weight;
            }
        }
    }
}

}  // namespace sinew
