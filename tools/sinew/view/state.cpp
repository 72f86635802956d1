#include "tools/sinew/view/state.hpp"

#include "readers/io/files.hpp"
#include "tools/sinew/camera_file.hpp"

#include <sinew/runtime/physics/bullet.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace sinew::cli::view {
namespace {

template <class Item>
void append(std::vector<Item>& list, const std::vector<Item>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

/// Such as a glTF file that was exported for its animations alone.
bool holds_only_clips(const Model& model) noexcept { return model.mesh().indices.empty() && !model.clips().empty(); }

bool moves_model(const ClipPtr& clip) noexcept { return clip && (!clip->camera() || !clip->channels().empty()); }

}  // namespace

Dresser State::dresser_for(std::string_view address, OpenOptions options) const {
    options.repair = repair_;
    options.with_textures = true;
    return Dresser{address, std::move(options)};
}

bool State::open_model(std::string_view address, const OpenOptions& options) {
    Dresser dresser = dresser_for(address, options);
    const Result<ModelPtr> model = dresser.dress({});
    error_ = model ? std::nullopt : std::optional{model.error()};
    if (model) {
        show_model(address, std::move(dresser), model);
    }
    return !error_;
}

bool State::open_motion(std::string_view address) {
    const Result<std::vector<ClipPtr>> clips = open_clips(address);
    error_ = clips ? std::nullopt : std::optional{clips.error()};
    if (clips) {
        add_motion({std::string{address}, *clips, clips.warnings()});
    }
    return !error_;
}

bool State::open_camera(std::string_view address) {
    const Result<ClipPtr> clip = cli::open_camera(address);
    error_ = clip ? std::nullopt : std::optional{clip.error()};
    if (!clip) {
        return false;
    }
    if (std::none_of(motions_.begin(), motions_.end(), [&](const Motion& open) { return open.address == address; })) {
        motions_.push_back({std::string{address}, {*clip}, clip.warnings()});
        motion_files_.watch(motions_.back().address);
        gather_clips();
        if (!clip_) {
            choose_clip(*clip);
        }
        gather_warnings();
    }
    take_camera(*clip);
    return true;
}

void State::drop(std::span<const std::string> addresses) {
    std::optional<Diagnostic> last_error;
    for (const std::string& address : addresses) {
        error_.reset();
        Dresser dresser = dresser_for(address, {});
        const Result<ModelPtr> model = dresser.dress({});
        if (model && model_ && holds_only_clips(**model)) {
            add_motion({address, (*model)->clips(), model.warnings()});
        } else if (model) {
            show_model(address, std::move(dresser), model);
        } else if (model.error().code != Code::unknown_format ||
                   (!open_motion(address) && error_->code == Code::unknown_format)) {
            error_ = model.error();
        }
        last_error = error_ ? error_ : last_error;
    }
    error_ = last_error;
}

void State::show_model(std::string_view address, Dresser dresser, const Result<ModelPtr>& model) {
    dresser_ = std::move(dresser);
    model_ = *model;
    address_ = address;
    title_ = model_->metadata().name.empty() ? detail::file_stem(address) : model_->metadata().name;
    model_warnings_ = model.warnings();
    held_.emplace(*model_);
    gather_clips();
    if (std::find(clips_.begin(), clips_.end(), clip_) == clips_.end()) {
        clip_ = nullptr;
    }
    fit_clip();
    is_playing_ = true;
    restart(0.0);
}

void State::add_motion(Motion motion) {
    std::erase_if(motions_, [&](const Motion& old) { return old.address == motion.address; });
    motion_files_.watch(motion.address);
    motions_.push_back(std::move(motion));
    gather_clips();
    const std::vector<ClipPtr>& added = motions_.back().clips;
    std::for_each(added.rbegin(), added.rend(), [this](const ClipPtr& clip) { take_camera(clip); });
    if (const auto first = std::find_if(added.begin(), added.end(), moves_model); first != added.end()) {
        choose_clip(*first);
    } else if (!moves_model(clip_)) {
        choose_clip(added.front());  // A camera needs a clip's time to run on.
    }
    gather_warnings();
}

void State::take_camera(const ClipPtr& clip) noexcept {
    if (clip && clip->camera()) {
        camera_clip_ = clip;
        follows_camera_ = true;
    }
}

std::optional<CameraPose> State::camera() const noexcept {
    if (!follows_camera()) {
        return std::nullopt;
    }
    const std::optional<CameraTrack>& track = camera_clip_->camera();
    return track ? std::optional{sample_camera(*track, time())} : std::nullopt;
}

void State::add_drawing_warnings(std::span<const Diagnostic> warnings) {
    if (!warnings.empty()) {
        std::copy_if(warnings.begin(), warnings.end(), std::back_inserter(model_warnings_),
                     [](const Diagnostic& warning) { return warning.code != Code::missing_texture; });
        gather_warnings();
    }
}

void State::gather_clips() {
    clips_ = model_ ? model_->clips() : std::vector<ClipPtr>{};
    for (const Motion& motion : motions_) {
        append(clips_, motion.clips);
    }
}

void State::gather_warnings() {
    warnings_ = model_warnings_;
    for (const Motion& motion : motions_) {
        append(warnings_, motion.warnings);
    }
    append(warnings_, fitting_warnings_);
    constexpr std::size_t all_names = SIZE_MAX;
    if (std::optional<Diagnostic> mismatch = binding_ ? mismatch_warning(*binding_, all_names) : std::nullopt) {
        warnings_.push_back(*std::move(mismatch));
    }
}

void State::fit_clip() {
    fitted_clip_ = clip_;
    fitting_warnings_.clear();
    const auto has_clip = [this](const Motion& motion) { return std::ranges::count(motion.clips, clip_) > 0; };
    const auto motion = std::ranges::find_if(motions_, has_clip);
    if (!retargeting_ || !model_ || motion == motions_.end()) {
        return;
    }
    if (const Result<ClipPtr> fitted = retargeting_->apply(clip_, motion->address, model_, address_)) {
        fitted_clip_ = *fitted;
        fitting_warnings_ = fitted.warnings();
    } else {
        error_ = fitted.error();
    }
}

void State::choose_clip(ClipPtr clip) {
    take_camera(clip);
    clip_ = std::move(clip);
    fit_clip();
    is_playing_ = true;
    restart(0.0);
}

void State::restart(double seconds) {
    if (model_) {
        instance_.emplace(
            model_, InstanceOptions{.physics = has_physics_ ? bullet_physics() : nullptr, .springs = has_physics_});
        play_from(seconds);
        apply_held_morphs();
    }
    gather_warnings();
}

void State::play_from(double seconds) {
    binding_.reset();
    if (instance_ && clip_) {
        binding_ = instance_->play(fitted_clip_, {.loop = loops_, .start = within_clip(seconds)});
    }
}

double State::within_clip(double seconds) const noexcept {
    if (duration() == 0.0) {
        return std::max(seconds, 0.0);
    }
    // The very end of a loop is its start.
    return std::clamp(seconds, 0.0, loops_ ? std::nextafter(duration(), 0.0) : duration());
}

void State::seek(double seconds) noexcept {
    if (instance_) {
        instance_->animator().seek(within_clip(seconds));
        instance_->evaluate();
    }
}

void State::set_playing(bool playing) noexcept {
    is_playing_ = playing;
    if (playing && duration() > 0.0 && time() >= duration()) {
        seek(0.0);
    }
}

void State::set_loop(bool loop) {
    loops_ = loop;
    play_from(time());
}

void State::set_speed(float speed) noexcept {
    speed_ = std::isnan(speed) ? speed_ : std::clamp(speed, slowest, fastest);
}

std::vector<MorphIndex> State::find_morphs(std::string_view text) const {
    const std::string wanted = detail::ascii_lower(text);
    const auto matches = [&](const std::string& name) {
        return detail::ascii_lower(name).find(wanted) != std::string::npos;
    };
    std::vector<MorphIndex> found;
    for (std::size_t index = 0; model_ && index < model_->morphs().size(); ++index) {
        if (matches(model_->morphs()[index].name) || matches(model_->morphs()[index].second_name)) {
            found.emplace_back(index);
        }
    }
    return found;
}

void State::set_morph(MorphIndex morph, float weight) noexcept {
    if (held_) {
        held_->set_morph(morph, weight);
        apply_held_morphs();
    }
}

void State::release_morph(MorphIndex morph) noexcept {
    if (held_) {
        held_->release(Property::morph, morph);
        apply_held_morphs();
    }
}

void State::release_morphs() noexcept {
    if (held_) {
        held_->reset();
        apply_held_morphs();
    }
}

void State::apply_held_morphs() noexcept {
    instance_->overrides() = *held_;
    instance_->evaluate();
}

void State::set_physics(bool physics) {
    if (std::exchange(has_physics_, physics) != physics) {
        restart(time());
    }
}

bool State::is_moving() const noexcept {
    return binding_ ? is_playing_ : model_ && has_physics_ && !model_->rig().bodies.empty();
}

void State::update(double seconds) noexcept {
    if (!is_moving()) {
        return;
    }
    const double step = seconds * speed_;
    if (!loops_ && duration() > 0.0 && time() + step >= duration()) {
        // Up to the end and no further, where some clips let go. The least step covers rounding.
        instance_->update(std::nextafter(duration(), HUGE_VAL) - time());
        is_playing_ = false;
    } else {
        instance_->update(step);
    }
}

}  // namespace sinew::cli::view
