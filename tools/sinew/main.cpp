#include "src/report.hpp"
#include "tools/sinew/allowance.hpp"
#include "tools/sinew/arguments.hpp"
#include "tools/sinew/console.hpp"
#include "tools/sinew/json_writer.hpp"

#include <algorithm>
#include <array>

namespace sinew::cli {
namespace {

using detail::concat;
using Words = std::span<const std::string_view>;

constexpr int exit_success = 0;
constexpr int exit_bad_input = 1;
constexpr int exit_bad_command_line = 2;

constexpr std::array commands{&info_command,    &pose_command,     &render_command,
                              &convert_command, &assemble_command, &view_command};

bool is_help(std::string_view word) noexcept { return word == "--help" || word == "-h"; }

void print_overview() {
    print("Sinew reads animated characters and poses them.\n\nUsage: sinew COMMAND [ARGUMENTS]\n\nCommands:\n");
    for (const Command* command : commands) {
        print(concat(padded(concat("  ", command->name), 12), command->summary, '\n'));
    }
    print(
        "\nExamples:\n"
        "  sinew info hero.pmx\n"
        "  sinew view hero.pmx --motion dance.vmd --physics\n"
        "  sinew render hero.glb --clip walk --time 0.5 -o walk.png\n"
        "  sinew convert hero.pmx hero.sinew --motion dance.vmd\n"
        "\n`sinew COMMAND --help` gives a command's options, and `sinew --version` the version.\n"
        "The exit status is 0 on success, 1 on bad input and 2 on a bad command line.\n");
}

std::vector<Option> options_of(const Command& command) {
    std::vector<Option> options{command.options.begin(), command.options.end()};
    options.insert(options.end(), allowance_options.begin(), allowance_options.end());
    return options;
}

void print_help(const Command& command) {
    print(concat(command.summary, "\n\nUsage: sinew ", command.name, ' ', command.usage, "\n\nOptions:\n"));
    for (const Option& option : options_of(command)) {
        print(concat(padded(concat("  ", option.name, ' ', option.value), 23), option.help, '\n'));
    }
    print(concat("\nExamples:\n", command.examples));
}

const Command& find_command(Words words) {
    std::string names;
    for (const Command* command : commands) {
        if (!words.empty() && words.front() == command->name) {
            return *command;
        }
        names += concat(names.empty() ? "" : ", ", command->name);
    }
    const std::string mistake = words.empty() ? "no command" : concat("unknown command ", detail::quote(words.front()));
    throw UsageError{concat(mistake, "; the commands are ", names, ". See `sinew --help`.")};
}

int run_command(const Command& command, const Arguments& arguments) {
    try {
        set_allowance(arguments);
        command.run(arguments);
        return exit_success;
    } catch (const UsageError&) {
        throw;
    } catch (...) {
        const Diagnostic error = detail::Report{}.current_error();
        print_error(with_remedy(error));
        if (arguments.has(json_option)) {
            JsonWriter json;
            json.object([&] { json.key("error").value(error); });
        }
        return exit_bad_input;
    }
}

int dispatch(Words words) {
    if (!words.empty() && is_help(words.front())) {
        print_overview();
        return exit_success;
    }
    if (!words.empty() && words.front() == "--version") {
        print("sinew " SINEW_VERSION "\n");
        return exit_success;
    }
    const Command& command = find_command(words);
    if (std::any_of(words.begin(), std::find(words.begin(), words.end(), "--"), is_help)) {
        print_help(command);
        return exit_success;
    }
    try {
        return run_command(command, Arguments{words.subspan(1), options_of(command)});
    } catch (const UsageError& error) {
        throw UsageError{concat(error.message, ". See `sinew ", command.name, " --help`.")};
    }
}

int run(Words words) {
    try {
        const int status = dispatch(words);
        if (!flush_output()) {
            print_error("standard output could not be written");
            return exit_bad_input;
        }
        return status;
    } catch (const UsageError& error) {
        print_error(error.message);
        return exit_bad_command_line;
    }
}

}  // namespace
}  // namespace sinew::cli

int main(int count, char** words) {
    return sinew::cli::run(std::vector<std::string_view>(words + std::min(count, 1), words + count));
}
