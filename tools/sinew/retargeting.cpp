#include "tools/sinew/retargeting.hpp"

#include "tools/sinew/allowance.hpp"
#include "tools/sinew/selection.hpp"

#include <sinew/readers/mmd/standard_skeleton.hpp>
#include <sinew/runtime/mismatch.hpp>

namespace sinew::cli {
namespace {

using detail::concat;

/// Its errors name the file. The warnings of a source are about a mesh that is never shown.
Humanoid humanoid_of(const Result<ModelPtr>& model, std::string_view address) {
    const Result<Humanoid> humanoid = model ? Humanoid::create(*model) : Result<Humanoid>{model.error()};
    if (!humanoid) {
        Diagnostic error = humanoid.error();
        error.file = error.file.empty() ? address : error.file;
        throw detail::Failure{error};
    }
    return *humanoid;
}

Result<ModelPtr> skeleton_of_motion(std::string_view motion) {
    Result<ModelPtr> model = open_model(motion);
    return model || model.error().code != Code::unknown_format ? model : make_standard_mmd_skeleton();
}

}  // namespace

std::optional<Retargeting> Retargeting::of(const Arguments& arguments) {
    if (!arguments.has(retarget_option) && !arguments.has(source_option) && !arguments.has(correct_feet_option)) {
        return std::nullopt;
    }
    return Retargeting{std::string{arguments.text(source_option).value_or("")},
                       {.correct_feet = arguments.has(correct_feet_option), .limits = allowed().limits}};
}

Result<ClipPtr> Retargeting::apply(const ClipPtr& clip, std::string_view motion, const ModelPtr& model,
                                   std::string_view address) const {
    return detail::guarded(detail::Report{motion}, [&](detail::Report& report) {
        const Humanoid target = humanoid_of(model, address);
        const Humanoid from =
            source.empty() ? humanoid_of(skeleton_of_motion(motion), motion) : humanoid_of(open_model(source), source);
        Result<ClipPtr> fitted = retarget(clip, from, target, options);
        if (!fitted && fitted.error().code == Code::unmatched_channel) {
            detail::fail(fitted.error().code, fitted.error().place,
                         concat(fitted.error().cause, ", which ", source_option.name, " names"));
        }
        return report.take(std::move(fitted));
    });
}

std::optional<Diagnostic> mismatch_warning(const Binding& binding, std::size_t max_names) {
    std::optional<Diagnostic> warning = describe_mismatch(binding, max_names);
    if (warning && is_for_another_skeleton(binding)) {
        warning->cause += concat("; if both are humanoids, try ", retarget_option.name);
    }
    return warning;
}

}  // namespace sinew::cli
