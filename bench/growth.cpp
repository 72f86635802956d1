#include "bench/crowd_jobs.hpp"
#include "bench/generated.hpp"
#include "bench/instance_jobs.hpp"
#include "bench/sinew_jobs.hpp"
#include "bench/workload.hpp"

#include <random>

namespace sinew::bench {
namespace {

constexpr std::size_t usual_bones = 64;
constexpr std::size_t usual_vertices = 10'000;
constexpr std::size_t usual_seconds = 6;
constexpr std::size_t usual_instances = 100;

/// Two clips of a second, on a model with no mesh.
PoseInput walker(std::size_t bones) {
    PoseInput input;
    input.model = value_or_throw(generate_model(bones, 0).build());
    input.walk = value_or_throw(generate_clip("walk", bones, 1, Keys::dense).build());
    input.run = value_or_throw(generate_clip("run", bones, 1, Keys::dense).build());
    return input;
}

JobPtr pose_bones(std::size_t bones) { return instance_palette(walker(bones), Mix::layers); }

JobPtr prepare_bones(std::size_t bones) {
    return job_of([model = generate_model(bones, 0), clip = walker(bones).walk] {
        Instance{value_or_throw(model.build())}.play(clip);
    });
}

JobPtr skin_vertices(std::size_t vertices) {
    return sinew_skin({.model = value_or_throw(generate_model(usual_bones, vertices).build()),
                       .palette = std::vector(usual_bones, glm::mat4{1.0F})});
}

JobPtr prepare_vertices(std::size_t vertices) {
    return job_of(
        [model = generate_model(usual_bones, vertices)] { const Instance ready{value_or_throw(model.build())}; });
}

template <Keys keys>
ClipBuilder clip_of(std::size_t seconds) {
    return generate_clip("dance", usual_bones, static_cast<int>(seconds), keys);
}

template <Keys keys>
Instance dancer(std::size_t seconds) {
    Instance instance{walker(usual_bones).model};
    instance.play(value_or_throw(clip_of<keys>(seconds).build()), {.loop = true});
    return instance;
}

template <Keys keys>
JobPtr play_keys(std::size_t seconds) {
    return job_of([instance = dancer<keys>(seconds)]() mutable { instance.update(frame_seconds); });
}

template <Keys keys>
JobPtr seek_keys(std::size_t seconds) {
    return job_of([instance = dancer<keys>(seconds), random = std::minstd_rand{1},
                   time = std::uniform_real_distribution{0.0, static_cast<double>(seconds)}]() mutable {
        instance.animator().seek(time(random));
        instance.evaluate();
    });
}

template <Keys keys>
JobPtr prepare_keys(std::size_t seconds) {
    return job_of([instance = Instance{walker(usual_bones).model}, clip = clip_of<keys>(seconds)]() mutable {
        instance.play(value_or_throw(clip.build()));
    });
}

JobPtr update_instances(std::size_t count) { return crowd_palettes(as_crowd(walker(usual_bones), count)); }

JobPtr prepare_instances(std::size_t count) {
    return job_of([input = as_crowd(walker(usual_bones), count)] { const JobPtr ready = crowd_palettes(input); });
}

struct Series {
    const char* name = "";
    JobPtr (*make)(std::size_t size) = nullptr;
    std::size_t usual_size = 1;
    bool is_per_item = true;  ///< Or else a whole iteration should cost the same at any size.
};

constexpr Series all_series[] = {
    {"pose_bones", pose_bones, usual_bones},
    {"prepare_bones", prepare_bones, usual_bones},
    {"skin_vertices", skin_vertices, usual_vertices},
    {"prepare_vertices", prepare_vertices, usual_vertices},
    {"play_dense", play_keys<Keys::dense>, usual_seconds, false},
    {"seek_dense", seek_keys<Keys::dense>, usual_seconds, false},
    {"prepare_dense", prepare_keys<Keys::dense>, usual_seconds},
    {"play_sparse", play_keys<Keys::sparse>, usual_seconds, false},
    {"seek_sparse", seek_keys<Keys::sparse>, usual_seconds, false},
    {"prepare_sparse", prepare_keys<Keys::sparse>, usual_seconds},
    {"update_instances", update_instances, usual_instances},
    {"prepare_instances", prepare_instances, usual_instances},
};

}  // namespace

std::vector<Workload> growth_workloads() {
    std::vector<Workload> workloads;
    for (const Series& series : all_series) {
        for (const std::size_t factor : {1U, 10U, 100U}) {
            const std::size_t size = factor * series.usual_size;
            Workload& workload = workloads.emplace_back();
            workload.name = std::string{"growth/"} + series.name;
            workload.label = 'x' + std::to_string(factor);
            workload.sinew = [&series, size] { return series.make(size); };
            workload.items = series.is_per_item ? size : 1;
        }
    }
    return workloads;
}

}  // namespace sinew::bench
