#pragma once

#include "gait.hpp"

#include <sinew/core/outfit.hpp>
#include <sinew/core/state_machine.hpp>

#include <map>
#include <stop_token>
#include <string>
#include <vector>

namespace walkabout {

/// Who is to walk about. With nothing given, the sample.
struct Choice {
    std::string address{};  ///< A model, a pack or an outfit file.
    std::string library{};  ///< Or a character library,
    std::string id{};       ///< and a character in it.
};

/// All that is loaded and worked out for a character before it appears.
struct Figure {
    std::map<std::string, sinew::ModelPtr> sources{};
    std::vector<sinew::Outfit> outfits{};  ///< The first is worn at the start.
    Gait gait{};
    sinew::StateMachinePtr locomotion{};  ///< Null if it is no humanoid.

    glm::quat turn = sinew::no_rotation;  ///< Makes it face +Z.
    float scale = 1.0F;                   ///< Brings a giant or a speck to a size that fits the scenery.
    float height = 1.6F;                  ///< Metres, once scaled.
};

/// It is slow, and touches nothing shared, so give it a thread. Throws if the character can't be loaded.
[[nodiscard]] Figure load_figure(const Choice& choice, const std::stop_token& stop);

}  // namespace walkabout
