#pragma once

#include "game.hpp"

namespace walkabout {

/// A game with no display, as a script drives it.
struct Replay {
    /// Waits for the character, so that every replay is the same.
    Replay(const Choice& choice, const glm::ivec2& size);

    /// Runs frames of a sixtieth of a second, and at least one.
    void play(double seconds);
    /// Prints where the body, the eye and planted feet are, what the character does, and what it wears.
    void report(const std::string& label) const;
    void write_picture(const std::string& path) const;

    Game game;
    Input input{};  ///< For the next frame. Only what can be held down lasts beyond it.
    glm::ivec2 picture_size;
};

}  // namespace walkabout
