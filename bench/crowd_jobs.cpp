#include "bench/crowd_jobs.hpp"

#include "bench/instance_jobs.hpp"
#include "bench/two_threads.hpp"

#include <sinew/runtime/crowd.hpp>

#include <string_view>

namespace sinew::bench {
namespace {

Answer palette_points(const Crowd& crowd) { return pose_answer(crowd.palettes()); }

Answer palette_hashes(const Crowd& crowd) {
    Answer answer;
    for (const MemberIndex member : crowd.batches().front().members) {
        const std::span<const glm::mat4> palette = crowd.palette(member);
        const std::string_view bits{reinterpret_cast<const char*>(palette.data()), palette.size_bytes()};
        answer.counts.push_back(std::hash<std::string_view>{}(bits));
    }
    return answer;
}

class CrowdJob final : public Job {
public:
    CrowdJob(const PoseInput& input, Answer (*read)(const Crowd&), ParallelFor parallel_for = {})
        : read_(read), parallel_for_(std::move(parallel_for)) {
        for (const Phases& phases : input.characters) {
            crowd_.add(start_instance(input, phases, Mix::layers));
        }
        crowd_.update(0.0);  // Lays the palettes out.
    }

    void run() override { crowd_.update(frame_seconds, parallel_for_); }

    [[nodiscard]] Answer answer() const override { return read_(crowd_); }

private:
    Crowd crowd_;
    Answer (*read_)(const Crowd&);
    ParallelFor parallel_for_;
};

}  // namespace

JobPtr crowd_palettes(const PoseInput& input) { return std::make_unique<CrowdJob>(input, palette_points); }

JobPtr crowd_on_one_thread(const PoseInput& input) { return std::make_unique<CrowdJob>(input, palette_hashes); }

JobPtr crowd_on_two_threads(const PoseInput& input) {
    return std::make_unique<CrowdJob>(
        input, palette_hashes, [threads = std::make_shared<TwoThreads>()](std::size_t count, const RangeJob& job) {
            threads->parallel_for(count, job);
        });
}

}  // namespace sinew::bench
