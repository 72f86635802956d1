#include "runtime/memory.hpp"
#include "runtime/pose_access.hpp"
#include "runtime/target_table.hpp"

#include <sinew/runtime/blending.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace sinew {
namespace {

using detail::PoseLayout;

/// Where a channel's weight is among a mask's.
std::size_t place_of(const PoseLayout& layout, Property property, std::size_t index) noexcept {
    if (detail::is_bone_property(property)) {
        return layout.slots[index];
    }
    return layout.stride + layout.rows(property).values - layout.rows(Property::morph).values + index;
}

float usable(float weight) noexcept { return weight > 0.0F ? std::min(weight, 1e6F) : 0.0F; }

/// As a `TargetFinder`, for rules, of which those with no target mean every item.
class RuleFinder {
public:
    RuleFinder(const Model& model, const PoseLayout& layout) : finder_(model), layout_(layout) {}

    std::optional<std::vector<std::uint32_t>> find(const MaskRule& rule) {
        const Target& target = rule.target;
        if (!target.name.empty() || target.index || target.bone_role != BoneRole::none ||
            target.morph_role != MorphRole::none) {
            return finder_.find(target, rule.property);
        }
        const std::uint32_t count = layout_.rows(rule.property).count;
        if (count > 0 && std::exchange(has_given_all_[static_cast<std::size_t>(rule.property)], true)) {
            return std::nullopt;
        }
        std::vector<std::uint32_t> all(count);
        std::iota(all.begin(), all.end(), 0U);
        return all;
    }

private:
    detail::TargetFinder finder_;
    const PoseLayout& layout_;
    std::array<bool, detail::property_count> has_given_all_{};
};

}  // namespace

BoundMask::BoundMask(const Model& model, const Mask& mask, std::pmr::memory_resource* memory)
    : layout_(detail::DerivedData::share<PoseLayout>(model)),
      weights_(layout_->stride + layout_->number_count, usable(mask.others), detail::or_default(memory)),
      unmatched_rules_(weights_.get_allocator()) {
    // Each item ends with the last rule that names it or, for a bone, an ancestor. They count from 1.
    std::vector<std::size_t> last_rules(weights_.size());
    RuleFinder finder{model, *layout_};
    for (std::size_t index = mask.rules.size(); index-- > 0;) {
        const MaskRule& rule = mask.rules[index];
        const std::optional<std::vector<std::uint32_t>> items = finder.find(rule);
        if (!items) {
            continue;
        }
        if (items->empty()) {
            unmatched_rules_.push_back(index);
        }
        for (const std::uint32_t item : *items) {
            if (const std::size_t place = place_of(*layout_, rule.property, item); last_rules[place] == 0) {
                last_rules[place] = index + 1;
                std::fill_n(&weights_[place], detail::mark_count(rule.property), usable(rule.weight));
            }
        }
    }
    std::ranges::reverse(unmatched_rules_);
    for (detail::Slot slot = 0; slot < layout_->bone_count; ++slot) {
        const detail::Slot parent = layout_->parent_slots[slot];
        last_rules[slot] = std::max(last_rules[slot], parent == detail::no_slot ? 0 : last_rules[parent]);
        weights_[slot] = usable(last_rules[slot] == 0 ? mask.bones : mask.rules[last_rules[slot] - 1].weight);
    }
}

float BoundMask::weight(Property property, std::size_t index) const noexcept {
    return layout_->has(property, index) ? weights_[place_of(*layout_, property, index)] : 0.0F;
}

}  // namespace sinew
