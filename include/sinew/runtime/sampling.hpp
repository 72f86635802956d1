#pragma once

#include <sinew/core/clip_library.hpp>
#include <sinew/core/formula.hpp>
#include <sinew/core/model.hpp>
#include <sinew/runtime/pose.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace sinew {

namespace detail {
struct BoundClip;
}

/// A clip matched to a model. The work is done once for each pair, and shared by every Binding of
/// that pair, so one is cheap to make again and to copy. It keeps the clip alive, but not the model. Immutable, so any
/// thread may read it.
class SINEW_API Binding {
public:
    /// Any clip binds to any model; what doesn't match is left out and reported. Takes a lock.
    Binding(const Model& model, ClipPtr clip);

    [[nodiscard]] const Clip& clip() const noexcept { return *clip_; }

    /// How many of the clip's channels found a target.
    [[nodiscard]] std::size_t matched_channels() const noexcept;

    /// The names of the targets that the model lacks, each once.
    [[nodiscard]] const std::vector<std::string>& unmatched() const noexcept;

    /// Makes room in `state` for the variables of the clip's formulas.
    void prepare(FormulaState& state) const;

private:
    friend struct detail::BoundClip;

    ClipPtr clip_;
    std::shared_ptr<const detail::BoundClip> bound_;
};

/// The model with a place in its poses for each named number that the clips animate. That takes a copy,
/// unless it has them all already.
[[nodiscard]] SINEW_API Result<ModelPtr> with_numbers(const ModelPtr& model, const ClipLibrary& clips);

/// Replaces all of `pose`, which must be of the bound model, with the clip at `seconds`. The time is
/// not wrapped. Formulas see `context` with its clip time set to `seconds`.
/// Allocates nothing and keeps no state, so any time costs the same.
SINEW_API void sample(const Binding& binding, double seconds, Pose& pose, const FormulaContext& context = {}) noexcept;

}  // namespace sinew
