#include "bench/generated.hpp"
#include "bench/generated_files.hpp"
#include "bench/heap_meter.hpp"
#include "bench/inputs.hpp"
#include "bench/timing.hpp"
#include "bench/workload.hpp"

#include <sinew/assembly/assembler.hpp>
#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/blockbench/bbmodel.hpp>
#include <sinew/readers/gltf/export.hpp>
#include <sinew/readers/gltf/gltf.hpp>
#include <sinew/readers/mmd/pmx.hpp>
#include <sinew/runtime/bake.hpp>
#include <sinew/runtime/instance.hpp>

#include <stdexcept>

namespace sinew::bench {
namespace {

struct Subject {
    const char* name = "";
    std::size_t bones = 0;
    std::size_t vertices = 0;
    bool is_chain = false;

    /// With a clip of a second that moves every bone of a character, or the root of a chain.
    [[nodiscard]] ModelBuilder parts() const {
        ModelBuilder model = generate_model(bones, vertices);
        for (std::size_t bone = 1; is_chain && bone < bones; ++bone) {
            model.bones[bone].parent = BoneIndex{bone - 1};
        }
        model.clips = {value_or_throw(generate_clip("dance", is_chain ? 1 : bones, 1, Keys::dense).build())};
        return model;
    }

    [[nodiscard]] ModelPtr model() const { return value_or_throw(parts().build()); }
};

/// A job that also reports the most that one run holds on the heap, beyond its input.
template <class Work>
JobPtr with_peak(Work work) {
    std::size_t peak = 0;
    {
        const HeapMeter meter;
        work();
        peak = meter.peak();
    }
    return job_of(std::move(work), {{"peak_bytes", peak}});
}

template <class File>
JobPtr reading(Result<ModelPtr> (*read)(std::span<const std::byte>, const ReadOptions&), File file,
               const Subject& subject) {
    return with_peak([read, file = std::move(file), bones = subject.bones] {
        // In glTF the mesh has a node of its own.
        if (value_or_throw(read(std::as_bytes(std::span{file}), {}))->skeleton().size() < bones) {
            throw std::runtime_error{"the generated file was read with too few bones"};
        }
    });
}

JobPtr load_pmx(const Subject& subject) { return reading(read_pmx, generate_pmx(*subject.model()), subject); }

JobPtr load_bbmodel(const Subject& subject) { return reading(read_bbmodel, generate_bbmodel(subject.bones), subject); }

JobPtr load_sinew(const Subject& subject) {
    return reading(read_baked, value_or_throw(write_baked(*subject.model())), subject);
}

JobPtr make_instance(const Subject& subject) {
    return with_peak([parts = subject.parts()] { Instance{value_or_throw(parts.build())}.play(parts.clips.front()); });
}

JobPtr run_frame(const Subject& subject) {
    Instance instance{subject.model()};
    instance.play(instance.model().clips().front(), {.playback = Playback::loop});
    instance.update(frame_seconds);
    return with_peak(
        [instance = std::move(instance), skinned = std::vector<SkinnedVertex>(subject.vertices)]() mutable {
            instance.update(frame_seconds);
            instance.skin(skinned);
        });
}

JobPtr wear_copy(const Subject& subject) {
    Outfit outfit;
    outfit.body.source = "body";
    outfit.parts.emplace_back().source = "garment";
    const std::vector<Source> sources{{"body", subject.model()}, {"garment", subject.model()}};
    return with_peak([outfit, sources] { std::ignore = value_or_throw(assemble(outfit, sources)); });
}

#if SINEW_HAS_GLTF_EXPORT
JobPtr load_gltf(const Subject& subject) {
    return reading(read_gltf, value_or_throw(write_gltf(*subject.model())), subject);
}

JobPtr export_gltf(const Subject& subject) {
    return with_peak([model = subject.model()] {
        GltfOptions options;
        options.clips = {value_or_throw(bake_keys(model->clips().front(), model))};
        std::ignore = value_or_throw(write_gltf(*model, options));
    });
}
#endif

struct Task {
    const char* name = "";
    JobPtr (*make)(const Subject& subject) = nullptr;
    bool takes_chain = true;  ///< A Blockbench project can't nest so deep.
};

constexpr Task tasks[] = {
    {"load_pmx", load_pmx},     {"load_bbmodel", load_bbmodel, false},
    {"load_sinew", load_sinew}, {"instance", make_instance},
    {"frame", run_frame},       {"assemble", wear_copy},
#if SINEW_HAS_GLTF_EXPORT
    {"load_gltf", load_gltf},   {"export", export_gltf},
#endif
};

constexpr Subject subjects[] = {{"character", 200, 30'000}, {"chain", 6'000, 6'000, true}};

}  // namespace

std::vector<Workload> scale_workloads() {
    std::vector<Workload> workloads;
    for (const Subject& usual : subjects) {
        for (const Task& task : tasks) {
            for (const std::size_t factor : {1U, 10U}) {
                if (task.takes_chain || !usual.is_chain) {
                    const Subject subject{usual.name, factor * usual.bones, factor * usual.vertices, usual.is_chain};
                    Workload& workload = workloads.emplace_back();
                    workload.name = std::string{"scale/"} + task.name + '_' + usual.name;
                    workload.label = 'x' + std::to_string(factor);
                    workload.sinew = [&task, subject] { return task.make(subject); };
                }
            }
        }
    }
    return workloads;
}

}  // namespace sinew::bench
