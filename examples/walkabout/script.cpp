#include "script.hpp"

#include "replay.hpp"

#include <glm/trigonometric.hpp>

#include <cmath>
#include <fstream>
#include <functional>
#include <sstream>

namespace walkabout {
namespace {

/// The words of one line, to be taken in turn. Each call throws if the next word is not what it asks for.
class Words {
public:
    explicit Words(const std::string& line) : stream_(line.substr(0, line.find('#'))) {}

    [[nodiscard]] bool at_end() { return (stream_ >> std::ws).eof(); }

    std::string text() {
        std::string word;
        if (!(stream_ >> word)) {
            throw std::runtime_error{"the line ends too soon"};
        }
        return word;
    }

    float number(int lowest = -100'000, int highest = 100'000) {
        const std::string word = text();
        std::istringstream digits{word};
        double value = 0.0;
        if (!(digits >> value) || !digits.eof() || value < lowest || value > highest) {
            throw std::runtime_error{'"' + word + "\" is not a number from " + std::to_string(lowest) + " to " +
                                     std::to_string(highest)};
        }
        return static_cast<float>(value);
    }

    glm::vec2 pair() { return {number(), number()}; }

private:
    std::istringstream stream_;
};

using Command = std::function<void(Replay&)>;

/// The flag that a command of one word sets for the next frame. Null if there is no such command.
bool* button(std::string_view verb, Input& input) {
    const std::map<std::string_view, bool*> buttons{
        {"jump", &input.stage.body.jump},     {"click", &input.stage.lock.click},   {"alt", &input.stage.lock.left_alt},
        {"escape", &input.stage.lock.escape}, {"reset", &input.stage.reset_camera}, {"outfit", &input.change_outfit},
        {"photo", &input.toggle_photo_mode},  {"free", &input.toggle_free_camera}};
    return buttons.contains(verb) ? buttons.at(verb) : nullptr;
}

Command read_command(Words& words) {
    const std::string verb = words.text();
    if (Input any; button(verb, any) != nullptr) {
        return [verb](Replay& replay) { *button(verb, replay.input) = true; };
    }
    if (verb == "walk" || verb == "run") {
        return [body = sinew::MoveInput{words.pair(), verb == "run"}](Replay& replay) {
            replay.input.stage.body.move = body.move;
            replay.input.stage.body.run = body.run;
        };
    }
    if (verb == "stick") {
        return [tilt = words.pair()](Replay& replay) { replay.input.stage.look.stick = tilt; };
    }
    if (verb == "rise") {
        return [rise = words.number(-1, 1)](Replay& replay) { replay.input.stage.rise = rise; };
    }
    if (verb == "pointer") {
        return [pixels = words.pair()](Replay& replay) { replay.input.stage.look.pointer += pixels; };
    }
    if (verb == "wheel") {
        return [notches = words.number()](Replay& replay) { replay.input.stage.look.wheel += notches; };
    }
    if (verb == "teleport") {
        const glm::dvec3 place{words.number(), words.number(), words.number()};
        return [place, yaw = glm::radians(words.number())](Replay& replay) { replay.game.teleport(place, yaw); };
    }
    if (verb == "play") {
        return [seconds = words.number(0, 3600)](Replay& replay) { replay.play(seconds); };
    }
    if (verb == "report") {
        return [label = words.text()](Replay& replay) { replay.report(label); };
    }
    if (verb == "picture") {
        return [path = words.text()](Replay& replay) { replay.write_picture(path); };
    }
    throw std::runtime_error{"there is no command \"" + verb + '"'};
}

std::vector<Command> read_script(const std::string& path) {
    std::ifstream file{path};
    std::vector<Command> commands;
    int line_number = 1;
    for (std::string line; std::getline(file, line); ++line_number) {
        try {
            Words words{line};
            if (!words.at_end()) {
                commands.push_back(read_command(words));
            }
            if (!words.at_end()) {
                throw std::runtime_error{'"' + words.text() + "\" is a word too many"};
            }
        } catch (const std::runtime_error& error) {
            throw std::runtime_error{path + ": line " + std::to_string(line_number) + ": " + error.what()};
        }
    }
    if (!file.eof()) {
        throw std::runtime_error{path + ": the script can't be read"};
    }
    return commands;
}

}  // namespace

void play_script(const std::string& path, const Choice& choice, const glm::ivec2& size) {
    const std::vector<Command> commands = read_script(path);
    Replay replay{choice, size};
    for (const Command& command : commands) {
        command(replay);
    }
}

}  // namespace walkabout
