#include "runtime/baking/tracing.hpp"

#include <array>
#include <list>
#include <queue>

namespace sinew::detail::baking {
namespace {

/// Where in a span its line is put to the test. A symmetric ease, or a whole number of turns, would pass at the
/// middle or at any simple fraction.
constexpr std::array probe_shares{0.3183F, 0.6545F};
/// A curve that jumps once in a span strays at most this many times as far as the probes see.
constexpr float unseen_factor = 2.0F;
/// Seconds. Whatever changes in less is a jump.
constexpr float shortest_span = 1e-6F;
/// Noise is as rough in any span as in the whole, so this many frames between two given times are the end of it.
constexpr std::size_t most_frames = 512;

/// How far something lies from where straight lines put it.
struct Stray {
    float metres = 0.0F;
    std::size_t track = 0;  ///< The one that adds most to that.
};

class Tracer {
public:
    Tracer(Performance& performance, const Leverage& leverage, float tolerance, Job& job)
        : performance_(performance), leverage_(leverage), tolerance_(tolerance), job_(job) {}

    [[nodiscard]] Trace run(std::span<const float> times) && {
        trace_.recorders.resize(performance_.tracks().size());
        trace_.leverages.resize(performance_.tracks().size());
        for (std::size_t index = 0; index < times.size(); ++index) {
            frames_.push_back(performance_.at(times[index]));
            refine();
            for (; frames_.size() > 1; frames_.pop_front()) {
                record(frames_.front());
            }
            job_.check_memory(trace_.recorders);
            job_.report(index + 1, times.size());
        }
        record(frames_.front());
        return std::move(trace_);
    }

private:
    using Span = std::list<Frame>::iterator;  ///< From this frame to the next.

    /// Adds frames between the two that there are, to the longest spans first.
    void refine() {
        std::queue<Span> untested;
        if (frames_.size() > 1) {
            untested.push(frames_.begin());
        }
        for (; !untested.empty(); untested.pop()) {
            const auto first = untested.front();
            const auto last = std::next(first);
            std::list<Frame> probes = probe(first->time, last->time);
            Stray worst;
            for (const Frame& frame : probes) {
                worst = std::ranges::max(worst, stray(frame, *first, *last), {}, &Stray::metres);
            }
            const float error = unseen_factor * worst.metres;
            if (error > tolerance_ && frames_.size() < most_frames) {
                frames_.splice(last, probes);
                job_.meter().check_bytes(frames_.size() * std::span{first->values}.size_bytes());
                for (auto part = first; part != last; ++part) {
                    untested.push(part);
                }
            } else if (error > std::max(tolerance_, trace_.worst_error)) {
                trace_.worst_error = error;
                trace_.worst_time = first->time;
                trace_.worst_track = worst.track;
            }
        }
    }

    /// None if the span is a jump.
    [[nodiscard]] std::list<Frame> probe(float start, float end) {
        std::list<Frame> probes;
        for (const float share : probe_shares) {
            const float time = std::lerp(start, end, share);
            if (end - start > shortest_span && time > (probes.empty() ? start : probes.back().time) && time < end) {
                probes.push_back(performance_.at(time));
            }
        }
        return probes;
    }

    /// The most metres by which anything in the frame lies from where the lines between the other two put it.
    [[nodiscard]] Stray stray(const Frame& frame, const Frame& first, const Frame& last) const {
        std::vector<float> metres = leverage_.in(frame);
        std::size_t worst = 0;
        for (std::size_t index = 0; index < metres.size(); ++index) {
            const Track& track = performance_.tracks()[index];
            const glm::vec4& value = frame.values[index];
            const Key from{first.time, first.values[index]};
            const Key to{last.time, last.values[index]};
            if (track.untouched != nullptr || (is_rounding_of(value, from.value) && is_rounding_of(value, to.value))) {
                metres[index] = 0.0F;
            } else {
                metres[index] *= difference(track.property, value, between(track.property, from, to, frame.time));
                worst = metres[index] > metres[worst] ? index : worst;
            }
        }
        metres = leverage_.chain_sums(std::move(metres));
        return {metres.empty() ? 0.0F : std::ranges::max(metres), worst};
    }

    void record(const Frame& frame) {
        const std::vector<float> leverages = leverage_.in(frame);
        for (std::size_t index = 0; index < leverages.size(); ++index) {
            if (performance_.tracks()[index].untouched == nullptr) {
                trace_.recorders[index].add(frame.time, frame.values[index]);
                trace_.leverages[index] = std::max(trace_.leverages[index], leverages[index]);
            }
        }
    }

    Performance& performance_;
    const Leverage& leverage_;
    float tolerance_;
    Job& job_;
    std::list<Frame> frames_;  ///< Those that are not recorded yet.
    Trace trace_;
};

}  // namespace

Trace trace(Performance& performance, const Leverage& leverage, std::span<const float> times, float tolerance,
            Job& job) {
    // Each time is sampled, and each span probed.
    job.meter().expect(static_cast<double>(times.size() + (times.size() - 1) * probe_shares.size()));

    // An untouched track isn't traced, so finding one touched means starting again. This finds nearly all at once.
    job.begin_stage(0.05F);
    for (std::size_t index = 0; index < times.size() && performance.untouched_count() > 0; ++index) {
        std::ignore = performance.at(times[index]);
        job.report(index + 1, times.size());
    }
    while (true) {
        const std::size_t untouched = performance.untouched_count();
        job.begin_stage(0.8F);
        Trace result = Tracer{performance, leverage, tolerance, job}.run(times);
        if (performance.untouched_count() == untouched) {
            return result;
        }
    }
}

}  // namespace sinew::detail::baking
