#pragma once

#include "bindings/c/arguments.hpp"

#include <sinew/core/state_machine.hpp>

// The handles that are loaded in one file and used in others.

namespace sinew::c {

template <>
struct Object<sinew_model> : HandleOf<Kind::model> {
    ModelPtr model{};
    Limits limits{};  ///< For decoding its textures.
};

template <>
struct Object<sinew_clips> : HandleOf<Kind::clips> {
    void replace(ClipLibrary changed) {
        names = changed.names();
        library = std::move(changed);
    }

    ClipLibrary library{};
    std::vector<std::string_view> names{};  ///< Each views a whole `std::string` of the library.
};

template <>
struct Object<sinew_machine> : HandleOf<Kind::machine> {
    StateMachinePtr machine{};
};

[[nodiscard]] inline const Model& model_of(const sinew_model* model) { return *open(model).model; }

/// Checks that the model has this item of a `SINEW_ITEM_` kind.
[[nodiscard]] std::size_t item_index(const Model& model, std::int32_t kind, std::uint32_t index);

[[nodiscard]] sinew_material_values to_c(const MaterialState& state) noexcept;

/// What each `SINEW_PLAYBACK_` constant means.
inline constexpr std::array<std::optional<Playback>, 5> playbacks{std::nullopt, Playback::hold, Playback::loop,
                                                                  Playback::once, Playback::ping_pong};

}  // namespace sinew::c
