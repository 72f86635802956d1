#pragma once

#include "tools/sinew/arguments.hpp"

#include <sinew/core/diagnostic.hpp>
#include <sinew/core/read_options.hpp>

#include <array>
#include <string>

// What the command line allows its input. That holds for every file that the program opens, also later in the viewer.

namespace sinew::cli {

inline constexpr Option limit_option{"--limit", "NAME=N", "Set a limit, as in max_bones=100000. It may be repeated."};
inline constexpr Option outside_sources_option{"--outside-sources", "",
                                               "Let an outfit file name URLs, and paths out of its folder."};

/// Every command takes these.
inline constexpr std::array allowance_options{limit_option, outside_sources_option};

/// Call it once, before any file is opened.
void set_allowance(const Arguments& arguments);

/// Default options, but for what was allowed.
[[nodiscard]] const ReadOptions& allowed() noexcept;

/// The error's message, with the option that would allow what it refuses, if there is one.
[[nodiscard]] std::string with_remedy(const Diagnostic& error);

}  // namespace sinew::cli
