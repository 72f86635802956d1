#include "game.hpp"

#include "or_throw.hpp"

namespace walkabout {
namespace {

/// Prints all of the terms, and returns a line for a title.
std::string present(const sinew::Metadata& about) {
    const std::string terms = about.terms.empty() ? "No terms came with this character." : about.terms;
    std::printf("%s\n%s%s\n", about.name.c_str(), about.credits.empty() ? "" : (about.credits + '\n').c_str(),
                terms.c_str());
    return about.name + " - " + terms.substr(0, terms.find_first_of("\r\n"));
}

}  // namespace

Game::Game(const Choice& choice)
    : loading_(std::async(std::launch::async, load_figure, choice, stop_.get_token())),
      stage_(or_throw(sinew::Stage::create())) {}

Game::~Game() { stop_.request_stop(); }

void Game::wait_for_character() {
    try {
        character_.emplace(loading_.get(), surroundings_);
        fit_stage(character_->body_settings());
        caption_ = present(character_->instance().model().metadata());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\nThe capsule walks instead.\n", error.what());
        character_.reset();
        caption_ = "The character could not be loaded";
    }
}

/// A body keeps its size, so a new stage takes over from the old.
void Game::fit_stage(const sinew::ControllerSettings& body) {
    sinew::Stage fitted = or_throw(sinew::Stage::create({.body = body}));
    fitted.teleport(stage_.body().position(), stage_.body().yaw());
    fitted.update(scenery_.world, {.lock = {.click = stage_.lock().is_locked()}}, sinew::LoopSettings{}.step);
    stage_ = std::move(fitted);
    character_->update(stage_, 0.0);
}

void Game::toggle(sinew::ViewMode mode) { stage_.set_mode(stage_.mode() == mode ? sinew::ViewMode::follow : mode); }

sinew::StageFrame Game::update(const Input& input, double seconds) {
    if (loading_.valid() && loading_.wait_for(std::chrono::seconds{0}) == std::future_status::ready) {
        wait_for_character();
    }
    if (input.toggle_photo_mode) {
        toggle(sinew::ViewMode::photo);
    }
    if (input.toggle_free_camera) {
        toggle(sinew::ViewMode::free);
    }
    if (input.change_outfit && character_) {
        character_->change_outfit();
    }

    const sinew::StageFrame frame = stage_.update(scenery_.world, input.stage, seconds);
    if (character_) {
        character_->update(stage_, frame.seconds);
    } else {
        stage_.place(capsule_);
        capsule_.evaluate();
    }
    return frame;
}

}  // namespace walkabout
