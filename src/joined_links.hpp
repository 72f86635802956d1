#pragma once

#include <sinew/core/api.hpp>
#include <sinew/core/rig.hpp>

#include <span>
#include <vector>

namespace sinew::detail {

/// A chain that is solved by least squares, or a closure. It points into the rig.
struct LeastSquaresMember {
    IkChainIndex chain{};
    ClosureIndex closure{};
    Closure::End end{};
    Closure::End other_end{};  ///< Has no bone for a chain.
    std::span<const IkLink> links{};
    Turn turn{};
    std::uint32_t iterations = 0;
    float tolerance = 0.0F;
};

/// The sets of members that are solved together, as they share links within a turn.
[[nodiscard]] SINEW_API std::vector<std::vector<LeastSquaresMember>> join_by_links(const Rig& rig);

}  // namespace sinew::detail
