#include "replay.hpp"

#include "or_throw.hpp"
#include "painter.hpp"

#include <sinew/readers/io/png.hpp>
#include <sinew/runtime/render/offscreen.hpp>

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace walkabout {
namespace {

void print_place(const char* name, const glm::dvec3& place) {
    std::printf(" %s %.2f %.2f %.2f", name, place.x, place.y, place.z);
}

/// What it does, and the parts that it wears.
std::string describe(const Character& character) {
    const std::string_view state = character.instance().animator().state();
    std::string words{state.empty() ? "unanimated" : state};
    for (const sinew::Part& part : character.outfit().parts) {
        words += ' ' + part.name;
    }
    return words;
}

}  // namespace

Replay::Replay(const Choice& choice, const glm::ivec2& size) : game(choice), picture_size(size) {
    game.wait_for_character();
    play(0.1);  // The body finds the ground.
}

void Replay::play(double seconds) {
    constexpr double frame = 1.0 / 60.0;
    for (long left = std::max(std::lround(seconds / frame), 1L); left > 0; --left) {
        if (game.update(input, frame).menu) {
            std::puts("menu");
        }
        const sinew::StageInput& held = input.stage;
        input = {{.look = {.stick = held.look.stick}, .body = {held.body.move, held.body.run}, .rise = held.rise}};
    }
}

void Replay::report(const std::string& label) const {
    const sinew::Controller& body = game.stage().body();
    std::printf("%s:", label.c_str());
    print_place("body", body.position());
    std::printf(" yaw %.0f", glm::degrees(body.yaw()));
    print_place("eye", game.stage().view().eye);

    const sinew::Instance& walker = game.walker();
    if (const sinew::Rig& rig = walker.model().rig(); rig.foot_placement) {
        for (const sinew::FootPlacement::Leg& leg : rig.foot_placement->legs) {
            print_place("ankle", walker.world_matrix(rig.ik_chains[leg.chain].effector)[3]);
        }
    }
    std::printf(" %s\n", game.character() ? describe(*game.character()).c_str() : "capsule");
}

void Replay::write_picture(const std::string& path) const {
    sinew::Offscreen offscreen = or_throw(sinew::Offscreen::create(picture_size));
    offscreen.clear(sky);
    Painter{}.paint(game, picture_size);
    or_throw(sinew::save_png(path, or_throw(offscreen.read())));
}

}  // namespace walkabout
