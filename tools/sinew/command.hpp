#pragma once

#include <span>
#include <string>
#include <string_view>

namespace sinew::cli {

class Arguments;

struct Option {
    std::string_view name{};   ///< With its dashes.
    std::string_view value{};  ///< What the help calls its value. Empty: it takes none.
    std::string_view help{};
};

inline constexpr Option json_option{"--json", "", "Print JSON, with an \"error\" on failure."};

struct Command {
    std::string_view name{};
    std::string_view summary{};
    std::string_view usage{};  ///< What follows the name.
    std::span<const Option> options{};
    std::string_view examples{};
    /// Throws `UsageError` for a bad command line, and `detail::Failure` for bad input.
    void (*run)(const Arguments& arguments) = nullptr;
};

/// A mistake in the command line.
struct UsageError {
    std::string message{};
};

extern const Command info_command;
extern const Command pose_command;
extern const Command render_command;
extern const Command convert_command;
extern const Command assemble_command;
extern const Command view_command;

}  // namespace sinew::cli
