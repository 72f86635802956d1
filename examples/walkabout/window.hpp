#pragma once

#include "game.hpp"

namespace walkabout {

/// Plays in a window of that size until it is closed. Throws if there can be no window.
void play_in_window(const Choice& choice, const glm::ivec2& size);

}  // namespace walkabout
