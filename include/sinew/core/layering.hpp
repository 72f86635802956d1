#pragma once

#include <sinew/core/channel.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace sinew {

/// How a layer's written channels meet what lies beneath.
enum class LayerMode : std::uint8_t {
    override,  ///< Move towards the layer's value by the weight.
    add,       ///< Add the weighted difference from the default. Scales multiply.
    maximum,   ///< Single numbers, such as morph weights, take the larger. Transforms override.
};

/// Gives some channels a weight.
struct MaskRule {
    Target target{};  ///< With no name, index or role: every item that has the property.
    float weight = 1.0F;
    /// Any property of a bone stands for all of that bone's channels, and for its descendants'.
    Property property = Property::rotation;
};

/// A further weight for each channel of a layer. It names things as a clip does, so it suits any model.
struct Mask {
    float bones = 1.0F;             ///< For the bones that no rule covers.
    float others = 1.0F;            ///< For the morphs, switches and numbers that no rule covers.
    std::vector<MaskRule> rules{};  ///< Where two overlap, the later wins.

    /// Only one bone and its descendants.
    [[nodiscard]] static Mask below(Target bone) { return {0.0F, 0.0F, {{std::move(bone)}}}; }
};

/// How one motion gives way to the next. Either kind may be interrupted without a pop.
struct Fade {
    enum class Kind : std::uint8_t {
        cross,     ///< The old motion plays on while it fades.
        inertial,  ///< The old motion stops playing, and its bones coast to a halt while it fades.
    };

    float seconds = 0.0F;
    Kind kind = Kind::cross;
};

}  // namespace sinew
