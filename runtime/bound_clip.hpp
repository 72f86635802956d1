#pragma once

#include "runtime/animation/root_track.hpp"
#include "runtime/target_table.hpp"
#include "runtime/tracks.hpp"

#include <sinew/runtime/sampling.hpp>

#include <glm/mat3x3.hpp>

#include <string>
#include <vector>

namespace sinew::detail {

/// Turns sampled values, in place, from their channels' bases into what a pose holds.
class Conversions {
public:
    /// Adds whatever the channel needs on this bone, which is often nothing.
    void add(const Channel& channel, const Skeleton& skeleton, BoneIndex bone, const PoseLayout& layout);

    /// Gives a number the value of another, so that items of one name share one track.
    void add_copy(std::uint32_t from, std::uint32_t to) { copies_.push_back({from, to}); }
    void apply(float* values) const noexcept;

    [[nodiscard]] bool empty() const noexcept { return vectors_.empty() && rotations_.empty() && copies_.empty(); }

private:
    struct OfVector {
        Place place{};
        glm::vec3 offset{0.0F};
        glm::mat3 matrix{1.0F};
    };
    /// Also normalises.
    struct OfRotation {
        Place place{};
        glm::quat left = no_rotation;
        glm::quat right = no_rotation;
    };

    struct Copy {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
    };

    std::vector<OfVector> vectors_;
    std::vector<OfRotation> rotations_;
    std::vector<Copy> copies_;
};

/// A clip laid out for one model. It points into the clip, which each Binding keeps alive.
struct BoundClip {
    BoundClip(const Model& model, const Clip& clip);

    static const BoundClip& of(const Binding& binding) noexcept { return *binding.bound_; }
    static const ClipPtr& clip_of(const Binding& binding) noexcept { return binding.clip_; }

    /// A channel of keyframes or of a host's sampler.
    struct Computed {
        const Channel* channel = nullptr;
        Place place{};
        glm::vec3 rest_angles{0.0F};
    };

    /// What every sample starts from: the defaults, the constant channels, and the marks of all.
    Pose start;
    Tracks tracks;
    std::vector<Computed> computed;
    Conversions conversions;

    std::size_t matched_channels = 0;
    std::vector<std::string> unmatched;

    mutable RootTracks root_tracks;
};

}  // namespace sinew::detail
