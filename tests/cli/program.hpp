#pragma once

#include "tests/support/expect.hpp"
#include "tests/support/mmd_writers.hpp"
#include "tests/support/temporary_folder.hpp"

#include <simdjson.h>
#include <sys/wait.h>

#include <cmath>
#include <cstdlib>
#include <sstream>

namespace sinew::test {

using glm::vec3;
using Json = simdjson::dom::element;

/// Runs the real program in a folder of its own, with no display.
class Program : public testing::Test {
protected:
    /// An arm of 0.8 m along x, which the motion turns about z by a quarter turn in one second.
    Program() {
        folder.write("arm.pmx", arm().bytes());
        const float half = std::sqrt(0.5F);
        folder.write("lift.vmd",
                     Vmd{.bones = {{"root", 0}, {"root", 30, {}, {0, 0, half, half}}, {"tail", 0}}}.bytes());
    }

    static Pmx arm() { return {.bones = {{u"root"}, {u"hand", {10, 0, 0}, 0}}}; }

    /// Returns the exit status.
    int run(const std::string& arguments) {
        const std::string command = preparation + "unset DISPLAY WAYLAND_DISPLAY; cd '" + folder.path() +
                                    "' && '" SINEW_PROGRAM "' >out 2>err " + arguments;
        const int status = std::system(command.c_str());
        const auto contents = [&](const char* name) {
            return (std::ostringstream{} << std::ifstream{folder.path(name)}.rdbuf()).str();
        };
        out = contents("out");
        err = contents("err");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    /// Throws unless the output is valid JSON that has this JSON pointer.
    Json json(const std::string& pointer) { return parser.parse(out).at_pointer(pointer); }
    std::string text(const std::string& pointer) { return std::string{std::string_view{json(pointer)}}; }
    float number(const std::string& pointer) { return static_cast<float>(static_cast<double>(json(pointer))); }
    vec3 vector(const std::string& pointer, int first = 0) {
        const auto at = [&](int place) { return number(pointer + "/" + std::to_string(first + place)); };
        return {at(0), at(1), at(2)};
    }

    std::string preparation;  ///< Shell commands that run first, each with its `;`.
    TemporaryFolder folder;
    simdjson::dom::parser parser;
    std::string out;
    std::string err;
};

#define EXPECT_SAYS(stream, words) EXPECT_PRED_FORMAT2(testing::IsSubstring, words, stream)

}  // namespace sinew::test
