#include "bench/sinew_jobs.hpp"

#include "bench/agreement.hpp"
#include "bench/timing.hpp"

#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>

#include <array>

namespace sinew::bench {
namespace {

/// A character is two clocks and its matrices. All share the poses.
class PoseJob final : public Job {
public:
    explicit PoseJob(const PoseInput& input)
        : model_(input.model),
          walk_(*model_, input.walk),
          run_(*model_, input.run),
          blended_(*model_),
          clocks_(start_clocks(input)),
          matrices_(clocks_.size() * model_->skeleton().size()) {}

    void run() override {
        const std::array<WeightedPose, 2> poses{{{&walk_.pose, walk_weight}, {&run_.pose, run_weight}}};
        const std::size_t bones = model_->skeleton().size();
        glm::mat4* matrices = matrices_.data();
        for (Clocks& clocks : clocks_) {
            sample(walk_.binding, clocks.walk.tick(), walk_.pose);
            sample(run_.binding, clocks.run.tick(), run_.pose);
            blend(poses, blended_);
            compute_model_matrices(blended_, {matrices, bones});
            matrices += bones;
        }
    }

    [[nodiscard]] Answer answer() const override { return pose_answer(matrices_); }

private:
    struct Layer {
        Layer(const Model& model, const ClipPtr& clip) : binding(model, clip), pose(model) {}

        Binding binding;
        Pose pose;
    };

    ModelPtr model_;
    Layer walk_;
    Layer run_;
    Pose blended_;
    std::vector<Clocks> clocks_;
    std::vector<glm::mat4> matrices_;
};

class SkinJob final : public Job {
public:
    explicit SkinJob(SkinInput input) : input_(std::move(input)), vertices_(input_.model->mesh().vertices.size()) {
        // The first call lays the mesh out.
        skin(*input_.model, input_.palette, {}, vertices_);
    }

    void run() override { skin(*input_.model, input_.palette, {}, vertices_); }

    [[nodiscard]] Answer answer() const override {
        Answer answer;
        for (const SkinnedVertex& vertex : vertices_) {
            add_skinned_vertex(answer, vertex.position, vertex.normal);
        }
        return answer;
    }

private:
    SkinInput input_;
    std::vector<SkinnedVertex> vertices_;
};

class FrameJob final : public Job {
public:
    FrameJob(const ModelPtr& model, ClipPtr motion, bool physics)
        : instance_(model, {.physics = physics ? bullet_physics() : nullptr}),
          vertices_(model->mesh().vertices.size()) {
        instance_.play(std::move(motion), {.loop = true});
    }

    void run() override {
        if (frame_ == 0) {
            instance_.animator().seek(lap_start_seconds);
        } else {
            instance_.advance(frame_seconds);
        }
        instance_.evaluate();
        instance_.skin(vertices_);
        frame_ = (frame_ + 1) % lap_frames;
    }

    [[nodiscard]] Answer answer() const override {
        std::vector<Answer::Point> points;
        points.reserve(vertices_.size());
        for (const SkinnedVertex& vertex : vertices_) {
            points.push_back(to_point(vertex.position));
        }
        return {.points = bounds_of(points)};
    }

private:
    Instance instance_;
    std::vector<SkinnedVertex> vertices_;
    std::size_t frame_ = 0;
};

class LoadJob final : public Job {
public:
    explicit LoadJob(std::string path) : path_(std::move(path)) { load(); }

    void run() override { load(); }

    [[nodiscard]] Answer answer() const override { return {.counts = {triangles_, clips_}}; }

private:
    // With a physics world, since saba's loading makes one too.
    void load() {
        const Instance instance{value_or_throw(load_model(path_)), {.physics = bullet_physics()}};
        triangles_ = instance.model().mesh().indices.size() / 3;
        clips_ = instance.model().clips().size();
    }

    std::string path_;
    std::size_t triangles_ = 0;
    std::size_t clips_ = 0;
};

}  // namespace

JobPtr sinew_pose(const PoseInput& input) { return std::make_unique<PoseJob>(input); }

JobPtr sinew_skin(const SkinInput& input) { return std::make_unique<SkinJob>(input); }

JobPtr sinew_frame(const std::string& model, const std::string& motion, bool physics) {
    const ModelPtr loaded = value_or_throw(load_model(model));
    const PhysicsSettings& settings = loaded->rig().physics;
    if (physics && (settings.steps_per_second != 120.0F || settings.iterations != 10)) {
        throw std::runtime_error(model + " is not simulated at 120 Hz with 10 iterations");
    }
    return std::make_unique<FrameJob>(loaded, value_or_throw(load_clips(motion)).front(), physics);
}

JobPtr sinew_load(const std::string& model) { return std::make_unique<LoadJob>(model); }

}  // namespace sinew::bench
