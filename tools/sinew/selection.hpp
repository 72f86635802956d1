#pragma once

#include "src/report.hpp"
#include "tools/sinew/arguments.hpp"
#include "tools/sinew/console.hpp"
#include "tools/sinew/retargeting.hpp"

#include <sinew/core/outfit.hpp>
#include <sinew/runtime/instance.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace sinew::cli {

inline constexpr Option model_option{"--model", "NAME", "Open this model of a pack that has several."};
inline constexpr Option geometry_option{"--geometry", "NAME", "Open this geometry of a file that has several."};
inline constexpr Option texture_option{"--texture", "FILE", "Use this image on a model whose format names none."};
inline constexpr Option repair_option{"--repair", "", "Join the normals across seams, and make tangents."};
inline constexpr Option rig_option{"--rig", "FILE", "Add the rig in this JSON file. It may be repeated."};
inline constexpr Option time_option{"--time", "T[,T...]", "The times to show, in seconds and in any order."};
inline constexpr Option motion_option{"--motion", "FILE", "Take clips from this motion or model file."};
inline constexpr Option clip_option{"--clip", "NAME", "Play the clip of this name, not the motion's first."};
inline constexpr Option clip_index_option{"--clip-index", "N", "Play clip N, counting from 0."};
inline constexpr Option physics_option{"--physics", "", "Simulate rigid bodies and springs, from time 0."};

/// The value of a call, after printing its warnings. Its error ends the command.
template <class T>
[[nodiscard]] T take(const Result<T>& result) {
    if (!result) {
        throw detail::Failure{result.error()};
    }
    for (const Diagnostic& warning : result.warnings()) {
        print_warning(warning);
    }
    return *result;
}

struct OpenOptions {
    std::string_view name{};               ///< Which model of a pack. Empty: its only one.
    std::string_view geometry{};           ///< Which model of a file. Empty: its first.
    std::string_view texture{};            ///< A path from the working folder, or else from the model's.
    std::vector<std::string_view> rigs{};  ///< Paths of rig files, added in this order.
    bool repair = false;
    bool strict = false;
    bool with_textures = false;  ///< Fills `Texture::bytes` of each texture that is drawn, and the terms.
    std::function<void(std::string_view path)> on_missing_texture{};
};

/// What the options for the model, its geometry, its texture, its rigs and its repair ask for.
[[nodiscard]] OpenOptions open_options(const Arguments& arguments);

/// The model at a path, folder, zip or URL, or that of an outfit file. A missing texture is a warning.
/// Prints and throws nothing.
[[nodiscard]] Result<ModelPtr> open_model(std::string_view address, const OpenOptions& options = {});

/// Its two steps for anything but an outfit: reading, and then the rigs and the repair.
[[nodiscard]] Result<ModelPtr> open_source(std::string_view address, const OpenOptions& options);
[[nodiscard]] ModelPtr finish_model(ModelPtr model, const OpenOptions& options, detail::Report& report);

/// The model of an outfit whose keys are addresses. Unlike an outfit file's, its unmatched bones are warnings.
[[nodiscard]] Result<ModelPtr> try_outfit(const Outfit& outfit, const OpenOptions& options);

/// The clips of a motion or model file, or of all the motions in a pack. Prints and throws nothing.
[[nodiscard]] Result<std::vector<ClipPtr>> open_clips(std::string_view address);

/// Prints a warning if the clip, which is from `file`, names things in vain.
void warn_of_mismatch(const Binding& binding, std::string_view file);

/// The model and the clip that a command line asks for, by MODEL and the options above.
class Selection {
public:
    /// Checks the command line, and opens no file yet.
    explicit Selection(const Arguments& arguments);
    /// With this model, or an outfit of that body, in place of MODEL. The outfit must outlive the selection.
    Selection(const Arguments& arguments, std::string_view model, const Outfit* outfit);

    /// The character at time 0, playing the clip if there is one. Warns of what the clip names in vain.
    [[nodiscard]] Instance load(bool with_textures = false) const;

    /// The clip that is asked for, or the first, among those of the motion or else of the model.
    [[nodiscard]] ClipPtr pick_clip(std::span<const ClipPtr> clips) const;

private:
    [[nodiscard]] ClipPtr choose_clip(const ModelPtr& model) const;

    std::string_view model_;
    const Outfit* outfit_;
    OpenOptions open_options_;
    std::optional<std::string_view> motion_;
    std::optional<std::string_view> clip_name_;
    std::optional<std::size_t> clip_index_;
    std::optional<Retargeting> retargeting_;
    bool has_physics_;
};

/// The times that `time_option` lists, and the way through them that `physics_option` asks for.
class Schedule {
public:
    /// Checks the command line. Without the option, `fallback` is the one time; with neither, it is a mistake.
    explicit Schedule(const Arguments& arguments, std::optional<double> fallback = {});

    /// In the order given.
    [[nodiscard]] const std::vector<double>& times() const noexcept { return times_; }

    /// Takes an instance from time 0 to each time, and calls `visit` there with its index in `times`.
    /// Time only runs forwards, as physics needs, so the indices come in any order.
    void play(Instance& instance, const std::function<void(std::size_t)>& visit) const;

private:
    std::vector<double> times_;
    bool simulates_;
};

}  // namespace sinew::cli
