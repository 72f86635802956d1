#include "tools/sinew/view/state.hpp"

#include <algorithm>

// What changes the open model or motions, while the time and what plays stay.

namespace sinew::cli::view {
namespace {

/// The clip itself if it is among `clips`, or else the first with its name, or else null.
ClipPtr successor(const ClipPtr& clip, std::span<const ClipPtr> clips) {
    if (!clip || std::ranges::count(clips, clip) > 0) {
        return clip;
    }
    const auto found = std::ranges::find(clips, clip->name(), &Clip::name);
    return found == clips.end() ? nullptr : *found;
}

}  // namespace

void State::alter(Alterations alterations) {
    if (dresser_) {
        change_model(dresser_->dress(std::move(alterations)));
    }
}

void State::add_part(std::string_view address, std::string_view bone) {
    if (dresser_) {
        Alterations alterations = dresser_->alterations();
        alterations.added.push_back({std::string{address}, std::string{bone}});
        alter(std::move(alterations));
    }
}

void State::reload_changed_files() {
    for (const std::string& path : motion_files_.take_changed()) {
        if (const auto motion = std::ranges::find(motions_, path, &Motion::address); motion != motions_.end()) {
            reload_motion(*motion);
        }
    }
    if (const std::optional<Result<ModelPtr>> model = dresser_ ? dresser_->reload() : std::nullopt) {
        change_model(*model);
    }
}

void State::reload_motion(Motion& motion) {
    const Result<std::vector<ClipPtr>> clips = open_clips(motion.address);
    error_ = clips ? std::nullopt : std::optional{clips.error()};
    if (!clips) {
        return;
    }
    for (ClipPtr* const clip : {&clip_, &camera_clip_}) {
        *clip = std::ranges::count(motion.clips, *clip) > 0 ? successor(*clip, *clips) : *clip;
    }
    motion.clips = *clips;
    motion.warnings = clips.warnings();
    gather_clips();
    fit_clip();
    restart(time());
}

void State::change_model(const Result<ModelPtr>& model) {
    error_ = model ? std::nullopt : std::optional{model.error()};
    if (!model) {
        return;
    }
    Pose held{**model};
    for (std::size_t index = 0; held_ && index < model_->morphs().size(); ++index) {
        const MorphIndex morph =
            holds_morph(MorphIndex{index}) ? (*model)->find_morph(model_->morphs()[index].name) : MorphIndex{};
        if (morph.valid()) {
            held.set_morph(morph, held_->morph(MorphIndex{index}));
        }
    }
    held_ = std::move(held);
    model_ = *model;
    model_warnings_ = model.warnings();
    gather_clips();
    clip_ = successor(clip_, clips_);
    fit_clip();
    restart(time());
}

}  // namespace sinew::cli::view
