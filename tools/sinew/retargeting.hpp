#pragma once

#include "tools/sinew/arguments.hpp"

#include <sinew/runtime/retarget.hpp>
#include <sinew/runtime/sampling.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace sinew::cli {

inline constexpr Option retarget_option{"--retarget", "", "Fit the motion, made for another humanoid, to this one."};
inline constexpr Option source_option{"--source", "MODEL",
                                      "Retarget from this model's skeleton, not the motion's own."};
inline constexpr Option correct_feet_option{"--correct-feet", "", "Retarget, and keep planted feet on the floor."};

/// How motions are fitted to a model.
struct Retargeting {
    std::string source{};  ///< Empty: the skeleton in the motion's file, or else MMD's standard one.
    RetargetOptions options{};

    /// What the options above ask for, if any of them is given.
    [[nodiscard]] static std::optional<Retargeting> of(const Arguments& arguments);

    /// The clip, which is from `motion`, for the model at `address`. Prints and throws nothing.
    [[nodiscard]] Result<ClipPtr> apply(const ClipPtr& clip, std::string_view motion, const ModelPtr& model,
                                        std::string_view address) const;
};

/// As `describe_mismatch`, and says so if retargeting may help.
[[nodiscard]] std::optional<Diagnostic> mismatch_warning(const Binding& binding, std::size_t max_names = 20);

}  // namespace sinew::cli
