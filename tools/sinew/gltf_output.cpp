#include "tools/sinew/gltf_output.hpp"

#include "readers/io/output_file.hpp"
#include "tools/sinew/allowance.hpp"
#include "tools/sinew/console.hpp"
#include "tools/sinew/selection.hpp"
#include "tools/sinew/system.hpp"

#include <sinew/readers/gltf/export.hpp>
#include <sinew/runtime/physics/bullet.hpp>

namespace sinew::cli {
namespace {

using detail::concat;

/// A line on standard error that is written over, and gone in the end. Only a terminal shows it.
class StatusLine {
public:
    StatusLine() = default;
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine() { show({}); }

    /// Empty text leaves the line to others.
    void show(std::string text) noexcept {
        if (is_shown_ && text != text_) {
            std::fprintf(stderr, "\r%-*s\r", static_cast<int>(text_.size()), text.c_str());
            text_ = std::move(text);
        }
    }

private:
    bool is_shown_ = is_terminal(stderr);
    std::string text_;
};

/// Nothing if the option is absent. `range` says `least` and `most` in words.
std::optional<float> number_within(const Arguments& arguments, const Option& option, double least, double most,
                                   std::string_view range) {
    const std::optional<std::string_view> text = arguments.text(option);
    if (!text) {
        return std::nullopt;
    }
    const std::optional<std::vector<double>> numbers = parse_numbers(*text);
    if (!numbers || numbers->size() != 1 || numbers->front() < least || numbers->front() > most) {
        throw UsageError{concat(option.name, " needs ", range, ", not ", detail::quote(*text))};
    }
    return static_cast<float>(numbers->front());
}

std::vector<ClipPtr> bake_clips(const ModelPtr& model, BakeKeysOptions options) {
    std::vector<ClipPtr> clips;
    std::size_t done = 0;
    StatusLine status;
    options.on_progress = [&](float share) {
        status.show(concat("baking clip ", done + 1, " of ", model->clips().size(), ": ",
                           static_cast<int>(100.0F * share), '%'));
        return true;
    };
    for (const ClipPtr& clip : model->clips()) {
        Result<ClipPtr> baked = bake_keys(clip, model, options);
        // Opening a motion has told of these already, with its file's name.
        std::erase_if(baked.warnings(), [](const Diagnostic& one) { return one.code == Code::unmatched_channel; });
        status.show({});
        ++done;
        if (!baked && baked.error().code == Code::limit_exceeded) {
            Diagnostic warning = baked.error();
            warning.cause += "; the clip is left out";
            print_warning(warning);
        } else {
            clips.push_back(take(baked));
        }
    }
    return clips;
}

Result<Bytes> encode([[maybe_unused]] const Model& model, [[maybe_unused]] const GltfOptions& options) {
#if SINEW_HAS_GLTF_EXPORT
    StatusLine status;
    status.show("writing glTF");
    return write_gltf(model, options);
#else
    detail::fail(Code::unsupported, {},
                 "this build can't write glTF. Install tinygltf and stb (Debian: libtinygltf-dev libstb-dev) and "
                 "build again.");
#endif
}

}  // namespace

BakeKeysOptions bake_keys_options(const Arguments& arguments) {
    BakeKeysOptions options;
    options.tolerance =
        number_within(arguments, tolerance_option, 1e-5, 1.0, "metres from 0.00001 to 1").value_or(options.tolerance);
    options.endless_duration = number_within(arguments, endless_option, 0.0, 3600.0, "seconds from 0 to 3600")
                                   .value_or(options.endless_duration);
    options.limits = allowed().limits;
    options.springs = arguments.has(physics_option);
    options.physics = options.springs ? bullet_physics() : nullptr;
    return options;
}

void write_gltf_file(std::string_view path, const ModelPtr& model, BakeKeysOptions options, const FileSource* files) {
    GltfOptions gltf;
    gltf.container = detail::ascii_lower(path).ends_with(".gltf") ? GltfContainer::text : GltfContainer::binary;
    gltf.clips = bake_clips(model, std::move(options));
    gltf.files = files;
    gltf.limits = allowed().limits;
    const Bytes bytes = take(encode(*model, gltf));
    const HeldSignals held;
    detail::write_file(path, bytes);
}

}  // namespace sinew::cli
