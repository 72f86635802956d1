#include "tools/sinew/console.hpp"

#include "src/text.hpp"

#include <algorithm>
#include <cstdio>

namespace sinew::cli {

std::string padded(std::string text, std::size_t width) {
    text.resize(std::max(text.size(), width), ' ');
    return text;
}

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

bool flush_output() noexcept { return std::fflush(stdout) == 0 && std::ferror(stdout) == 0; }

void print_error(std::string_view message) { std::fprintf(stderr, "sinew: error: %s\n", printable(message).c_str()); }

void print_warning(const Diagnostic& warning) {
    const std::string line = detail::concat(warning.message(), " [", to_string(warning.code), "]");
    std::fprintf(stderr, "sinew: warning: %s\n", printable(line).c_str());
}

}  // namespace sinew::cli
