#pragma once

#include "tools/sinew/selection.hpp"
#include "tools/sinew/view/dresser.hpp"

#include <sinew/runtime/camera.hpp>
#include <sinew/runtime/instance.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sinew::cli::view {

/// What the viewer shows, and all that the user can do to it. It knows no window. After each call
/// the instance is posed.
class State {
public:
    static constexpr float slowest = 0.1F;
    static constexpr float fastest = 4.0F;

    /// `repair` applies to every model that is opened, and `retargeting` to every motion. One that can't be
    /// retargeted sets `error` when it is chosen, and plays as it is.
    explicit State(bool repair = false, std::optional<Retargeting> retargeting = {}) noexcept
        : repair_(repair), retargeting_(std::move(retargeting)) {}

    // If one of these fails, it sets `error` and changes nothing else.

    /// Replaces the model. Motions stay, and the one that was chosen starts again on the new model.
    /// The texts of `options` must last as long as the model is open.
    bool open_model(std::string_view address, const OpenOptions& options = {});
    /// Adds the file's clips, in place of any that it gave before, and chooses the first that moves the model.
    /// A camera among them is followed, and one that comes alone leaves a chosen motion playing.
    bool open_motion(std::string_view address);
    /// Takes only the file's camera, which it must have.
    bool open_camera(std::string_view address);
    /// Opens each as a model or as a motion, by what it holds. `error` is that of the last to fail.
    void drop(std::span<const std::string> addresses);

    // These keep the time, what plays and the held morphs.

    /// Dresses the model anew.
    void alter(Alterations alterations);
    /// Puts on a garment, or with a `bone` mounts the part under it.
    void add_part(std::string_view address, std::string_view bone = {});
    /// Opens again each file of the model, the outfit or a motion that has changed on disk.
    void reload_changed_files();

    /// Null until a model is open.
    [[nodiscard]] const Dresser* dresser() const noexcept { return dresser_ ? &*dresser_ : nullptr; }
    [[nodiscard]] const std::string& address() const noexcept { return address_; }
    [[nodiscard]] const Instance* instance() const noexcept { return instance_ ? &*instance_ : nullptr; }
    [[nodiscard]] const ModelPtr& model() const noexcept { return model_; }
    /// The model's name, or else its file's.
    [[nodiscard]] const std::string& title() const noexcept { return title_; }

    [[nodiscard]] const std::optional<Diagnostic>& error() const noexcept { return error_; }
    void set_error(std::optional<Diagnostic> error) noexcept { error_ = std::move(error); }

    /// Those of the model and of the motions, and last what the clip names in vain.
    [[nodiscard]] const std::vector<Diagnostic>& warnings() const noexcept { return warnings_; }
    /// Leaves out missing textures, which opening the model has named already.
    void add_drawing_warnings(std::span<const Diagnostic> warnings);

    /// The model's own, then the motions'.
    [[nodiscard]] const std::vector<ClipPtr>& clips() const noexcept { return clips_; }
    /// Null: the rest pose.
    [[nodiscard]] const ClipPtr& clip() const noexcept { return clip_; }
    /// How the clip matches the model, if there are both.
    [[nodiscard]] const std::optional<Binding>& binding() const noexcept { return binding_; }
    /// Plays one of `clips`, or null, from its start, and takes its camera if it has one.
    void choose_clip(ClipPtr clip);

    /// The last camera that was opened or chosen stays when the clip changes, and runs on the clip's time.
    [[nodiscard]] bool has_camera() const noexcept { return camera_clip_ != nullptr; }
    [[nodiscard]] bool follows_camera() const noexcept { return has_camera() && follows_camera_; }
    void set_follows_camera(bool follows) noexcept { follows_camera_ = follows; }
    /// Where it is now, if it is followed.
    [[nodiscard]] std::optional<CameraPose> camera() const noexcept;

    [[nodiscard]] double time() const noexcept { return instance_ ? instance_->animator().time() : 0.0; }
    /// 0 with no clip, or with one that never ends.
    [[nodiscard]] double duration() const noexcept { return clip_ ? clip_->duration() : 0.0; }
    /// Goes to the nearest time within the clip.
    void seek(double seconds) noexcept;

    [[nodiscard]] bool is_playing() const noexcept { return is_playing_ && binding_; }
    /// A clip that has ended starts again.
    void set_playing(bool playing) noexcept;
    [[nodiscard]] bool loops() const noexcept { return loops_; }
    void set_loop(bool loop);
    [[nodiscard]] float speed() const noexcept { return speed_; }
    void set_speed(float speed) noexcept;

    /// The morphs with `text` in either of their names, in any case of ASCII letters.
    [[nodiscard]] std::vector<MorphIndex> find_morphs(std::string_view text) const;
    /// Holds a morph at a weight, whatever the clip says, until it is released.
    void set_morph(MorphIndex morph, float weight) noexcept;
    void release_morph(MorphIndex morph) noexcept;
    void release_morphs() noexcept;
    [[nodiscard]] bool holds_morph(MorphIndex morph) const noexcept {
        return held_ && held_->is_written(Property::morph, morph);
    }

    [[nodiscard]] bool has_physics() const noexcept { return has_physics_; }
    /// Keeps the time and the held morphs.
    void set_physics(bool physics);

    /// Whether `update` would change anything. A pause stops physics too; the rest pose doesn't.
    [[nodiscard]] bool is_moving() const noexcept;
    /// Lets this much real time pass. A clip that doesn't loop pauses at its end.
    void update(double seconds) noexcept;

private:
    struct Motion {
        std::string address{};
        std::vector<ClipPtr> clips{};
        std::vector<Diagnostic> warnings{};
    };

    [[nodiscard]] Dresser dresser_for(std::string_view address, OpenOptions options) const;
    void show_model(std::string_view address, Dresser dresser, const Result<ModelPtr>& model);
    void change_model(const Result<ModelPtr>& model);
    void reload_motion(Motion& motion);
    void add_motion(Motion motion);
    void take_camera(const ClipPtr& clip) noexcept;
    void gather_clips();
    void gather_warnings();
    void fit_clip();
    /// Makes the instance anew, at this time of the clip.
    void restart(double seconds);
    void play_from(double seconds);
    void apply_held_morphs() noexcept;
    [[nodiscard]] double within_clip(double seconds) const noexcept;

    bool repair_;
    std::optional<Retargeting> retargeting_;
    std::string address_;
    std::optional<Dresser> dresser_;
    FileWatch motion_files_;
    ModelPtr model_;
    std::string title_;
    std::vector<Diagnostic> model_warnings_;
    std::vector<Motion> motions_;
    std::vector<ClipPtr> clips_;
    std::vector<Diagnostic> warnings_;
    std::optional<Diagnostic> error_;

    std::optional<Instance> instance_;
    std::optional<Pose> held_;
    ClipPtr clip_;
    ClipPtr fitted_clip_;  ///< What plays for it.
    std::vector<Diagnostic> fitting_warnings_;
    std::optional<Binding> binding_;
    ClipPtr camera_clip_;
    bool follows_camera_ = true;
    float speed_ = 1.0F;
    bool is_playing_ = true;
    bool loops_ = true;
    bool has_physics_ = false;
};

}  // namespace sinew::cli::view
