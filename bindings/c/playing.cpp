// Layers, state machines, events and saved states.

#include "bindings/c/instance.hpp"

#include <sinew/runtime/mismatch.hpp>

#include <algorithm>

namespace sinew::c {
namespace {

static_assert(static_cast<int>(FiredEvent::Kind::left_state) == SINEW_EVENT_LEFT_STATE &&
              static_cast<int>(Fade::Kind::inertial) == SINEW_FADE_INERTIAL);

/// What each `SINEW_LAYER_` constant means.
constexpr std::array<std::optional<LayerMode>, 4> layer_modes{std::nullopt, LayerMode::override, LayerMode::add,
                                                              LayerMode::maximum};

sinew_play_options default_play_options() noexcept {
    sinew_play_options options{};
    options.speed = 1.0;
    options.start = -1.0;
    options.weight = 1.0F;
    options.mask_bone = SINEW_NONE;
    return options;
}

Fade fade_of(const sinew_fade* fade) {
    if (fade == nullptr) {
        return {};
    }
    return {static_cast<float>(usable_duration(fade->seconds, "fade")),
            constant_up_to(fade->kind, Fade::Kind::inertial, "fade")};
}

PlayOptions play_options_of(const sinew_play_options& given, const Model& model) {
    PlayOptions options;
    options.playback = meaning_of(given.playback, playbacks, "playback");
    options.speed = usable_time(given.speed, "speed");
    if (finite(given.start, "start") >= 0.0) {
        options.start = usable_time(given.start, "start");
    }
    options.layer = given.layer;
    options.weight = finite_float(given.weight, "weight");
    options.mode = meaning_of(given.mode, layer_modes, "mode");
    if (given.mask_bone != SINEW_NONE) {
        const Bone& top = item_of(model.skeleton().bones(), given.mask_bone, "bones");
        options.mask = Mask::below({.name = top.name, .index = given.mask_bone});
    }
    options.fade = fade_of(&given.fade);
    options.fade_out = static_cast<float>(usable_duration(given.fade_out, "fade_out"));
    return options;
}

Animator& animator_of(sinew_instance* instance) { return instance_of(instance).animator(); }
const Animator& animator_of(const sinew_instance* instance) { return instance_of(instance).animator(); }

ParameterIndex parameter_in(const sinew_instance* instance, std::uint32_t parameter) {
    return ParameterIndex{index_in(parameter, open(instance).parameter_count, "parameters")};
}

}  // namespace
}  // namespace sinew::c

using namespace sinew;
using namespace sinew::c;

sinew_status sinew_play_options_init(sinew_play_options* options, uint32_t size) {
    return init_options(options, size, default_play_options());
}

sinew_status sinew_instance_set_clips(sinew_instance* instance, const sinew_clips* clips, sinew_report* report) {
    return call(report, [&] { animator_of(instance).set_clips(open(clips).library); });
}

sinew_status sinew_instance_play(sinew_instance* instance, const char* clip, const sinew_play_options* options,
                                 sinew_report* report) {
    return call(report, [&](Report& warnings) {
        Instance& own = instance_of(instance);
        const PlayOptions checked =
            play_options_of(read_struct(options, default_play_options(), "options"), own.model());
        const Binding binding = warnings.take(own.animator().play(text(clip, "clip"), checked));
        if (const std::optional<Diagnostic> mismatch = describe_mismatch(binding)) {
            warnings.warn(mismatch->code, mismatch->place, mismatch->cause);
        }
    });
}

sinew_status sinew_instance_run(sinew_instance* instance, const sinew_machine* machine, int32_t first_layer,
                                const sinew_fade* fade, sinew_report* report) {
    return call(report, [&](Report& warnings) {
        auto& held = open(instance);
        Animator& animator = held.get().animator();
        const StateMachinePtr& definition = open(machine).machine;
        warnings.take(animator.run(definition, first_layer, fade_of(fade)));
        for (const Parameter& parameter : definition->parameters()) {
            held.parameter_count =
                std::max(held.parameter_count, animator.find_parameter(parameter.name) + std::size_t{1});
        }
    });
}

