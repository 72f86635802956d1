#include "runtime/stage/usable.hpp"
#include "src/check.hpp"

#include <sinew/runtime/stage/fixed_loop.hpp>

namespace sinew {

Result<FixedLoop> FixedLoop::create(const LoopSettings& settings) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        const detail::ItemCheck check{"loop settings"};
        check.within(static_cast<float>(settings.step), 1e-4F, 1.0F, "step");
        check.within(static_cast<float>(settings.max_steps), 1.0F, 1000.0F, "max_steps");
        return FixedLoop{settings};
    });
}

LoopFrame FixedLoop::advance(double seconds) noexcept {
    double due = 0.0;
    share_ = std::modf(share_ + detail::usable_seconds(seconds) / settings_.step, &due);
    return {.steps = static_cast<int>(std::min<double>(due, settings_.max_steps)), .share = share_};
}

}  // namespace sinew
