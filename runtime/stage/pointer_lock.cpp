#include <sinew/runtime/stage/pointer_lock.hpp>

namespace sinew {

bool PointerLock::update(const LockInput& input) noexcept {
    const bool was_locked = is_locked_ || input.click;
    is_locked_ = was_locked && !input.left_alt && !input.escape;
    return was_locked && input.escape;
}

}  // namespace sinew
