#include "tools/sinew/selection.hpp"

#include "readers/io/files.hpp"
#include "readers/io/native_path.hpp"
#include "tools/sinew/allowance.hpp"
#include "tools/sinew/outfits.hpp"

#include <sinew/core/repair.hpp>
#include <sinew/readers/definitions/rig.hpp>
#include <sinew/readers/io/folder_source.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/outfit_sources.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/roles.hpp>

#include <algorithm>
#include <numeric>

namespace sinew::cli {
namespace {

using detail::concat;
using detail::quote;

constexpr double physics_frames_per_second = 60.0;
constexpr double longest_simulation = 86'400.0;

[[noreturn]] void fail_no_such_clip(std::string_view file, std::string_view wanted, std::span<const ClipPtr> clips) {
    std::string cause =
        concat("there is no clip ", wanted, clips.empty() ? "; the file has no clips" : "; the file has ");
    for (std::size_t index = 0; index < clips.size(); ++index) {
        cause += concat(index == 0 ? "" : ", ", index, ' ', quote(clips[index]->name()));
    }
    throw detail::Failure{{.code = Code::invalid_argument, .file = std::string{file}, .cause = cause}};
}

/// A model's folder, and one file that the user has named, which may lie anywhere.
class FolderAndFile final : public FileSource {
public:
    FolderAndFile(std::string_view folder, std::string_view file) : folder_(folder), file_(file) {}

    [[nodiscard]] Result<Bytes> read(std::string_view path, std::uint64_t max_bytes) const override {
        if (path != file_) {
            return folder_.read(path, max_bytes);
        }
        return detail::guarded(detail::Report{path},
                               [&](detail::Report&) { return detail::read_file(path, max_bytes); });
    }

    [[nodiscard]] bool contains(std::string_view path) const override {
        return path == file_ || folder_.contains(path);
    }

private:
    FolderSource folder_;
    std::string_view file_;
};

/// Roles are guessed only for a file that needs them, so that otherwise later guesses build on those it gives.
Result<ModelPtr> add_rig(std::string_view path, const Model& model, const ReadOptions& options) {
    Result<ModelPtr> rigged = load_rig(path, model, options);
    if (rigged || rigged.error().code != Code::unknown_name) {
        return rigged;
    }
    const Result<ModelPtr> cast = with_roles(model);
    return cast ? load_rig(path, **cast, options) : rigged;
}

/// Returns `load(read_options, pack_options)`, as `options` ask for the model at `address`.
template <class Load>
auto load_with(std::string_view address, const OpenOptions& options, const Load& load) {
    const PackOptions pack_options{.entry = std::string{options.name},
                                   .fetch_files = options.with_textures,
                                   .missing_textures = MissingTextures::warn,
                                   .on_missing_texture = options.on_missing_texture};
    ReadOptions read_options = allowed();
    read_options.strict = options.strict;
    read_options.model_name = options.geometry;
    read_options.texture_path = options.texture;
    std::optional<FolderAndFile> files;
    if (std::error_code error; std::filesystem::is_regular_file(detail::native_path(options.texture), error)) {
        read_options.files = &files.emplace(detail::parent_folder(address), options.texture);
    }
    return load(read_options, pack_options);
}

AssemblyPtr open_assembly(const Outfit& outfit, const OpenOptions& options, detail::Report& report) {
    const std::vector<Source> sources =
        report.take(load_with(outfit.body.source, options, std::bind_front(load_sources, std::cref(outfit))));
    return report.take(assemble(outfit, sources, allowed().limits));
}

}  // namespace

OpenOptions open_options(const Arguments& arguments) {
    return {.name = arguments.text(model_option).value_or(""),
            .geometry = arguments.text(geometry_option).value_or(""),
            .texture = arguments.text(texture_option).value_or(""),
            .rigs = arguments.texts(rig_option),
            .repair = arguments.has(repair_option)};
}

Result<ModelPtr> open_model(std::string_view address, const OpenOptions& options) {
    return detail::guarded(detail::Report{address, options.strict}, [&](detail::Report& report) {
        if (!is_outfit_file(address)) {
            return finish_model(report.take(open_source(address, options)), options, report);
        }
        const Outfit outfit = report.take(load_located_outfit(address, allowed()));
        return finish_model(open_assembly(outfit, options, report)->model, options, report);
    });
}

Result<ModelPtr> try_outfit(const Outfit& outfit, const OpenOptions& options) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        const AssemblyPtr assembly = open_assembly(outfit, options, report);
        for (const Diagnostic& warning : unmatched_bones(*assembly)) {
            report.warn(warning.code, warning.place, warning.cause);
        }
        return finish_model(assembly->model, options, report);
    });
}

