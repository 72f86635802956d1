#pragma once

#include <sinew/core/clip_library.hpp>
#include <sinew/core/model.hpp>
#include <sinew/core/source.hpp>
#include <sinew/core/state_machine.hpp>

#include <vector>

namespace sinew {
class Instance;
}

namespace sinew::fuzz {

/// Small, so that input which asks for much is refused quickly.
inline constexpr Limits small_limits{.max_file_bytes = 1U << 20U,
                                     .max_unpacked_bytes = 1U << 20U,
                                     .max_vertices = 2048,
                                     .max_bones = 128,
                                     .max_image_side = 128,
                                     .max_depth = 48,
                                     .max_bake_work = 1U << 20U};

/// Sound things for input to meet, all read from seeds.
struct Stock {
    ModelPtr doll;                ///< A PMX, with IK and bodies.
    ModelPtr figure;              ///< A VRM humanoid, with springs.
    ModelPtr blocks;              ///< A Blockbench project, with formulas and events.
    std::vector<Source> sources;  ///< Those three, under their names.
    ClipLibrary clips;            ///< "idle", "walk", "run" and "jump".
    StateMachinePtr machine;
};

[[nodiscard]] const Stock& stock();

/// The blocks, with the machine running and a clip that no library has on layer 5.
[[nodiscard]] Instance running_instance();

}  // namespace sinew::fuzz
