#pragma once

#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/render/scene.hpp>

#include <vector>

// Lines that explain a model, in the world. `radius` is the model's, and sizes the marks.

namespace sinew::cli::view {

/// Each chain from its effector through its links, and a cross on its goal bone, if any. Grey if it is switched off.
[[nodiscard]] std::vector<Line> ik_lines(const Instance& instance, float radius);

/// The outline of each rigid body, where its bone puts it, coloured by whether it is simulated.
[[nodiscard]] std::vector<Line> body_lines(const Instance& instance);

/// A grid on the plane y = 0 that fades away from the origin.
[[nodiscard]] std::vector<Line> floor_lines(float radius);

}  // namespace sinew::cli::view
