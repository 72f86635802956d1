#include "runtime/animation/motion.hpp"

#include <glm/geometric.hpp>

namespace sinew::detail {
namespace {

/// Gradient band interpolation (Johansen, 2009): towards each other point the weight falls in a straight
/// line from 1 to 0, and the least of these counts. Along one axis that is a plain blend of two neighbours.
double influence(const Motion::Part& part, std::span<const Motion::Part> parts, const glm::dvec2& place) noexcept {
    double least = 1.0;
    for (const Motion::Part& other : parts) {
        const glm::dvec2 way = glm::dvec2{other.position} - glm::dvec2{part.position};
        if (way != glm::dvec2{0.0}) {
            least = std::min(least, glm::dot(glm::dvec2{other.position} - place, way) / glm::dot(way, way));
        }
    }
    return std::max(least, 0.0);
}

void prepare(Motion::Part& part, AnimationContext& context) {
    part.binding.prepare(context.variables);
    part.root = RootTrack::of(*context.model, part.binding, context.root_motion.options().bone);
    if (!part.binding.clip().events().empty()) {
        context.prepare_events();
    }
}

bool has_no_length(const Motion::Part& part) noexcept { return part.binding.clip().duration() == 0.0F; }

}  // namespace

std::shared_ptr<Motion> Motion::make(const AnimationContext& context) {
    return std::allocate_shared<Motion>(std::pmr::polymorphic_allocator<>{context.memory}, context.memory);
}

std::shared_ptr<const Motion::SharedMask> Motion::bind(const Mask& mask, const AnimationContext& context) {
    if (mask.bones == 1.0F && mask.others == 1.0F && mask.rules.empty()) {
        return nullptr;
    }
    BoundMask bound{*context.model, mask, context.memory};
    return std::allocate_shared<SharedMask>(std::pmr::polymorphic_allocator<>{context.memory},
                                            SharedMask{mask, std::move(bound)});
}

Motion::Part& Motion::add(std::string_view name, ClipPtr clip, AnimationContext& context) {
    Binding binding{*context.model, std::move(clip)};
    Part& part = parts.emplace_back(Part{std::pmr::string{name, context.memory}, std::move(binding)});
    prepare(part, context);
    weighed_at.reset();
    is_endless = is_endless && has_no_length(part);
    return part;
}

Motion::Part& Motion::add_named(std::string_view name, AnimationContext& context) {
    Part& part = add(name, context.require_clip(name), context);
    part.is_named = true;
    return part;
}

void Motion::add(const BlendSpace& space, AnimationContext& context) {
    for (const BlendPoint& point : space.points) {
        add_named(point.clip, context).position = point.position;
    }
    context.prepare_mixing();
    x = context.parameters.declare(space.x);
    y = context.parameters.declare(space.y);
}

void Motion::refresh(AnimationContext& context) {
    for (Part& part : parts) {
        if (ClipPtr clip = part.is_named ? context.clips.find(part.name) : nullptr) {
            part.binding = Binding{*context.model, std::move(clip)};
        }
        prepare(part, context);
    }
    weighed_at.reset();
    is_endless = std::all_of(parts.begin(), parts.end(), has_no_length);
}

Motion::Blend Motion::blend(const Parameters& parameters) const noexcept {
    Blend blend;
    const glm::dvec2 place{parameters.get(x), parameters.get(y)};
    double total = 0.0;
    double timed_total = 0.0;
    double length = 0.0;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const double weight = influence(parts[index], parts, place);
        blend.weights[index] = static_cast<float>(weight);
        blend.leader = blend.weights[index] > blend.weights[blend.leader] ? index : blend.leader;
        total += weight;
        timed_total += has_no_length(parts[index]) ? 0.0 : weight;
        length += weight * parts[index].binding.clip().duration();
    }
    for (float& weight : std::span{blend.weights}.first(parts.size())) {
        weight = total > 0.0 ? static_cast<float>(weight / total) : 0.0F;
    }
    blend.length = length > 0.0 ? length / timed_total : 1.0;
    return blend;
}

}  // namespace sinew::detail
