#pragma once

#include <sinew/runtime/instance.hpp>

#include <memory>

namespace sinew {

/// All that an instance was doing, by name, for an instance of any model to carry on: its clock, layers, state
/// machines, parameters, overrides, placement, goals, and the motion of its hair and cloth. It holds no Model and
/// none of the model's own clips, so those may go.
class SINEW_API InstanceState {
public:
    /// Leaves the instance as it is.
    [[nodiscard]] static Result<InstanceState> capture(const Instance& instance);

    InstanceState(InstanceState&& other) noexcept;
    InstanceState& operator=(InstanceState&& other) noexcept;
    ~InstanceState();

    /// Lets time pass while there is no instance. It takes times as `Instance::advance` does.
    void advance(double seconds) noexcept;
    /// Seconds advanced in all, as `Animator::clock` counts them.
    [[nodiscard]] double clock() const noexcept;

    /// The instance carries on from here, and is posed. What its model lacks is left out, with a warning.
    /// On failure it is as it was.
    Status resume(Instance& instance) const;

private:
    struct Parts;
    explicit InstanceState(std::unique_ptr<Parts> parts) noexcept;

    std::unique_ptr<Parts> parts_;
};

/// `to` carries on from `from`, as by `capture` and `resume`. It also takes over what `from` rides, and those
/// riders whose anchors it has by name. On failure both are as they were.
SINEW_API Status transfer_state(Instance& from, Instance& to);

}  // namespace sinew