Result<ModelPtr> open_source(std::string_view address, const OpenOptions& options) {
    return detail::guarded(detail::Report{address}, [&](detail::Report& report) {
        return report.take(load_with(address, options, std::bind_front(load_model, address)));
    });
}

ModelPtr finish_model(ModelPtr model, const OpenOptions& options, detail::Report& report) {
    for (const std::string_view rig : options.rigs) {
        model = report.take(add_rig(rig, *model, {.strict = options.strict, .limits = allowed().limits}));
    }
    return options.repair ? report.take(repair_mesh(*model, {.limits = allowed().limits})) : model;
}

Result<std::vector<ClipPtr>> open_clips(std::string_view address) { return load_clips(address, allowed()); }

void warn_of_mismatch(const Binding& binding, std::string_view file) {
    if (std::optional<Diagnostic> mismatch = mismatch_warning(binding)) {
        mismatch->file = file;
        print_warning(*mismatch);
    }
}

Selection::Selection(const Arguments& arguments) : Selection(arguments, arguments.only_operand("MODEL"), nullptr) {}

Selection::Selection(const Arguments& arguments, std::string_view model, const Outfit* outfit)
    : model_(model),
      outfit_(outfit),
      open_options_(open_options(arguments)),
      motion_(arguments.text(motion_option)),
      clip_name_(arguments.text(clip_option)),
      clip_index_(arguments.whole_number(clip_index_option)),
      retargeting_(Retargeting::of(arguments)),
      has_physics_(arguments.has(physics_option)) {
    if (clip_name_ && clip_index_) {
        throw UsageError{concat("give ", clip_option.name, " or ", clip_index_option.name, ", not both")};
    }
}

Instance Selection::load(bool with_textures) const {
    if (retargeting_ && !motion_) {
        throw UsageError{concat("retargeting needs ", motion_option.name)};
    }
    OpenOptions options = open_options_;
    options.with_textures = with_textures;
    const ModelPtr model = take(outfit_ != nullptr ? try_outfit(*outfit_, options) : open_model(model_, options));
    const ClipPtr clip = choose_clip(model);
    Instance instance{model, {.physics = has_physics_ ? bullet_physics() : nullptr, .springs = has_physics_}};
    if (clip) {
        warn_of_mismatch(instance.play(clip), motion_.value_or(model_));
    }
    instance.evaluate();
    return instance;
}

ClipPtr Selection::choose_clip(const ModelPtr& model) const {
    if (!motion_ && !clip_name_ && !clip_index_) {
        return nullptr;
    }
    const ClipPtr clip = pick_clip(motion_ ? take(open_clips(*motion_)) : model->clips());
    return retargeting_ && motion_ ? take(retargeting_->apply(clip, *motion_, model, model_)) : clip;
}

ClipPtr Selection::pick_clip(std::span<const ClipPtr> clips) const {
    const auto has_name = [&](const ClipPtr& clip) { return clip->name() == *clip_name_; };
    const std::size_t index =
        clip_name_ ? static_cast<std::size_t>(std::find_if(clips.begin(), clips.end(), has_name) - clips.begin())
                   : clip_index_.value_or(0);
    if (index >= clips.size()) {
        fail_no_such_clip(motion_.value_or(model_), clip_name_ ? quote(*clip_name_) : concat(index), clips);
    }
    return clips[index];
}

Schedule::Schedule(const Arguments& arguments, std::optional<double> fallback)
    : times_(fallback && !arguments.has(time_option) ? std::vector{*fallback} : arguments.seconds(time_option)),
      simulates_(arguments.has(physics_option)) {
    if (simulates_ && *std::max_element(times_.begin(), times_.end()) > longest_simulation) {
        throw UsageError{concat(physics_option.name, " simulates at most ", longest_simulation, " seconds")};
    }
}

void Schedule::play(Instance& instance, const std::function<void(std::size_t)>& visit) const {
    std::vector<std::size_t> order(times_.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t one, std::size_t other) { return times_[one] < times_[other]; });

    double now = 0.0;
    const auto go_to = [&](double time) { instance.update(time - std::exchange(now, time)); };
    int next_tick = 1;
    for (const std::size_t index : order) {
        for (; simulates_ && next_tick / physics_frames_per_second < times_[index]; ++next_tick) {
            go_to(next_tick / physics_frames_per_second);
        }
        go_to(times_[index]);
        visit(index);
    }
}

}  // namespace sinew::cli
