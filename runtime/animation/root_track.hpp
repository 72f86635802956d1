#pragma once

#include "runtime/animation/course.hpp"

#include <sinew/runtime/root_motion.hpp>
#include <sinew/runtime/sampling.hpp>

#include <memory>
#include <mutex>
#include <vector>

namespace sinew::detail {

/// One travel, and then another.
[[nodiscard]] RootMotion operator*(const RootMotion& first, const RootMotion& second) noexcept;

/// The way that one bone takes through a clip, sampled once, so that time can advance without posing.
class RootTrack {
public:
    /// The track of the pair, which is made on first use and shared. Null if the clip doesn't place the bone.
    [[nodiscard]] static std::shared_ptr<const RootTrack> of(const Model& model, const Binding& binding,
                                                             BoneIndex bone);

    RootTrack(const Model& model, const Binding& binding, BoneIndex bone);

    /// The travel from one position on the course to another.
    [[nodiscard]] RootMotion between(const Course& course, double from, double to,
                                     const RootMotionOptions& options) const noexcept;

    /// Takes the travel since the start out of the clip's pose at that phase.
    void remove(double phase, const RootMotionOptions& options, Pose& pose) const noexcept;

private:
    void record(const Model& model, const Binding& binding);
    void find_carriers(const Skeleton& skeleton, const Pose& sampled);
    [[nodiscard]] RootMotion travel_to(double phase, const RootMotionOptions& options) const noexcept;

    BoneIndex bone_;
    std::vector<glm::vec4> samples_;  ///< At even steps: the place in model space, and the yaw, which never wraps.
    /// The bone, and the topmost others that the clip moves beside it, such as the goals of leg IK.
    std::vector<BoneIndex> carriers_;
};

/// The tracks of one bound clip.
struct RootTracks {
    std::mutex mutex;
    std::vector<std::pair<BoneIndex, std::shared_ptr<const RootTrack>>> by_bone;
};

}  // namespace sinew::detail
