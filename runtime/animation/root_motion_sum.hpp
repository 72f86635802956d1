#pragma once

#include "runtime/animation/root_track.hpp"
#include "runtime/memory.hpp"

#include <memory_resource>
#include <vector>

namespace sinew::detail {

/// What one clip travels in part of a frame.
struct Stride {
    std::shared_ptr<const RootTrack> track{};
    Course course{};
    double from = 0.0;  ///< Positions on the course.
    double to = 0.0;
    double begin = 0.0;  ///< Shares of the frame.
    double end = 1.0;
    double weight = 1.0;
    int layer = 0;
    double cover = 0.0;  ///< How much of the layers beneath it hides while it is present.
    double fade_out_length = 0.0;
};

/// Blends the travel of all the clips that play in one frame.
///
/// It blends velocities, as seen by the character, over short slices of the frame. Blending whole
/// frames' travel instead would make the result depend on the frame rate wherever a clip turns.
class RootMotionSum {
public:
    explicit RootMotionSum(std::pmr::memory_resource* memory) : strides_(memory) {}

    [[nodiscard]] const RootMotionOptions& options() const noexcept { return options_; }
    void set_options(const RootMotionOptions& options) noexcept { options_ = options; }
    void reserve(std::size_t strides) noexcept { try_reserve(strides_, options_.bone.valid() ? strides : 0); }

    /// Layers come in order, the lowest first.
    void add(Stride stride) noexcept;
    [[nodiscard]] bool is_empty() const noexcept { return strides_.empty(); }

    /// The frame's travel. The next frame starts empty.
    [[nodiscard]] RootMotion take(double seconds) noexcept;

private:
    [[nodiscard]] RootMotion slice(double begin, double end) const noexcept;

    RootMotionOptions options_;
    std::pmr::vector<Stride> strides_;
};

}  // namespace sinew::detail
