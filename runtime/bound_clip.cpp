#include "runtime/bound_clip.hpp"

#include "runtime/pose_access.hpp"
#include "runtime/target_label.hpp"

#include <algorithm>
#include <unordered_set>

namespace sinew::detail {
namespace {

/// The curve's value if it never changes, or else nothing.
std::span<const float> constant_value(const Curve& curve, std::size_t width) noexcept {
    const std::span<const float> values{curve.values};
    if (curve.interpolation == Interpolation::cubic) {
        return curve.times.size() == 1 ? values.subspan(width, width) : std::span<const float>{};
    }
    const std::span<const float> later = values.subspan(width);
    return std::equal(later.begin(), later.end(), values.begin()) ? values.first(width) : std::span<const float>{};
}

/// Binds a channel to one item, and returns whether it is constant. The conversion of such a one goes to `at_once`.
bool bind(const Channel& channel, std::uint32_t item, const Model& model, BoundClip& bound, Conversions& at_once) {
    const PoseLayout& layout = PoseAccess::layout(bound.start);
    const Place place = PoseAccess::claim(bound.start, channel.property, item);
    std::span<const float> constant;
    if (const Curve* const curve = std::get_if<Curve>(&channel.source)) {
        constant = constant_value(*curve, component_count(channel.property));
        for (std::size_t component = 0; component < constant.size(); ++component) {
            PoseAccess::values(bound.start)[place.first + component * place.stride] = constant[component];
        }
        if (constant.empty()) {
            bound.tracks.add(*curve, channel.property, place);
        }
    } else {
        const bool adds_to_angles = channel.property == Property::euler && channel.basis != Basis::absolute;
        bound.computed.push_back(
            {&channel, place, adds_to_angles ? layout.rest_angles_of(layout.slots[item]) : glm::vec3{0.0F}});
    }
    if (is_bone_property(channel.property)) {
        (constant.empty() ? bound.conversions : at_once).add(channel, model.skeleton(), BoneIndex{item}, layout);
    }
    return !constant.empty();
}

/// Binds it to the first of the items that no later channel drives. Only single numbers can have others, which copy it.
void bind_all(const Channel& channel, std::span<const std::uint32_t> items, const Model& model, BoundClip& bound,
              Conversions& at_once) {
    const PoseLayout& layout = PoseAccess::layout(bound.start);
    Conversions* copies = nullptr;
    std::uint32_t first = 0;
    for (const std::uint32_t item : items) {
        if (bound.start.is_written(channel.property, item)) {
            continue;
        }
        if (copies == nullptr) {
            copies = bind(channel, item, model, bound, at_once) ? &at_once : &bound.conversions;
            first = item;
        } else {
            copies->add_copy(layout.place(channel.property, first).first,
                             PoseAccess::claim(bound.start, channel.property, item).first);
        }
    }
}

}  // namespace

// The start pose is shared, so it must not live in memory that a host may take away.
BoundClip::BoundClip(const Model& model, const Clip& clip) : start(model, std::pmr::new_delete_resource()) {
    TargetFinder finder{model};
    Conversions at_once;
    std::vector<const Channel*> missed;
    // From the last channel, so that it wins over an earlier one with the same target.
    for (std::size_t index = clip.channels().size(); index-- > 0;) {
        const Channel& channel = clip.channels()[index];
        if (const auto items = finder.find(channel.target, channel.property); items && items->empty()) {
            missed.push_back(&channel);
        } else if (items) {
            bind_all(channel, *items, model, *this, at_once);
        }
    }
    at_once.apply(PoseAccess::values(start));
    tracks.bundle();
    std::reverse(computed.begin(), computed.end());  // Formulas may set variables for later channels.
    std::reverse(missed.begin(), missed.end());

    matched_channels = clip.channels().size() - missed.size();
    std::unordered_set<std::string_view> reported;
    for (const Channel* const channel : missed) {
        if (const std::string_view label = label_of(channel->target); reported.insert(label).second) {
            unmatched.emplace_back(label);
        }
    }
}

}  // namespace sinew::detail