sinew_status sinew_instance_stop(sinew_instance* instance, int32_t layer, const sinew_fade* fade,
                                 sinew_report* report) {
    return call(report, [&] { animator_of(instance).stop(layer, fade_of(fade)); });
}

sinew_status sinew_instance_seek(sinew_instance* instance, int32_t layer, double seconds, sinew_report* report) {
    return call(report, [&] { animator_of(instance).seek(usable_time(seconds, "seconds"), layer); });
}

sinew_status sinew_instance_set_weight(sinew_instance* instance, int32_t layer, float weight, sinew_report* report) {
    return call(report, [&] { animator_of(instance).set_weight(finite_float(weight, "weight"), layer); });
}

sinew_status sinew_instance_set_speed(sinew_instance* instance, int32_t layer, double speed, sinew_report* report) {
    return call(report, [&] { animator_of(instance).set_speed(usable_time(speed, "speed"), layer); });
}

sinew_status sinew_instance_get_layer(const sinew_instance* instance, int32_t layer, sinew_layer* info,
                                      sinew_report* report) {
    return call(report, [&] {
        const Animator& animator = animator_of(instance);
        // A state's path views a whole string, so it ends with a zero.
        write_struct(info, "info",
                     {.size = 0,
                      .playing = animator.is_playing(layer),
                      .time = animator.time(layer),
                      .state = animator.state(layer).empty() ? "" : animator.state(layer).data()});
    });
}

sinew_status sinew_instance_find_parameter(const sinew_instance* instance, const char* name, uint32_t* parameter,
                                           sinew_report* report) {
    return call(report, [&] {
        uint32_t& out = required(parameter, "parameter") = SINEW_NONE;
        const ParameterIndex found = animator_of(instance).find_parameter(text(name, "name"));
        if (found >= open(instance).parameter_count) {
            fail(Code::unknown_name, {}, concat("no machine that has run here has a parameter ", detail::quote(name)));
        }
        out = found.value();
    });
}

sinew_status sinew_instance_set_parameter(sinew_instance* instance, uint32_t parameter, float value,
                                          sinew_report* report) {
    return call(report, [&] {
        animator_of(instance).set_parameter(parameter_in(instance, parameter), finite_float(value, "value"));
    });
}

sinew_status sinew_instance_get_parameter(const sinew_instance* instance, uint32_t parameter, float* value,
                                          sinew_report* report) {
    return call(report,
                [&] { required(value, "value") = animator_of(instance).parameter(parameter_in(instance, parameter)); });
}

sinew_status sinew_instance_count_events(const sinew_instance* instance, uint32_t* count, sinew_report* report) {
    return call(report, [&] { required(count, "count") = count_of(animator_of(instance).events()); });
}

sinew_status sinew_instance_get_event(const sinew_instance* instance, uint32_t index, sinew_event* event,
                                      sinew_report* report) {
    return call(report, [&] {
        const std::span<const FiredEvent> events = animator_of(instance).events();
        const FiredEvent& fired = item_of(events, index, "events");
        write_struct(event, "event",
                     {.size = 0,
                      .kind = static_cast<int32_t>(fired.kind),
                      .layer = fired.layer,
                      .weight = fired.weight,
                      .time = fired.time,
                      .name = fired.event->name.c_str(),
                      .value = fired.event->value.c_str(),
                      .anchor = fired.event->anchor.c_str()});
    });
}

sinew_status sinew_instance_save(const sinew_instance* instance, void* bytes, uint64_t capacity, uint64_t* byte_count,
                                 sinew_report* report) {
    return call(report, [&] {
        const std::vector<std::byte> saved = animator_of(instance).save();
        required(byte_count, "byte_count") = saved.size();
        if (bytes == nullptr) {
            return;
        }
        if (capacity < saved.size()) {
            fail(Code::invalid_size, "capacity",
                 concat("it is ", capacity, ", but the state has ", saved.size(), " bytes"));
        }
        std::memcpy(bytes, saved.data(), saved.size());
    });
}

sinew_status sinew_instance_restore(sinew_instance* instance, const void* bytes, uint64_t byte_count,
                                    sinew_report* report) {
    return call(report, [&](Report& warnings) {
        warnings.take(animator_of(instance).restore(bytes_at(bytes, byte_count, "bytes")));
    });
}
