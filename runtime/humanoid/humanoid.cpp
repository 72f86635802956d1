#include <sinew/runtime/humanoid.hpp>

#include "runtime/humanoid/figure.hpp"
#include "runtime/humanoid/posture_writer.hpp"
#include "src/check.hpp"

#include <algorithm>

namespace sinew {
namespace {

using detail::ByRole;
using detail::concat;

ByRole<BoneIndex> bones_by_role(const std::vector<BoneRole>& roles) {
    ByRole<BoneIndex> bones;
    for (std::size_t bone = 0; bone < roles.size(); ++bone) {
        bones[roles[bone]] = roles[bone] == BoneRole::none ? BoneIndex{} : BoneIndex{bone};
    }
    std::string missing;
    for (const detail::Limb& limb : detail::limbs) {
        missing += bones[limb.upper].valid() ? "" : concat(missing.empty() ? "" : ", ", to_string(limb.upper));
    }
    if (!missing.empty()) {
        detail::fail(Code::invalid_rig, "skeleton",
                     concat("it is no humanoid, as no bone was found for ", missing,
                            "; give those bones usual names, or name each in a RoleCorrection"));
    }
    return bones;
}

class SolvedMatrices final : public detail::BoneMatrices {
public:
    explicit SolvedMatrices(std::span<const glm::mat4> matrices) noexcept : matrices_(matrices) {}
    [[nodiscard]] glm::mat4 of(BoneIndex bone) noexcept override { return matrices_[bone]; }

private:
    std::span<const glm::mat4> matrices_;
};

/// Where several roles fall to one morph, the strongest shows.
void write_face(const detail::HumanoidPlan& plan, const HumanoidPose& posture, Pose& pose) noexcept {
    for (const bool is_first_pass : {true, false}) {
        for (std::size_t role = 0; role < morph_role_count; ++role) {
            const std::optional<float>& weight = posture.face[role];
            for (const MorphIndex morph : plan.face[role]) {
                if (weight && (is_first_pass || *weight > pose.morph(morph))) {
                    pose.set_morph(morph, *weight);
                }
            }
        }
    }
}

}  // namespace

Result<Humanoid> Humanoid::create(ModelPtr model, std::span<const RoleCorrection> corrections) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        detail::require_given(model, "model");
        const ByRole<BoneIndex> bones = bones_by_role(report.take(find_bone_roles(*model, corrections)));
        const detail::Stance stance = detail::neutral_stance(*model, bones);
        auto plan = std::make_shared<const detail::HumanoidPlan>(std::move(model), bones, stance);
        if (!std::isnormal(plan->t_pose.leg_length)) {
            detail::fail(Code::invalid_rig, "skeleton", "it is no humanoid, as its legs have no length");
        }
        return Humanoid{std::move(plan)};
    });
}

const Model& Humanoid::model() const noexcept { return *plan_->model; }

const ModelPtr& Humanoid::shared_model() const noexcept { return plan_->model; }

BoneIndex Humanoid::bone(BoneRole role) const noexcept { return plan_->bones[role]; }

float Humanoid::leg_length() const noexcept { return plan_->t_pose.leg_length; }

glm::vec3 Humanoid::hips_place() const noexcept { return plan_->facing * plan_->t_pose.places[BoneRole::none]; }

HumanoidPose Humanoid::read(std::span<const glm::mat4> model_matrices,
                            std::span<const float> morph_weights) const noexcept {
    assert(model_matrices.size() >= plan_->roles.size());
    SolvedMatrices matrices{model_matrices};
    HumanoidPose posture = detail::read_posture(*plan_, matrices);
    for (std::size_t morph = 0; morph < std::min(morph_weights.size(), plan_->morph_roles.size()); ++morph) {
        if (const MorphRole role = plan_->morph_roles[morph]; role != MorphRole::none) {
            posture[role] = std::max(posture[role].value_or(morph_weights[morph]), morph_weights[morph]);
        }
    }
    return posture;
}

void Humanoid::write(const HumanoidPose& posture, Pose& pose) const noexcept {
    detail::write_posture(*plan_, posture, pose);
    write_face(*plan_, posture, pose);
}

void HumanoidDriver::write(Pose& pose) noexcept { humanoid_.write(posture_, pose); }

}  // namespace sinew
