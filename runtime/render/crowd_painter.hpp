#pragma once

#include "runtime/render/surface_painter.hpp"

#include <sinew/runtime/crowd.hpp>

#include <vector>

namespace sinew::detail::gl {

/// Chooses what of a crowd is drawn, and in what order: the solid sections of each batch instanced, and then the
/// others of each member from far to near.
class CrowdPainter {
public:
    /// One of `jobs` for each of the crowd's batches.
    void paint(const Crowd& crowd, std::span<const SurfacePainter::Job> jobs, SurfacePainter& surfaces);

private:
    /// A member that is in view.
    struct Member {
        const SurfacePainter::Job* job = nullptr;
        FrameData frame{};
        std::vector<std::uint8_t> drawn_alone{};  ///< As `FrameData::section_visible`.
        float depth = 0.0F;                       ///< Of its middle, in front of the eye.
    };

    void gather(const Crowd& crowd, const CrowdBatch& batch, const SurfacePainter::Job& job);

    std::vector<Member> members_;  ///< Only `order_` of them are in use. The rest keep their memory.
    std::vector<std::size_t> order_;
    std::vector<const FrameData*> frames_;
};

}  // namespace sinew::detail::gl
