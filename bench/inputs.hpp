#pragma once

#include "bench/job.hpp"
#include "bench/timing.hpp"

#include <sinew/core/model.hpp>

#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

// What the `pose`, `crowd` and `skin` workloads start from, and the form of their answers.

namespace sinew::bench {

template <class T>
T value_or_throw(Result<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().message());
    }
    return *std::move(result);
}

/// The share of each clip at which one character starts.
struct Phases {
    double walk = 0.0;
    double run = 0.0;
};

struct PoseInput {
    ModelPtr model{};
    ClipPtr walk{};
    ClipPtr run{};
    std::vector<Phases> characters{Phases{}};
};

struct SkinInput {
    ModelPtr model{};
    std::vector<glm::mat4> palette{};
};

[[nodiscard]] PoseInput load_pose_input(const std::string& model, const std::string& walk, const std::string& run);

/// The same for that many characters, at seeded random phases.
[[nodiscard]] PoseInput as_crowd(PoseInput input, std::size_t count);

/// One character's time in each clip.
struct Clocks {
    LoopClock walk;
    LoopClock run;
};

[[nodiscard]] std::vector<Clocks> start_clocks(const PoseInput& input);

/// The palette is the motion's at `lap_start_seconds`.
[[nodiscard]] SkinInput load_skin_input(const std::string& model, const std::string& motion);

/// For each bone, its origin and the points 0.1 m along its axes.
[[nodiscard]] Answer pose_answer(std::span<const glm::mat4> model_matrices);

/// Adds a vertex's position and its normal, made unit.
void add_skinned_vertex(Answer& answer, const glm::vec3& position, const glm::vec3& normal);

[[nodiscard]] inline Answer::Point to_point(const glm::vec3& vector) { return {vector.x, vector.y, vector.z}; }

}  // namespace sinew::bench
