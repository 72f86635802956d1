#pragma once

#include <sinew/core/channel.hpp>

#include <span>

namespace sinew::detail::gltf_export {

class Document;

/// The part of a clip's time that a track covers.
struct Extent {
    float end = 0.0F;          ///< Later keys are cut off, as are those before 0.
    bool reaches_end = false;  ///< It gets a key there, as a glTF animation ends with its last key.
};

/// One glTF sampler that plays step, linear and cubic curves side by side, each as it was. Its times rise
/// strictly from 0 or later, so a jump takes the least time that a float can tell. A key holds the values of all
/// the curves, and if cubic, their incoming tangents before those and their outgoing ones after.
[[nodiscard]] Curve make_track(std::span<const Curve* const> curves, Property property, Extent extent,
                               Document& document);

}  // namespace sinew::detail::gltf_export
