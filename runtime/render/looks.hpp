#pragma once

#include "runtime/render/gpu_mesh.hpp"

#include <sinew/runtime/frame_data.hpp>

#include <span>
#include <vector>

// What can share a draw call: neighbouring sections, and the figures in which those look alike.

namespace sinew::detail::gl {

/// One frame of a model, as the camera sees it.
struct Figure {
    const FrameData* frame = nullptr;
    glm::mat4 model_to_eye{1.0F};
    Deformation deformation{};
};

/// Neighbouring sections with one material, which each figure shows or hides together.
struct Run {
    std::size_t first_section = 0;
    MaterialIndex material{};
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
};

/// Finds the runs that any of the figures shows.
void find_runs(const Mesh& mesh, std::span<const Figure> figures, std::vector<Run>& runs);

/// The copies of a run that one call can draw.
struct Look {
    MaterialState state{};  ///< Without what is in a `Copy`.
    bool mirrors = false;
    std::span<const Copy> copies{};
};

class Looks {
public:
    /// The looks of the figures that show the run, each with its copies in their order. They last until the next call.
    [[nodiscard]] std::span<const Look> group(const Run& run, std::span<const Figure> figures);

private:
    struct Entry {
        Look look{};
        Copy copy{};
    };

    std::vector<Entry> entries_;
    std::vector<Copy> copies_;
    std::vector<Look> looks_;
};

}  // namespace sinew::detail::gl
