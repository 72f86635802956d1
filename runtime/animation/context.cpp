#include "runtime/animation/context.hpp"

#include "runtime/memory.hpp"
#include "src/lookup.hpp"

namespace sinew::detail {

AnimationContext::AnimationContext(ModelPtr shared_model, const AnimatorOptions& options)
    : model(std::move(shared_model)),
      memory(or_default(options.memory)),
      formula_host(options.formula_host),
      parameters(memory),
      variables(memory),
      root_motion(memory),
      events(memory),
      sampled(*model, memory) {}

ClipPtr AnimationContext::find_clip(std::string_view name) const noexcept {
    ClipPtr clip = clips.find(name);
    return clip ? clip : model->find_clip(name);
}

ClipPtr AnimationContext::require_clip(std::string_view name) const {
    ClipPtr clip = find_clip(name);
    if (!clip) {
        std::vector<std::string_view> names = clips.names();
        for (const ClipPtr& own : model->clips()) {
            names.emplace_back(own->name());
        }
        fail_unknown({}, "clip", name, names);
    }
    return clip;
}

void AnimationContext::prepare_mixing() {
    if (!mixed) {
        layered.emplace(*model, memory);
        mixed.emplace(*model, memory);
    }
}

void AnimationContext::prepare_events() {
    constexpr std::size_t usual_events = 32;
    events.reserve(usual_events);
}

void AnimationContext::fire(FiredEvent event, double seconds) noexcept {
    if (!takes_events()) {
        return;
    }
    event.time = clock + seconds;
    const auto later = std::partition_point(events.begin(), events.end(),
                                            [&event](const FiredEvent& other) { return other.time <= event.time; });
    try_insert(events, later, std::move(event));
}

}  // namespace sinew::detail
