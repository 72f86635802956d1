#pragma once

#include "runtime/baking/keys.hpp"

#include <sinew/runtime/pose.hpp>

#include <optional>
#include <vector>

namespace sinew::detail {

/// Turns a run of poses into linear curves: one for each bone's translation and rotation and each IK weight
/// that any of them has written. A value that holds gets a key at each end only.
class PoseRecorder {
public:
    explicit PoseRecorder(const Model& model);

    /// Times must rise.
    void add(float time, const Pose& pose);
    [[nodiscard]] std::uint64_t bytes() const noexcept { return key_count_ * sizeof(Key); }
    [[nodiscard]] std::vector<Channel> finish() &&;

private:
    struct Track {
        Target target{};
        Property property = Property::translation;
        KeyRecorder recorder{};
    };

    Pose rest_;
    std::vector<Track> tracks_;
    std::optional<float> last_time_;
    std::uint64_t key_count_ = 0;
};

}  // namespace sinew::detail
