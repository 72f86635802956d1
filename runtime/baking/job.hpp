#pragma once

#include "runtime/baking/keys.hpp"
#include "runtime/baking/work_meter.hpp"
#include "src/report.hpp"

#include <sinew/runtime/bake.hpp>

#include <algorithm>
#include <cmath>

namespace sinew::detail::baking {

/// What the stages of one bake share: its options, its progress and its memory.
class Job {
public:
    Job(const Model& model, const Clip& clip, const BakeKeysOptions& options)
        : options_(options), meter_(model, clip, options.limits) {}

    [[nodiscard]] const BakeKeysOptions& options() const noexcept { return options_; }
    [[nodiscard]] const std::string& place() const noexcept { return meter_.place(); }
    [[nodiscard]] WorkMeter& meter() noexcept { return meter_; }

    /// Starts a stage that is this share of the work that is left.
    void begin_stage(float share) noexcept {
        stage_start_ = stage_end_;
        stage_end_ = std::lerp(stage_start_, 1.0F, share);
    }

    /// Tells the host how many of the stage's steps are done. Fails if it cancels.
    void report(std::size_t done, std::size_t steps) const {
        const float share = done < steps ? static_cast<float>(done) / static_cast<float>(steps) : 1.0F;
        if (options_.on_progress && !options_.on_progress(std::lerp(stage_start_, stage_end_, share))) {
            fail(Code::cancelled, place(), "baking was cancelled");
        }
    }

    void check_memory(std::span<const KeyRecorder> recorders) const {
        std::uint64_t bytes = 0;
        for (const KeyRecorder& recorder : recorders) {
            bytes += recorder.keys().capacity() * sizeof(Key);
        }
        meter_.check_bytes(bytes);
    }

private:
    const BakeKeysOptions& options_;
    WorkMeter meter_;
    float stage_start_ = 0.0F;
    float stage_end_ = 0.0F;
};

}  // namespace sinew::detail::baking
