#include "runtime/kernels/kernels.hpp"
#include "runtime/kernels/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/blend.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/vector_math.inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::detail::kernels::HWY_NAMESPACE {
namespace {

void blend_transforms(std::span<const WeightedPose> inputs, float scale, const PoseLayout& layout, float* out) {
    const std::size_t stride = layout.stride;
    const std::size_t rotations = layout.rows(Property::rotation).values;
    const std::size_t scales = layout.rows(Property::scale).values;
    for (std::size_t slot = 0; slot < layout.bone_count; slot += lanes) {
        Quaternion rotation = zero_quaternion();
        Vector translation = rotation.v;
        Vector size = rotation.v;
        for (const WeightedPose& input : inputs) {
            if (input.weight > 0.0F) {
                const float* const values = PoseAccess::values(*input.pose) + slot;
                const Floats weight = all(input.weight * scale);
                const Quaternion next = load4(values + rotations, stride);
                rotation = mul_add(next, signed_towards(rotation, next, weight), rotation);
                translation = mul_add(load3(values, stride), weight, translation);
                size = mul_add(load3(values + scales, stride), weight, size);
            }
        }
        store(translation, out + slot, stride);
        store(normalize(rotation), out + rotations + slot, stride);
        store(size, out + scales + slot, stride);
    }
}

/// The usual case, with all that the loop needs in registers.
void blend_two_transforms(const WeightedPose& first, const WeightedPose& second, float scale, const PoseLayout& layout,
                          float* out) {
    const std::size_t stride = layout.stride;
    const std::size_t bone_count = layout.bone_count;
    const std::size_t rotations = layout.rows(Property::rotation).values;
    const std::size_t scales = layout.rows(Property::scale).values;
    const float* const from = PoseAccess::values(*first.pose);
    const float* const to = PoseAccess::values(*second.pose);
    const Floats from_weight = all(first.weight * scale);
    const Floats to_weight = all(second.weight * scale);
    for (std::size_t slot = rotations; slot < rotations + bone_count; slot += lanes) {
        const Quaternion start = load4(from + slot, stride) * from_weight;
        const Quaternion next = load4(to + slot, stride);
        store(normalize(mul_add(next, signed_towards(start, next, to_weight), start)), out + slot, stride);
    }
    // The three rows of a vector follow one another.
    for (const std::size_t row : {std::size_t{0}, scales}) {
#pragma GCC unroll 2
        for (std::size_t index = row; index < row + 3 * stride; index += lanes) {
            store(mul_add(load(to + index), to_weight, load(from + index) * from_weight), out + index);
        }
    }
}

/// Blends the floats from `first` to `marks` as plain numbers, and joins the marks from there to `last`.
void blend_numbers_and_marks(std::span<const WeightedPose> inputs, float scale, std::size_t first, std::size_t marks,
                             std::size_t last, Pose& out) {
    for (std::size_t index = first; index < marks; index += lanes) {
        Floats sum = all(0.0F);
        for (const WeightedPose& input : inputs) {
            if (input.weight > 0.0F) {
                sum = mul_add(load(PoseAccess::values(*input.pose) + index), all(input.weight * scale), sum);
            }
        }
        store(sum, PoseAccess::values(out) + index);
    }
    const hn::CappedTag<std::uint8_t, lane_alignment> bytes;
    for (std::size_t byte = marks * sizeof(float); byte < last * sizeof(float); byte += hn::Lanes(bytes)) {
        auto any = hn::Zero(bytes);
        for (const WeightedPose& input : inputs) {
            if (input.weight > 0.0F) {
                any = hn::Or(any, hn::Load(bytes, PoseAccess::marks(*input.pose) + byte));
            }
        }
        hn::Store(any, bytes, PoseAccess::marks(out) + byte);
    }
}

/// The rotation with its angle, on the short arc, times any share.
HWY_INLINE Quaternion share_of(const Quaternion& rotation, Floats share) {
    const Quaternion identity{zero_quaternion().v, all(1.0F)};
    const Quaternion near = rotation * signed_towards(identity, rotation, all(1.0F));
    const SineCosine turned = sine_cosine(share * hn::Sqrt(squared_arc_between(identity, near)));
    return {normalize(near.v) * turned.sine, turned.cosine};
}

/// Lays one pose over another, a vector of channels at a time.
class Layering {
public:
    Layering(const Pose& layer, const LayerOptions& options, Pose& pose)
        : layout_(PoseAccess::layout(pose)),
          options_(options),
          layer_(layer),
          pose_(pose),
          above_(PoseAccess::values(layer)),
          defaults_(layout_.defaults.data()),
          values_(PoseAccess::values(pose)) {}

    void bones(std::size_t slot) {
        const Floats weight = masked_weights(slot);
        numbers(Property::translation, slot, claim(Property::translation, slot, weight), transform_mode());
        const Floats rotation_weight = claim(Property::rotation, slot, weight);
        rotations(slot, rotation_weight);
        scales(slot, claim(Property::scale, slot, weight));
        if (PoseAccess::uses_rare_rows(pose_)) {
            numbers(Property::euler, slot, rotation_weight, transform_mode());
            for (const Property property : {Property::free_rotation, Property::physics, Property::bone_visibility}) {
                numbers(property, slot, claim(property, slot, weight), options_.mode);
            }
        }
    }

    /// All single numbers follow the morphs, in one row.
    void single_numbers(std::size_t column) {
        numbers(Property::morph, column, claim(Property::morph, column, masked_weights(layout_.stride + column)),
                options_.mode);
    }

private:
    [[nodiscard]] LayerMode transform_mode() const {
        return options_.mode == LayerMode::add ? LayerMode::add : LayerMode::override;
    }

