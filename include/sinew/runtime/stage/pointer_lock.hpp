#pragma once

#include <sinew/core/api.hpp>

namespace sinew {

/// What has happened since the last frame.
struct LockInput {
    bool click = false;     ///< In the view, and not on the host's menu.
    bool left_alt = false;  ///< Was pressed. Also for a lock that the system took away, as with a loss of focus.
    bool escape = false;    ///< Was pressed.
};

/// Says whether the pointer belongs to the camera. The host feeds it, and captures the real pointer to match.
class SINEW_API PointerLock {
public:
    /// A click locks, and either key releases, even in the frame of the click. Returns the menu event: whether a lock
    /// was lost to Escape.
    bool update(const LockInput& input) noexcept;

    [[nodiscard]] bool is_locked() const noexcept { return is_locked_; }

private:
    bool is_locked_ = false;
};

}  // namespace sinew
