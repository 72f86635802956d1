#pragma once

#include "game.hpp"

namespace walkabout {

/// Replays a file of input with no display, and writes pictures of that size. README.md lists the commands.
/// Throws on a bad line, before any line has been played.
void play_script(const std::string& path, const Choice& choice, const glm::ivec2& size);

}  // namespace walkabout
