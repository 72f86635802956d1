// Walks a character about an island, in a window or from a script.

#include "script.hpp"
#include "window.hpp"

#include <cstdio>
#include <sstream>

namespace {

constexpr const char* usage =
    "usage: sinew_walkabout [MODEL | --library BASE --id ID] [--script FILE] [--size WIDTHxHEIGHT]\n"
    "MODEL is a model, a pack or an outfit file.\n";

struct Options {
    walkabout::Choice choice{};
    std::string script{};
    glm::ivec2 size{1280, 720};
};

bool read_size(const std::string& text, glm::ivec2& size) {
    std::istringstream stream{text};
    char times = 0;
    return stream >> size.x >> times >> size.y && stream.eof() && times == 'x' && size.x > 0 && size.y > 0;
}

std::optional<Options> read_options(std::span<char*> words) {
    Options options;
    walkabout::Choice& choice = options.choice;
    std::string size;
    const std::map<std::string_view, std::string*> values{
        {"--library", &choice.library}, {"--id", &choice.id}, {"--script", &options.script}, {"--size", &size}};
    for (std::size_t index = 1; index < words.size(); ++index) {
        const std::string_view word = words[index];
        if (values.contains(word) && index + 1 < words.size()) {
            *values.at(word) = words[++index];
        } else if (!word.starts_with('-') && choice.address.empty()) {
            choice.address = word;
        } else {
            return std::nullopt;
        }
    }
    const bool names_one = choice.library.empty() ? choice.id.empty() : !choice.id.empty() && choice.address.empty();
    return names_one && (size.empty() || read_size(size, options.size)) ? std::optional{options} : std::nullopt;
}

}  // namespace

int main(int argc, char** argv) try {
    const std::optional<Options> options = read_options({argv, static_cast<std::size_t>(argc)});
    if (!options) {
        std::fputs(usage, stderr);
        return 2;
    }
    if (!options->script.empty()) {
        walkabout::play_script(options->script, options->choice, options->size);
        return 0;
    }
#if HAS_WINDOW
    walkabout::play_in_window(options->choice, options->size);
    return 0;
#else
    throw std::runtime_error{"this was built without GLFW, so it needs --script"};
#endif
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
}
