#pragma once

#include <cstddef>

namespace sinew::test {

/// While it lasts, operator new fails once `successes` calls have passed: that once, or from then on.
/// Link `sinew_allocation_counter` to use it.
class FailingAllocation {
public:
    FailingAllocation(std::size_t successes, bool stays_failing) noexcept;
    FailingAllocation(const FailingAllocation&) = delete;
    FailingAllocation& operator=(const FailingAllocation&) = delete;
    ~FailingAllocation();
};

/// The blocks that operator new has given, and operator delete has not taken back.
[[nodiscard]] std::size_t live_blocks() noexcept;

}  // namespace sinew::test
