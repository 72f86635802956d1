#include "bench/peers/ozz.hpp"

#include "bench/peers/ozz_data.hpp"
#include "bench/timing.hpp"

#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/base/containers/vector.h>
#include <ozz/base/maths/soa_transform.h>
#include <ozz/geometry/runtime/skinning_job.h>

#include <array>
#include <cstdint>

namespace sinew::bench {
namespace {

template <class OzzJob>
void run_or_throw(const OzzJob& job) {
    if (!job.Run()) {
        throw std::runtime_error("ozz refuses a job");
    }
}

using LocalPose = ozz::vector<ozz::math::SoaTransform>;

LocalPose make_local_pose(const OzzSkeleton& skeleton) {
    return LocalPose(static_cast<std::size_t>(skeleton.joints->num_soa_joints()));
}

/// One looping clip, and the pose that it gives. Each character has a context, without which ozz would have to seek.
class Layer {
public:
    Layer(const Clip& clip, const PoseInput& input, const OzzSkeleton& skeleton)
        : animation_(to_ozz(clip, input.model->skeleton(), skeleton)),
          contexts_(input.characters.size()),
          pose_(make_local_pose(skeleton)) {
        for (ozz::animation::SamplingJob::Context& context : contexts_) {
            context.Resize(skeleton.joints->num_joints());
        }
        job_.animation = animation_.get();
        job_.output = ozz::make_span(pose_);
    }

    void sample(std::size_t character, double seconds) {
        job_.context = &contexts_[character];
        job_.ratio = static_cast<float>(seconds) / animation_->duration();
        run_or_throw(job_);
    }

    [[nodiscard]] ozz::animation::BlendingJob::Layer weighted(float weight) const {
        return {weight, ozz::make_span(pose_), {}};
    }

private:
    ozz::unique_ptr<ozz::animation::Animation> animation_;
    std::vector<ozz::animation::SamplingJob::Context> contexts_;
    LocalPose pose_;
    ozz::animation::SamplingJob job_;
};

class PoseJob final : public Job {
public:
    explicit PoseJob(const PoseInput& input)
        : skeleton_(to_ozz(input.model->skeleton())),
          walk_(*input.walk, input, skeleton_),
          run_(*input.run, input, skeleton_),
          layers_{walk_.weighted(walk_weight), run_.weighted(run_weight)},
          blended_(make_local_pose(skeleton_)),
          clocks_(start_clocks(input)),
          matrices_(clocks_.size() * input.model->skeleton().size()) {
        blending_.layers = {layers_.data(), layers_.size()};
        blending_.rest_pose = skeleton_.joints->joint_rest_poses();
        blending_.output = ozz::make_span(blended_);
        to_model_.skeleton = skeleton_.joints.get();
        to_model_.input = ozz::make_span(blended_);
    }

    void run() override {
        const std::size_t joints = skeleton_.joint_of_bone.size();
        for (std::size_t character = 0; character < clocks_.size(); ++character) {
            walk_.sample(character, clocks_[character].walk.tick());
            run_.sample(character, clocks_[character].run.tick());
            run_or_throw(blending_);
            to_model_.output = {&matrices_[character * joints], joints};
            run_or_throw(to_model_);
        }
    }

