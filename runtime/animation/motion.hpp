#pragma once

#include "runtime/animation/context.hpp"

#include <sinew/runtime/blending.hpp>

#include <array>

namespace sinew::detail {

/// What a layer can play, ready for one character: a clip, a blend space, a host's driver or nothing.
struct Motion {
    /// One of its clips. A lone clip is a blend space of one point.
    struct Part {
        std::pmr::string name;
        Binding binding;
        glm::vec2 position{0.0F};
        bool is_named = false;  ///< It was asked for by name, so a new library replaces it.
        std::shared_ptr<const RootTrack> root{};
    };

    /// Shared by all the states of a machine's layer.
    struct SharedMask {
        Mask definition;
        BoundMask bound;
    };

    /// The weight of each part, and their mean length, at the present parameters.
    struct Blend {
        std::array<float, max_blend_points> weights;
        std::size_t leader = 0;  ///< The heaviest part, which alone fires events.
        double length = 1.0;     ///< Seconds.
    };

    explicit Motion(std::pmr::memory_resource* memory) : parts(memory) {}
    [[nodiscard]] static std::shared_ptr<Motion> make(const AnimationContext& context);
    /// Null for a mask that lets everything through.
    [[nodiscard]] static std::shared_ptr<const SharedMask> bind(const Mask& mask, const AnimationContext& context);

    Part& add(std::string_view name, ClipPtr clip, AnimationContext& context);
    /// These two fail if a clip is unknown.
    Part& add_named(std::string_view name, AnimationContext& context);
    void add(const BlendSpace& space, AnimationContext& context);

    /// Takes up the context's present library and root bone.
    void refresh(AnimationContext& context);

    [[nodiscard]] Course course() const noexcept { return {playback, is_endless}; }
    [[nodiscard]] Blend blend(const Parameters& parameters) const noexcept;
    /// The same, kept for as long as the parameters stay as they are.
    const Blend& weigh(const Parameters& parameters) noexcept {
        if (const glm::vec2 place{parameters.get(x), parameters.get(y)}; weighed_at != place) {
            weighed = blend(parameters);
            weighed_at = place;
        }
        return weighed;
    }

    std::pmr::vector<Part> parts;
    ParameterIndex x;
    ParameterIndex y;
    std::shared_ptr<Driver> driver;
    bool is_endless = true;
    std::optional<glm::vec2> weighed_at;  ///< Absent after the parts have changed.
    Blend weighed{};

    Playback playback = Playback::hold;
    float fade_out = 0.0F;
    LayerMode mode = LayerMode::override;
    std::shared_ptr<const SharedMask> mask;

    // What a state adds.
    std::optional<Binding> channels;
    float speed = 1.0F;
    float layer_weight = 1.0F;
    ParameterIndex speed_parameter;
    ParameterIndex weight_parameter;
};

}  // namespace sinew::detail
