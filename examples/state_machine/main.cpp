// One state machine, read from JSON, drives the sample character from PMX, glTF and Blockbench.

#include <sinew/core/or_exit.hpp>
#include <sinew/readers/definitions/state_machine.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>

#include <array>
#include <cstdio>
#include <string>

using sinew::or_exit;

namespace {

constexpr int frames_per_second = 60;

/// What a player might do: at this second, a parameter takes this value.
struct Input {
    int second;
    const char* parameter;
    float value = 1.0F;
};
constexpr std::array script{Input{1, "speed", 0.85F}, Input{2, "wave"}, Input{3, "speed", 2.25F}, Input{4, "jump"},
                            Input{6, "speed", 0.0F}};
constexpr int script_seconds = 7;

/// A model brings its own clips, unless its format keeps them in motion files.
sinew::ClipLibrary clips_for(const sinew::Model& model) {
    sinew::ClipLibrary clips{model.clips()};
    for (const std::string name : {"idle", "walk", "run", "jump", "wave"}) {
        if (!clips.find(name)) {
            clips.add(or_exit(sinew::load_clips(SAMPLE_FOLDER + name + ".vmd")));
        }
    }
    // The files have no events, but a host can add its own.
    sinew::ClipBuilder jump = clips.find("jump")->edit();
    jump.events.push_back({.time = 0.72F, .name = "landing"});
    clips.set("jump", or_exit(jump.build()));
    return clips;
}

const char* verb(sinew::FiredEvent::Kind kind) {
    switch (kind) {
        case sinew::FiredEvent::Kind::entered_state: return "enters";
        case sinew::FiredEvent::Kind::left_state: return "leaves";
        default: return "fires";
    }
}

void play_script(const sinew::ModelPtr& model, const sinew::StateMachinePtr& machine) {
    sinew::Instance character{model};
    sinew::Animator& animator = character.animator();
    animator.set_clips(clips_for(*model));
    or_exit(animator.run(machine));

    for (int frame = 0; frame < script_seconds * frames_per_second; ++frame) {
        for (const Input& input : script) {
            if (frame == input.second * frames_per_second) {
                animator.set_parameter(animator.find_parameter(input.parameter), input.value);
            }
        }
        character.update(1.0 / frames_per_second);
        for (const sinew::FiredEvent& fired : animator.events()) {
            std::printf("  %.2f s  %s %s %s\n", fired.time,
                        machine->layers()[static_cast<std::size_t>(fired.layer)].name.c_str(), verb(fired.kind),
                        fired.event->name.c_str());
        }
    }
}

}  // namespace

int main() {
    sinew::StateMachinePtr machine;
    for (const std::string file : {"sample.pmx", "sample.glb", "sample.bbmodel"}) {
        const sinew::ModelPtr model = or_exit(sinew::load_model(SAMPLE_FOLDER + file));
        // A machine knows only the names of its clips, so one serves every character that has them.
        if (!machine) {
            machine = or_exit(sinew::load_state_machine(SAMPLE_FOLDER "locomotion.json", clips_for(*model)));
        }
        std::puts(file.c_str());
        play_script(model, machine);
    }
}
