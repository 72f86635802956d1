#include "bench/assembly_jobs.hpp"
#include "bench/baked_job.hpp"
#include "bench/crowd_jobs.hpp"
#include "bench/instance_jobs.hpp"
#include "bench/memory_jobs.hpp"
#include "bench/peers/assimp.hpp"
#include "bench/peers/ozz.hpp"
#include "bench/peers/saba.hpp"
#include "bench/sinew_jobs.hpp"
#include "bench/timing.hpp"
#include "bench/workload.hpp"

#include <cstdlib>
#include <functional>

namespace sinew::bench {
namespace {

/// Gives a file's path when a job is made, so that only the benchmarks that need it are skipped.
using File = std::function<std::string()>;

File corpus_file(const std::string& path) {
    return [path] {
        const char* corpus = std::getenv("SINEW_CORPUS");
        if (corpus == nullptr || *corpus == '\0') {
            throw Skipped{"SINEW_CORPUS is not set"};
        }
        return corpus + ("/" + path);
    };
}

File sample_file(const std::string& name) {
    return [name] { return SINEW_SAMPLE_DIR "/" + name; };
}

using MakePoseInput = std::function<PoseInput()>;

MakePoseInput walker(const File& model, const std::string& walk, const std::string& run) {
    return [=] { return load_pose_input(model(), walk, run); };
}

MakePoseInput crowd_of(std::size_t count, const MakePoseInput& input) {
    return [=] { return as_crowd(input(), count); };
}

/// Random phases cover both clips in any frame, so a crowd's answers are compared in only a few.
constexpr std::size_t crowd_frames = 5;

Workload pose(const std::string& name, const MakePoseInput& input, std::size_t compared_frames = lap_frames) {
    Workload workload{.name = name,
                      .sinew = [=] { return sinew_pose(input()); },
                      .agreement = {.iterations = compared_frames, .metres = 0.005F}};
#ifdef SINEW_HAS_OZZ
    workload.peers.push_back({"ozz", [=] { return ozz_pose(input()); }});
#endif
    return workload;
}

Workload instance(const std::string& name, const MakePoseInput& input, Mix mix) {
    Workload workload{.name = name,
                      .sinew = [=] { return instance_palette(input(), mix); },
                      .agreement = {.iterations = lap_frames, .metres = 0.0001F}};
    workload.peers.push_back({"stages", [=] { return stage_palettes(input(), mix); }});
    return workload;
}

Workload crowd_instances(const std::string& subject, const MakePoseInput& input) {
    Workload workload = instance("crowd_instances/" + subject, input, Mix::layers);
    workload.sinew = [=] { return crowd_palettes(input()); };
    workload.agreement.iterations = crowd_frames;
    return workload;
}

Workload threads(const std::string& subject, const MakePoseInput& input) {
    Workload workload{.name = "threads/" + subject,
                      .sinew = [=] { return crowd_on_one_thread(input()); },
                      .agreement = {.iterations = crowd_frames},
                      .measure = Measure::real_time};
    workload.label = "one";
    workload.peers.push_back({"two", [=] { return crowd_on_two_threads(input()); }});
    return workload;
}

Workload skin(const std::string& subject, const File& model, const File& motion) {
    const auto input = [=] { return load_skin_input(model(), motion()); };
    Workload workload{
        .name = "skin/" + subject, .sinew = [=] { return sinew_skin(input()); }, .agreement = {.metres = 0.0001F}};
#ifdef SINEW_HAS_OZZ
    workload.peers.push_back({"ozz", [=] { return ozz_skin(input()); }});
#endif
    return workload;
}

Workload frame(const std::string& subject, const File& model, const File& motion, bool physics) {
    Workload workload{.name = (physics ? "frame_physics/" : "frame/") + subject,
                      .sinew = [=] { return sinew_frame(model(), motion(), physics); },
                      .agreement = {.iterations = lap_frames, .share_of_size = 0.1F},
                      .lap = lap_frames};
#ifdef SINEW_HAS_SABA
    workload.peers.push_back({"saba", [=] { return saba_frame(model(), motion(), physics); }});
#endif
    return workload;
}

Workload load(const std::string& subject, const File& model, [[maybe_unused]] bool is_pmx) {
    Workload workload{.name = "load/" + subject, .sinew = [=] { return sinew_load(model()); }};
#ifdef SINEW_HAS_SABA
    if (is_pmx) {
        workload.peers.push_back({"saba", [=] { return saba_load(model()); }});
    }
#endif
#ifdef SINEW_HAS_ASSIMP
    workload.peers.push_back({"assimp", [=] { return assimp_load(model()); }});
#endif
    return workload;
}

Outfit witch_outfit() {
    const std::string folder = corpus_file("gltf/modular-women/")();
    Outfit outfit;
    outfit.body.source = folder + "Witch.gltf";
    outfit.parts.emplace_back().source = folder + "witch_legs.glb";
    outfit.parts.emplace_back().source = folder + "scifi_torso.glb";
    outfit.hidden = {"Witch_Legs"};
    return outfit;
}

Outfit sample_outfit() {
    Outfit outfit;
    outfit.body.source = sample_file("sample.pmx")();
    outfit.parts.emplace_back().source = sample_file("garments/skirt.glb")();
    outfit.parts.emplace_back().source = sample_file("garments/jacket.glb")();
    outfit.hidden = {"hem", "tunic"};
    return outfit;
}

Workload assemble(const std::string& subject, const std::string& label, JobPtr (*make)(const Outfit&),
                  Outfit (*outfit)()) {
    Workload workload{.name = "assemble/" + subject, .sinew = [=] { return make(outfit()); }};
    workload.label = label;
    return workload;
}

Workload memory(const std::string& subject, MakeJob measure) {
    return {.name = "memory/" + subject, .sinew = std::move(measure), .measure = Measure::counters};
}

Workload memory_of_clips(const std::string& subject, const MakePoseInput& input) {
    Workload workload = memory(subject + "_clips", [=] { return clip_memory(*input().model); });
#ifdef SINEW_HAS_OZZ
    workload.peers.push_back({"ozz", [=] { return ozz_clip_memory(*input().model); }});
#endif
    return workload;
}

Workload without_peers(Workload workload) {
    workload.peers.clear();
    return workload;
}

}  // namespace

std::vector<Workload> all_workloads() {
    const File gene = corpus_file("mmd/gene/Gene_light.pmx");
    const File dance = corpus_file("mmd/wavefile/wavefile_v2.vmd");
    const File knight = corpus_file("gltf/kaykit/Knight.glb");
    const File sample_pmx = sample_file("sample.pmx");
    const File sample_walk = sample_file("walk.vmd");
    const MakePoseInput knight_walker = walker(knight, "Walking_A", "Running_A");
    const MakePoseInput sample_walker = walker(sample_file("sample.glb"), "walk", "run");
    return {
        pose("pose/knight", knight_walker),
        pose("crowd/knight", crowd_of(1000, knight_walker), crowd_frames),
        crowd_instances("knight", crowd_of(1000, knight_walker)),
        threads("knights", crowd_of(10'000, knight_walker)),
        instance("instance_clip/knight", knight_walker, Mix::one_clip),
        instance("instance_layers/knight", knight_walker, Mix::layers),
        instance("instance_space/knight", knight_walker, Mix::blend_space),
        skin("gene", gene, dance),
        frame("gene", gene, dance, /*physics=*/false),
        frame("gene", gene, dance, /*physics=*/true),
        load("gene", gene, /*is_pmx=*/true),
        {.name = "load_baked/gene", .sinew = [=] { return sinew_load_baked(gene()); }},
        load("knight", knight, /*is_pmx=*/false),
        assemble("witch", "cold", assemble_cold, witch_outfit),
        assemble("witch", "hit", assemble_hit, witch_outfit),
        {.name = "load/witch", .sinew = [] { return load_sources(witch_outfit()); }},
        memory("knight_playing", [=] { return instance_memory(knight_walker(), Mix::one_clip); }),
        memory("knight_layered", [=] { return instance_memory(knight_walker(), Mix::layers); }),
        memory_of_clips("knight", knight_walker),
        memory("knight_loading", [=] { return loading_memory(knight()); }),
        memory("gene_loading", [=] { return loading_memory(gene()); }),

        without_peers(pose("pose/sample", sample_walker)),
        without_peers(pose("crowd/sample", crowd_of(1000, sample_walker))),
        crowd_instances("sample", crowd_of(1000, sample_walker)),
        threads("sample", crowd_of(10'000, sample_walker)),
        instance("instance_clip/sample", sample_walker, Mix::one_clip),
        instance("instance_layers/sample", sample_walker, Mix::layers),
        instance("instance_space/sample", sample_walker, Mix::blend_space),
        without_peers(skin("sample", sample_pmx, sample_walk)),
        without_peers(frame("sample", sample_pmx, sample_walk, /*physics=*/false)),
        without_peers(frame("sample", sample_pmx, sample_walk, /*physics=*/true)),
        without_peers(load("sample", sample_pmx, /*is_pmx=*/true)),
        {.name = "load_baked/sample", .sinew = [=] { return sinew_load_baked(sample_pmx()); }},
        assemble("sample", "cold", assemble_cold, sample_outfit),
        assemble("sample", "hit", assemble_hit, sample_outfit),
        memory("sample_layered", [=] { return instance_memory(sample_walker(), Mix::layers); }),
        without_peers(memory_of_clips("sample", sample_walker)),
        memory("sample_loading", [=] { return loading_memory(sample_pmx()); }),
    };
}

}  // namespace sinew::bench
