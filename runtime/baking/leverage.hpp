#pragma once

#include "runtime/baking/performance.hpp"

namespace sinew::detail::baking {

/// Relates errors in tracks to metres in model space. Lists of numbers have one for each track.
class Leverage {
public:
    Leverage(const Model& model, std::span<const Track> tracks);

    /// The most metres by which a `difference` of 1 in each track moves any bone or vertex, in this frame.
    [[nodiscard]] std::vector<float> in(const Frame& frame) const;

    /// For each track, the greatest sum of `amounts` along a chain of bones that leads through its own, from a root
    /// to a leaf. A morph is a chain by itself.
    [[nodiscard]] std::vector<float> chain_sums(std::vector<float> amounts) const;

private:
    const PoseLayout& layout_;
    /// By slot, how far from each bone its own vertices lie, in its frame.
    std::vector<float> radii_;
    /// How far each morph that has a track moves a vertex.
    std::vector<float> morph_reaches_;
};

}  // namespace sinew::detail::baking
