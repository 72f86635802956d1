#include "runtime/humanoid/posture_sampling.hpp"

#include "runtime/baking/sample_times.hpp"
#include "runtime/humanoid/body.hpp"
#include "runtime/pose_layout.hpp"
#include "runtime/rotations.hpp"

#include <sinew/runtime/morphing.hpp>
#include <sinew/runtime/rig_solver.hpp>

namespace sinew::detail {
namespace {

constexpr float shortest_step = 1.0F / 200.0F;
constexpr float most_angle_error = 0.005F;  // Radians.
constexpr float most_place_error = 0.001F;  // Leg lengths.

bool moves_bones(Property property) noexcept { return is_bone_property(property) || property == Property::ik; }

bool lies_halfway(const HumanoidPose& middle, const HumanoidPose& first, const HumanoidPose& last) noexcept {
    const auto turns_evenly = [&](BoneRole role) {
        const glm::quat error =
            glm::conjugate(middle[role].rotation) * turn_towards(first[role].rotation, last[role].rotation, 0.5F);
        return 2.0F * glm::length(vector_part(error)) <= most_angle_error;
    };
    return glm::distance(middle.hips, (first.hips + last.hips) / 2.0F) <= most_place_error &&
           std::ranges::all_of(body_roles, turns_evenly);
}

struct Sample {
    float time = 0.0F;
    HumanoidPose posture{};
};

class Performer {
public:
    Performer(const Binding& binding, const Humanoid& humanoid, bool turns_eyes, WorkMeter& meter)
        : meter_(meter),
          binding_(binding),
          humanoid_(humanoid),
          turns_eyes_(turns_eyes),
          pose_(humanoid.model()),
          solver_(humanoid.shared_model(), {.springs = false}),
          weights_(humanoid.model().morphs().size()),
          matrices_(humanoid.model().skeleton().size()) {}

    [[nodiscard]] Sample at(float time) {
        sample(binding_, time, pose_, {.life_time = time});
        if (!turns_eyes_) {
            pose_.release(Property::gaze);
        }
        compute_morph_weights(humanoid_.model(), pose_, weights_);
        solver_.solve(pose_, weights_, 0.0, matrices_);
        meter_.count(solver_);
        return {time, humanoid_.read(matrices_)};
    }

private:
    WorkMeter& meter_;
    const Binding& binding_;
    const Humanoid& humanoid_;
    bool turns_eyes_;
    Pose pose_;
    RigSolver solver_;
    std::vector<float> weights_;
    std::vector<glm::mat4> matrices_;
};

}  // namespace

void sample_postures(const Binding& binding, const Humanoid& humanoid, bool turns_eyes, WorkMeter& meter,
                     const std::function<void(float, const HumanoidPose&)>& visit) {
    const std::vector<float> times = sample_times(binding.clip(), binding.clip().duration(), moves_bones);
    meter.expect(static_cast<double>(times.size()));
    Performer performer{binding, humanoid, turns_eyes, meter};
    std::optional<Sample> last;
    std::vector<Sample> ahead;  // The nearest last.
    for (const float time : times) {
        ahead.push_back(performer.at(time));
        while (!ahead.empty()) {
            if (last && ahead.back().time - last->time > shortest_step) {
                const Sample middle = performer.at((last->time + ahead.back().time) / 2.0F);
                if (!lies_halfway(middle.posture, last->posture, ahead.back().posture)) {
                    ahead.push_back(middle);
                    continue;
                }
            }
            last = ahead.back();
            ahead.pop_back();
            visit(last->time, last->posture);
        }
    }
}

}  // namespace sinew::detail
