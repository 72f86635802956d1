#pragma once

#include "character.hpp"
#include "scenery.hpp"

#include <future>
#include <optional>

namespace walkabout {

/// What the player has done in one frame, whether at a window or in a script.
struct Input {
    sinew::StageInput stage{};
    bool change_outfit = false;
    bool toggle_photo_mode = false;
    bool toggle_free_camera = false;
};

/// The scenery, the stage and the character. It knows no window, and draws nothing.
class Game {
public:
    /// Starts to load the character. Until that has arrived, and if it fails, the capsule walks instead.
    explicit Game(const Choice& choice);
    ~Game();

    /// Call it at most once, before any `update`.
    void wait_for_character();
    sinew::StageFrame update(const Input& input, double seconds);
    void teleport(const glm::dvec3& position, double yaw) { stage_.teleport(position, yaw); }

    [[nodiscard]] const Scenery& scenery() const { return scenery_; }
    [[nodiscard]] const sinew::Stage& stage() const { return stage_; }
    [[nodiscard]] const std::optional<Character>& character() const { return character_; }
    /// The character, or else the capsule.
    [[nodiscard]] const sinew::Instance& walker() const { return character_ ? character_->instance() : capsule_; }
    /// The character's name and the start of its terms, or why there is none.
    [[nodiscard]] const std::string& caption() const { return caption_; }

private:
    void fit_stage(const sinew::ControllerSettings& body);
    void toggle(sinew::ViewMode mode);

    std::stop_source stop_;
    std::future<Figure> loading_;
    Scenery scenery_;
    sinew::Surroundings surroundings_{.terrain = &scenery_.world};
    sinew::Stage stage_;
    sinew::Instance capsule_{stage_.capsule()};
    std::optional<Character> character_;
    std::string caption_ = "Loading";
};

}  // namespace walkabout