    /// From that place in the mask on.
    [[nodiscard]] Floats masked_weights(std::size_t place) const {
        const Floats mask =
            options_.mask != nullptr ? hn::LoadU(tag, PoseAccess::weights(*options_.mask) + place) : all(1.0F);
        return hn::Min(mask * all(options_.weight), all(options_.mode == LayerMode::add ? 1e6F : 1.0F));
    }

    /// The weight where the layer has written the channel, and 0 elsewhere. Marks those in the pose.
    Floats claim(Property property, std::size_t column, Floats weight) {
        const hn::Rebind<std::uint8_t, Tag> bytes;
        const hn::RebindToSigned<Tag> integers;
        const std::size_t mark = layout_.rows(property).marks + column;
        const auto written = hn::PromoteTo(integers, hn::LoadU(bytes, PoseAccess::marks(layer_) + mark));
        const auto taken = hn::IfThenElseZero(hn::RebindMask(integers, hn::Gt(weight, all(0.0F))), written);
        std::uint8_t* const marks = PoseAccess::marks(pose_) + mark;
        hn::StoreU(hn::Or(hn::LoadU(bytes, marks), hn::DemoteTo(bytes, taken)), bytes, marks);
        return weight * hn::ConvertTo(tag, taken);
    }

    void numbers(Property property, std::size_t column, Floats weight, LayerMode mode) {
        for (std::size_t component = 0; component < component_count(property); ++component) {
            const std::size_t index = layout_.rows(property).values + component * layout_.stride + column;
            const Floats beneath = load(values_ + index);
            const Floats above = load(above_ + index);
            if (mode == LayerMode::add) {
                store(mul_add(above - load(defaults_ + index), weight, beneath), values_ + index);
            } else {
                store(mix(beneath, mode == LayerMode::maximum ? hn::Max(beneath, above) : above, weight),
                      values_ + index);
            }
        }
    }

    void scales(std::size_t slot, Floats weight) {
        if (options_.mode != LayerMode::add) {
            numbers(Property::scale, slot, weight, LayerMode::override);
            return;
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t index = layout_.rows(Property::scale).values + axis * layout_.stride + slot;
            const Floats rest = load(defaults_ + index);
            const Floats beneath = load(values_ + index);
            // From a rest of 0 there is no ratio, and the layer's scale is simply added.
            const Floats ratio = hn::IfThenElse(hn::Eq(rest, all(0.0F)), all(1.0F), beneath / rest);
            store(mul_add((load(above_ + index) - rest) * ratio, weight, beneath), values_ + index);
        }
    }

    void rotations(std::size_t slot, Floats weight) {
        const std::size_t index = layout_.rows(Property::rotation).values + slot;
        const Quaternion beneath = load4(values_ + index, layout_.stride);
        const Quaternion above = load4(above_ + index, layout_.stride);
        Quaternion result = above;
        if (options_.mode == LayerMode::add) {
            result = beneath * share_of(conjugate(load4(defaults_ + index, layout_.stride)) * above, weight);
        } else {
            result = normalize(mul_add(above, signed_towards(beneath, above, weight), beneath * (all(1.0F) - weight)));
            result = choose(hn::Eq(weight, all(1.0F)), above, result);
        }
        store(choose(hn::Eq(weight, all(0.0F)), beneath, result), values_ + index, layout_.stride);
    }

    const PoseLayout& layout_;
    const LayerOptions& options_;
    const Pose& layer_;
    Pose& pose_;
    const float* above_;
    const float* defaults_;
    float* values_;
};

}  // namespace

void blend_poses(std::span<const WeightedPose> inputs, float scale, Pose& out) {
    const PoseLayout& layout = PoseAccess::layout(out);
    if (inputs.size() == 2 && inputs[0].weight > 0.0F && inputs[1].weight > 0.0F) {
        blend_two_transforms(inputs[0], inputs[1], scale, layout, PoseAccess::values(out));
    } else {
        blend_transforms(inputs, scale, layout, PoseAccess::values(out));
    }
    blend_numbers_and_marks(inputs, scale, layout.rows(Property::morph).values,
                            layout.rows(Property::translation).marks / sizeof(float), layout.common_size, out);
    if (PoseAccess::uses_rare_rows(out)) {
        blend_numbers_and_marks(inputs, scale, layout.common_size,
                                layout.rows(Property::free_rotation).marks / sizeof(float), layout.size, out);
    }
}

void apply_layer(const Pose& layer, const LayerOptions& options, Pose& pose) {
    const PoseLayout& layout = PoseAccess::layout(pose);
    Layering layering{layer, options, pose};
    for (std::size_t slot = 0; slot < layout.bone_count; slot += lanes) {
        layering.bones(slot);
    }
    for (std::size_t column = 0; column < layout.number_count; column += lanes) {
        layering.single_numbers(column);
    }
}

}  // namespace sinew::detail::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew::detail::kernels {

HWY_EXPORT(blend_poses);
HWY_EXPORT(apply_layer);

void blend_poses(std::span<const WeightedPose> inputs, float scale, Pose& out) noexcept {
    HWY_DYNAMIC_DISPATCH(blend_poses)(inputs, scale, out);
}

void apply_layer(const Pose& layer, const LayerOptions& options, Pose& pose) noexcept {
    HWY_DYNAMIC_DISPATCH(apply_layer)(layer, options, pose);
}

}  // namespace sinew::detail::kernels
#endif
