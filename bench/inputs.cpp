#include "bench/inputs.hpp"

#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>

#include <glm/geometric.hpp>

#include <random>

namespace sinew::bench {

PoseInput load_pose_input(const std::string& model, const std::string& walk, const std::string& run) {
    const ModelPtr loaded = value_or_throw(load_model(model));
    PoseInput input{.model = loaded, .walk = loaded->find_clip(walk), .run = loaded->find_clip(run)};
    if (!input.walk || !input.run) {
        throw std::runtime_error(model + " lacks the clip " + (input.walk ? run : walk));
    }
    return input;
}

PoseInput as_crowd(PoseInput input, std::size_t count) {
    std::mt19937 random{1};
    std::uniform_real_distribution<double> phase;
    input.characters.resize(count);
    for (Phases& phases : input.characters) {
        phases = {.walk = phase(random), .run = phase(random)};
    }
    return input;
}

std::vector<Clocks> start_clocks(const PoseInput& input) {
    std::vector<Clocks> clocks;
    clocks.reserve(input.characters.size());
    for (const Phases& phases : input.characters) {
        clocks.push_back({{input.walk->duration(), phases.walk}, {input.run->duration(), phases.run}});
    }
    return clocks;
}

SkinInput load_skin_input(const std::string& model, const std::string& motion) {
    const ModelPtr loaded = value_or_throw(load_model(model));
    Instance instance{loaded};
    instance.play(value_or_throw(load_clips(motion)).front(), {.loop = true, .start = lap_start_seconds});
    instance.evaluate();
    return {.model = loaded, .palette = {instance.palette().begin(), instance.palette().end()}};
}

Answer pose_answer(std::span<const glm::mat4> model_matrices) {
    constexpr float reach = 0.1F;
    Answer answer;
    for (const glm::mat4& matrix : model_matrices) {
        answer.points.push_back(to_point(matrix[3]));
        for (int axis = 0; axis < 3; ++axis) {
            answer.points.push_back(to_point(matrix[3] + reach * matrix[axis]));
        }
    }
    return answer;
}

void add_skinned_vertex(Answer& answer, const glm::vec3& position, const glm::vec3& normal) {
    answer.points.push_back(to_point(position));
    answer.points.push_back(to_point(glm::normalize(normal)));
}

}  // namespace sinew::bench
