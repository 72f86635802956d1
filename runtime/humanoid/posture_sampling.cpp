#include "runtime/humanoid/posture_sampling.hpp"

#include "runtime/humanoid/body.hpp"
#include "runtime/pose_layout.hpp"
#include "runtime/rotations.hpp"

#include <sinew/runtime/morphing.hpp>
#include <sinew/runtime/rig_solver.hpp>

namespace sinew::detail {
namespace {

constexpr float longest_step = 1.0F / 30.0F;
constexpr float shortest_step = 1.0F / 200.0F;
constexpr float most_angle_error = 0.005F;  // Radians.
constexpr float most_place_error = 0.001F;  // Leg lengths.

/// A jump needs a second key just before it.
void add_time(std::vector<float>& times, float time, bool may_jump) {
    times.push_back(time);
    if (may_jump) {
        times.push_back(std::nextafter(time, 0.0F));
    }
}

void add_key_times(const Channel& channel, std::vector<float>& times) {
    if (const auto* const curve = std::get_if<Curve>(&channel.source)) {
        for (std::size_t key = 0; key < curve->times.size(); ++key) {
            const bool repeats = key > 0 && curve->times[key - 1] == curve->times[key];
            add_time(times, curve->times[key], repeats || curve->interpolation == Interpolation::step);
        }
    } else if (const auto* const keyframes = std::get_if<Keyframes>(&channel.source)) {
        for (const Keyframe& key : keyframes->keys) {
            add_time(times, key.time, false);
        }
    }
}

/// The times of the keys that move bones, with more in the long gaps.
std::vector<float> base_times(const Clip& clip) {
    std::vector<float> keys{0.0F, clip.duration()};
    for (const Channel& channel : clip.channels()) {
        if (is_bone_property(channel.property) || channel.property == Property::ik) {
            add_key_times(channel, keys);
        }
    }
    std::erase_if(keys, [&](float time) { return time < 0.0F || time > clip.duration(); });
    std::ranges::sort(keys);
    std::vector<float> times{0.0F};
    for (const float key : keys) {
        if (const float start = times.back(); key > start) {
            constexpr float rounding = 0.01F;
            const int steps = static_cast<int>(std::ceil((key - start) / longest_step - rounding));
            for (int step = 1; step < steps; ++step) {
                times.push_back(start + (key - start) * static_cast<float>(step) / static_cast<float>(steps));
            }
            times.push_back(key);
        }
    }
    return times;
}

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
    Performer(const Binding& binding, const Humanoid& humanoid, bool turns_eyes)
        : binding_(binding),
          humanoid_(humanoid),
          turns_eyes_(turns_eyes),
          pose_(*humanoid.model()),
          solver_(humanoid.model(), {.springs = false}),
          weights_(humanoid.model()->morphs().size()),
          matrices_(humanoid.model()->skeleton().size()) {}

    [[nodiscard]] Sample at(float time) noexcept {
        sample(binding_, time, pose_, {.life_time = time});
        if (!turns_eyes_) {
            pose_.release(Property::gaze);
        }
        compute_morph_weights(*humanoid_.model(), pose_, weights_);
        solver_.solve(pose_, weights_, 0.0, matrices_);
        return {time, humanoid_.read(matrices_)};
    }

private:
    const Binding& binding_;
    const Humanoid& humanoid_;
    bool turns_eyes_;
    Pose pose_;
    RigSolver solver_;
    std::vector<float> weights_;
    std::vector<glm::mat4> matrices_;
};

}  // namespace

void sample_postures(const Binding& binding, const Humanoid& humanoid, bool turns_eyes,
                     const std::function<void(float, const HumanoidPose&)>& visit) {
    Performer performer{binding, humanoid, turns_eyes};
    std::optional<Sample> last;
    std::vector<Sample> ahead;  // The nearest last.
    for (const float time : base_times(binding.clip())) {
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
