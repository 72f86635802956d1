#include "runtime/baking/sample_times.hpp"

#include <algorithm>
#include <cmath>

namespace sinew::detail {
namespace {

constexpr float longest_step = 1.0F / 30.0F;

/// A jump needs a second key just before it.
void add_time(std::vector<float>& times, float time, bool may_jump) {
    times.push_back(time);
    if (may_jump) {
        times.push_back(std::nextafter(time, 0.0F));
    }
}

void add_key_times(const Channel& channel, std::vector<float>& times) {
    if (const auto* const curve = std::get_if<Curve>(&channel.source)) {
        for (std::size_t key = 0; key < curve->times.size(); ++key) {
            const bool repeats = key > 0 && curve->times[key - 1] == curve->times[key];
            add_time(times, curve->times[key], repeats || curve->interpolation == Interpolation::step);
        }
    } else if (const auto* const keyframes = std::get_if<Keyframes>(&channel.source)) {
        for (const Keyframe& key : keyframes->keys) {
            add_time(times, key.time, false);
        }
    }
}

}  // namespace

std::vector<float> sample_times(const Clip& clip, float duration, bool (*matters)(Property)) {
    std::vector<float> keys{0.0F, duration};
    for (const Channel& channel : clip.channels()) {
        if (matters(channel.property)) {
            add_key_times(channel, keys);
        }
    }
    std::erase_if(keys, [&](float time) { return time < 0.0F || time > duration; });
    std::ranges::sort(keys);
    std::vector<float> times{0.0F};
    for (const float key : keys) {
        if (const float start = times.back(); key > start) {
            constexpr float rounding = 0.01F;
            const int steps = static_cast<int>(std::ceil((key - start) / longest_step - rounding));
            for (int step = 1; step < steps; ++step) {
                times.push_back(start + (key - start) * static_cast<float>(step) / static_cast<float>(steps));
            }
            times.push_back(key);
        }
    }
    return times;
}

}  // namespace sinew::detail
