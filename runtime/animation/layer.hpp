#pragma once

#include "runtime/animation/machine_runner.hpp"

namespace sinew::detail {

/// One of an animator's layers. It remembers its last machine, so that a saved state can go back to that.
struct Layer {
    Mixer mixer;
    std::optional<MachineRunner> machine{};

    [[nodiscard]] bool runs_machine() const noexcept { return machine && machine->progress.state.valid(); }

    /// After a voice's motion has changed from `old_length`, takes it back to the same second, and the machine with it.
    void keep_time(std::size_t index, double old_length, const AnimationContext& context) noexcept {
        Voice& voice = mixer.voices[index];
        voice.keep_time(old_length, context);
        if (machine && runs_machine() && &voice == mixer.playing() && voice.length(context) != old_length) {
            machine->catch_up_with(voice, context);
        }
    }

    /// Visits what its voices play and what its machine could. A motion may come more than once.
    template <class Visit>
    void for_each_motion(const Visit& visit) const {
        for (const Voice& voice : mixer.voices) {
            visit(*voice.motion);
        }
        for (std::size_t state = 0; machine && state < machine->motions().size(); ++state) {
            if (machine->motions()[state]) {
                visit(*machine->motions()[state]);
            }
        }
    }
};

/// An animator's layers, lowest first.
class Layers {
public:
    explicit Layers(std::pmr::memory_resource* memory) : layers_(memory) {}

    [[nodiscard]] auto begin() noexcept { return layers_.begin(); }
    [[nodiscard]] auto end() noexcept { return layers_.end(); }
    [[nodiscard]] auto begin() const noexcept { return layers_.begin(); }
    [[nodiscard]] auto end() const noexcept { return layers_.end(); }

    [[nodiscard]] Layer* find(int order) noexcept {
        const auto found = at_or_above(order);
        return found != layers_.end() && found->mixer.order == order ? &*found : nullptr;
    }

    /// Adds an idle layer if there is none of that order, which moves the others.
    Layer& find_or_add(int order) {
        Layer* const layer = find(order);
        return layer != nullptr
                   ? *layer
                   : *layers_.insert(at_or_above(order), Layer{{order, layers_.get_allocator().resource()}});
    }

private:
    [[nodiscard]] std::pmr::vector<Layer>::iterator at_or_above(int order) noexcept {
        return std::partition_point(layers_.begin(), layers_.end(),
                                    [order](const Layer& layer) { return layer.mixer.order < order; });
    }

    std::pmr::vector<Layer> layers_;
};

}  // namespace sinew::detail
