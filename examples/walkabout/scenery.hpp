#pragma once

#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/stage/mesh_world.hpp>

namespace walkabout {

/// A hilly island with a lake. At the origin is a level court with walls, an arch ahead and stairs to the left.
struct Scenery {
    Scenery();

    // What is drawn.
    sinew::Instance ground;
    sinew::Instance landmarks;
    sinew::Instance water;

    /// What the body, the camera and the feet feel: the same landmarks, and the heights of the same ground.
    sinew::MeshWorld world;
};

}  // namespace walkabout
