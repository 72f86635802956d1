#include "readers/mmd/vmd_tracks.hpp"

#include <algorithm>

namespace sinew::detail::mmd {
namespace {

bool is_earlier(const KeyPlace& first, const KeyPlace& second) noexcept { return first.frame < second.frame; }

/// Keeps the last key of each frame. Returns whether there were others.
bool drop_overridden(std::vector<KeyPlace>& keys) {
    const auto is_same_frame = [](const KeyPlace& first, const KeyPlace& second) {
        return first.frame == second.frame;
    };
    const auto first_kept = std::unique(keys.rbegin(), keys.rend(), is_same_frame).base();
    const bool had_repeats = first_kept != keys.begin();
    keys.erase(keys.begin(), first_kept);
    return had_repeats;
}

}  // namespace

Curve Track::start_curve(Interpolation interpolation, std::size_t components) const {
    Curve curve{.interpolation = interpolation};
    curve.times.reserve(keys.size());
    curve.values.reserve(keys.size() * components);
    for (const KeyPlace& key : keys) {
        curve.times.push_back(key.seconds());
    }
    return curve;
}

void TrackTable::add(std::span<const std::byte> name_field, KeyPlace key) {
    const std::string_view name = field_text(name_field);
    const auto [entry, is_new] = track_by_name_.try_emplace(name, tracks_.size());
    if (is_new) {
        input_.claim_memory(4 * sizeof(Channel));
        tracks_.push_back({.target = make_target(name, name.size() == name_field.size())});
    }
    tracks_[entry->second].keys.push_back(key);
}

Target TrackTable::make_target(std::string_view name, bool fills_field) {
    DecodedText decoded = decoder_.decode(name);
    const bool is_cut = decoded.cut;
    if (is_cut) {
        cut_names_.add(kind_, tracks_.size(), decoded.text);
    }
    Target target{.name = input_.accept(std::move(decoded))};
    if ((fills_field || is_cut) && !target.name.empty()) {
        target.match = NameMatch::prefix;
    }
    if (is_cut && !target.name.empty()) {
        target.name += "\uFFFD";  // Its whole characters alone are often the name of another bone.
    }
    return target;
}

std::vector<Track> TrackTable::finish() && {
    Tally unsorted{Code::invalid_keys, "its keys are out of order; sorted"};
    Tally repeated{Code::invalid_keys, "it has duplicate keys on one frame; the last is used"};
    for (std::size_t index = 0; index < tracks_.size(); ++index) {
        auto& [target, keys] = tracks_[index];
        if (!std::is_sorted(keys.begin(), keys.end(), is_earlier)) {
            std::stable_sort(keys.begin(), keys.end(), is_earlier);
            unsorted.add(kind_, index, target.name);
        }
        if (drop_overridden(keys)) {
            repeated.add(kind_, index, target.name);
        }
    }
    cut_names_.warn(input_.report());
    unsorted.warn(input_.report());
    repeated.warn(input_.report());
    return std::move(tracks_);
}

}  // namespace sinew::detail::mmd