    [[nodiscard]] Answer answer() const override {
        std::vector<glm::mat4> matrices;
        matrices.reserve(matrices_.size());
        for (std::size_t first = 0; first < matrices_.size(); first += skeleton_.joint_of_bone.size()) {
            for (const std::size_t joint : skeleton_.joint_of_bone) {
                matrices.push_back(from_ozz(matrices_[first + joint]));
            }
        }
        return pose_answer(matrices);
    }

private:
    OzzSkeleton skeleton_;
    Layer walk_;
    Layer run_;
    std::array<ozz::animation::BlendingJob::Layer, 2> layers_;
    LocalPose blended_;
    std::vector<Clocks> clocks_;
    ozz::vector<ozz::math::Float4x4> matrices_;
    ozz::animation::BlendingJob blending_;
    ozz::animation::LocalToModelJob to_model_;
};

/// The vertices that have one number of influences. ozz works each one's last weight out itself.
struct MeshPart {
    std::vector<VertexIndex> vertices{};
    std::vector<float> positions{};
    std::vector<float> normals{};
    std::vector<std::uint16_t> joints{};
    std::vector<float> weights{};
};

std::array<MeshPart, max_influences> split_by_influence_count(const Vertices& vertices) {
    std::array<MeshPart, max_influences> parts;
    for (VertexIndex vertex = 0; vertex < vertices.size(); ++vertex) {
        const std::span<const Influence> influences = vertices.influences[vertex];
        MeshPart& part = parts[influences.size() - 1];
        part.vertices.push_back(vertex);
        for (int axis = 0; axis < 3; ++axis) {
            part.positions.push_back(vertices.positions[vertex][axis]);
            part.normals.push_back(vertices.normals[vertex][axis]);
        }
        for (const Influence& influence : influences) {
            part.joints.push_back(static_cast<std::uint16_t>(influence.entry.value()));
            part.weights.push_back(influence.weight);
        }
        part.weights.pop_back();
    }
    return parts;
}

class SkinJob final : public Job {
public:
    explicit SkinJob(const SkinInput& input)
        : parts_(split_by_influence_count(input.model->mesh().vertices)),
          output_(input.model->mesh().vertices.size() * output_floats) {
        for (const glm::mat4& matrix : input.palette) {
            palette_.push_back(to_ozz(matrix));
        }
        float* next_output = output_.data();
        for (std::size_t count = 1; count <= parts_.size(); ++count) {
            const MeshPart& part = parts_[count - 1];
            if (!part.vertices.empty()) {
                jobs_.push_back(make_job(part, count, next_output));
                next_output += part.vertices.size() * output_floats;
            }
        }
    }

    void run() override {
        for (const ozz::geometry::SkinningJob& job : jobs_) {
            run_or_throw(job);
        }
    }

    [[nodiscard]] Answer answer() const override {
        std::vector<const float*> output_of_vertex(output_.size() / output_floats);
        const float* next_output = output_.data();
        for (const MeshPart& part : parts_) {
            for (const VertexIndex vertex : part.vertices) {
                output_of_vertex[vertex] = std::exchange(next_output, next_output + output_floats);
            }
        }
        Answer answer;
        for (const float* out : output_of_vertex) {
            add_skinned_vertex(answer, {out[0], out[1], out[2]}, {out[3], out[4], out[5]});
        }
        return answer;
    }

private:
    /// A position, then a normal.
    static constexpr std::size_t output_floats = 6;

    ozz::geometry::SkinningJob make_job(const MeshPart& part, std::size_t influences, float* output) const {
        float* output_end = output + part.vertices.size() * output_floats;
        ozz::geometry::SkinningJob job;
        job.vertex_count = static_cast<int>(part.vertices.size());
        job.influences_count = static_cast<int>(influences);
        job.joint_matrices = ozz::make_span(palette_);
        job.joint_indices = ozz::make_span(part.joints);
        job.joint_indices_stride = influences * sizeof(std::uint16_t);
        job.joint_weights = ozz::make_span(part.weights);
        job.joint_weights_stride = (influences - 1) * sizeof(float);
        job.in_positions = ozz::make_span(part.positions);
        job.in_normals = ozz::make_span(part.normals);
        job.in_positions_stride = job.in_normals_stride = 3 * sizeof(float);
        job.out_positions = {output, output_end};
        job.out_normals = {output + 3, output_end};
        job.out_positions_stride = job.out_normals_stride = output_floats * sizeof(float);
        return job;
    }

    std::array<MeshPart, max_influences> parts_;
    ozz::vector<ozz::math::Float4x4> palette_;
    std::vector<float> output_;
    std::vector<ozz::geometry::SkinningJob> jobs_;
};

}  // namespace

JobPtr ozz_pose(const PoseInput& input) { return std::make_unique<PoseJob>(input); }

JobPtr ozz_skin(const SkinInput& input) { return std::make_unique<SkinJob>(input); }

JobPtr ozz_clip_memory(const Model& model) {
    const OzzSkeleton skeleton = to_ozz(model.skeleton());
    std::size_t bytes = 0;
    for (const ClipPtr& clip : model.clips()) {
        bytes += to_ozz(*clip, model.skeleton(), skeleton)->size();
    }
    return finding({{"bytes", bytes / model.clips().size()}}, {.counts = {model.clips().size()}});
}

}  // namespace sinew::bench
