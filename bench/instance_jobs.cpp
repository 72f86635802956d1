#include "bench/instance_jobs.hpp"

#include <sinew/runtime/matrices.hpp>

namespace sinew::bench {
namespace {

/// The seconds that one cycle of the blend space takes.
double blended_duration(const PoseInput& input) {
    return double{walk_weight} * input.walk->duration() + double{run_weight} * input.run->duration();
}

class InstanceJob final : public Job {
public:
    explicit InstanceJob(Instance instance) : instance_(std::move(instance)) {}

    void run() override { instance_.update(frame_seconds); }

    [[nodiscard]] Answer answer() const override { return pose_answer(instance_.palette()); }

private:
    Instance instance_;
};

class StagesJob final : public Job {
public:
    StagesJob(const PoseInput& input, Mix mix)
        : model_(input.model),
          mix_(mix),
          walk_(*model_, input.walk),
          run_(*model_, input.run),
          run_pace_(double{input.run->duration()} / input.walk->duration()),
          walk_pace_(input.walk->duration() / blended_duration(input)),
          pose_(*model_),
          run_pose_(*model_),
          clocks_(start_clocks(input)),
          matrices_(model_->skeleton().size()),
          palettes_(clocks_.size() * model_->palette().size()) {}

    void run() override {
        const std::size_t entries = model_->palette().size();
        glm::mat4* palette = palettes_.data();
        for (Clocks& clocks : clocks_) {
            animate(clocks);
            compute_model_matrices(pose_, matrices_);
            compute_palette(*model_, pose_, matrices_, {palette, entries});
            palette += entries;
        }
    }

    [[nodiscard]] Answer answer() const override { return pose_answer(palettes_); }

private:
    void animate(Clocks& clocks) {
        const bool is_in_step = mix_ == Mix::blend_space;
        const double walked = clocks.walk.tick(is_in_step ? walk_pace_ : 1.0);
        sample(walk_, walked, pose_);
        if (mix_ != Mix::one_clip) {
            sample(run_, is_in_step ? walked * run_pace_ : clocks.run.tick(), run_pose_);
            blend(pose_, run_pose_, run_weight, pose_);
        }
    }

    ModelPtr model_;
    Mix mix_;
    Binding walk_;
    Binding run_;
    double run_pace_;   // In the blend space, against the walk's.
    double walk_pace_;  // In the blend space.
    Pose pose_;
    Pose run_pose_;
    std::vector<Clocks> clocks_;
    std::vector<glm::mat4> matrices_;
    std::vector<glm::mat4> palettes_;
};

}  // namespace

Instance start_instance(const PoseInput& input, const Phases& phases, Mix mix, const InstanceOptions& options) {
    Instance instance{input.model, options};
    if (mix == Mix::blend_space) {
        BlendSpace space{.x = "pace"};
        space.points.push_back({input.walk->name(), {0.0F, 0.0F}});
        space.points.push_back({input.run->name(), {1.0F, 0.0F}});
        Animator& animator = instance.animator();
        value_or_throw(animator.play(space));
        animator.set_parameter(animator.find_parameter(space.x), run_weight);
        animator.advance(phases.walk * blended_duration(input));
        return instance;
    }
    instance.play(input.walk, {.loop = true, .start = phases.walk * input.walk->duration()});
    if (mix == Mix::layers) {
        instance.play(input.run,
                      {.loop = true, .start = phases.run * input.run->duration(), .layer = 1, .weight = run_weight});
    }
    return instance;
}

JobPtr instance_palette(const PoseInput& input, Mix mix) {
    return std::make_unique<InstanceJob>(start_instance(input, input.characters.front(), mix));
}

JobPtr stage_palettes(const PoseInput& input, Mix mix) { return std::make_unique<StagesJob>(input, mix); }

}  // namespace sinew::bench
