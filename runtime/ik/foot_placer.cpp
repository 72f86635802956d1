#include "runtime/ik/foot_placer.hpp"

#include "runtime/host_numbers.hpp"

#include <sinew/runtime/surroundings.hpp>

namespace sinew::detail {
namespace {

constexpr glm::vec3 up{0.0F, 1.0F, 0.0F};

/// The ground within a step's height of the character's own level, under a place in model space.
std::optional<GroundPoint> ground_under(const glm::vec3& place, float max_step, const Footing& footing) noexcept {
    const Placement& placement = footing.placement;
    const glm::dvec3 from =
        placement.position + glm::dvec3{placement.rotation * (glm::vec3{place.x, max_step, place.z} * placement.scale)};
    if (!is_usable_place(from)) {
        return std::nullopt;
    }
    std::optional<GroundPoint> ground = footing.terrain->find_ground(from, 2.0 * max_step * placement.scale);
    const bool is_usable = ground && std::abs(ground->position.y) <= furthest_place && make_unit(ground->normal) &&
                           ground->normal.y > 0.0F;
    return is_usable ? ground : std::nullopt;
}

/// How much of a difference is left after smoothing for that long.
double share_kept(double seconds, double smoothing) noexcept {
    return smoothing > 0.0 ? std::exp(-seconds / smoothing) : 0.0;
}

}  // namespace

FootPlacer::FootPlacer(const Model& model, std::pmr::memory_resource* memory)
    : model_(model), feet_(model.rig().foot_placement ? model.rig().foot_placement->legs.size() : 0, memory) {}

BoneIndex FootPlacer::foot_bone(const FootPlacement::Leg& leg) const noexcept {
    return leg.foot.valid() ? leg.foot : model_.rig().ik_chains[leg.chain].effector;
}

void FootPlacer::feel_ground(const FootPlacement::Leg& leg, const Footing& footing, Foot& foot) const noexcept {
    const FootPlacement& settings = *model_.rig().foot_placement;
    GroundPoint ground =
        ground_under(foot.ankle, settings.max_step, footing).value_or(GroundPoint{footing.placement.position});
    if (leg.toe_length > 0.0F) {
        const glm::quat rest = rotation_of(model_.skeleton().rest_matrices()[foot_bone(leg)]);
        const glm::vec3 ahead = foot.rotation * glm::conjugate(rest) * glm::vec3{0.0F, 0.0F, leg.toe_length};
        if (const std::optional<GroundPoint> toe = ground_under(foot.ankle + ahead, settings.max_step, footing)) {
            // What the slope under the ankle explains is met by tilting. Any more is a step, which lifts the foot.
            const glm::vec3 way = flattened(footing.placement.rotation * ahead * footing.placement.scale, up);
            ground.position.y =
                std::max(ground.position.y, toe->position.y + glm::dot(way, ground.normal) / ground.normal.y);
        }
    }
    // A height that lies far off, or is no number, would take long to be smoothed away, or for ever.
    constexpr double most_steps_off = 100.0;
    const double last = foot.ground_height.value_or(HUGE_VAL);
    const bool smooths =
        std::abs(last - ground.position.y) < most_steps_off * settings.max_step * footing.placement.scale;
    const double kept = smooths ? share_kept(footing.seconds, settings.smoothing) : 0.0;
    foot.ground_height = smooths ? std::lerp(ground.position.y, last, kept) : ground.position.y;
    foot.ground_normal = glm::mix(ground.normal, foot.ground_normal, static_cast<float>(kept));
}

void FootPlacer::place_hips(const Footing& footing, float weight) noexcept {
    // They drop with the lowest foot, which must reach the ground, but rise more gently than it does.
    constexpr double slowness = 4.0;
    const FootPlacement& settings = *model_.rig().foot_placement;
    const double scale = footing.placement.scale;
    const float lowest = std::ranges::min(feet_, {}, &Foot::lift).lift;
    const double wanted = footing.placement.position.y + lowest * scale;
    const double behind =
        (wanted - hips_height_.value_or(wanted)) * share_kept(footing.seconds, slowness * settings.smoothing);
    const double lag = behind > 0.0 ? std::min(behind / scale, settings.max_step / 2.0) : 0.0;
    hips_height_ = wanted - lag * scale;
    hips_lift_ = lowest - weight * static_cast<float>(lag);
}

bool FootPlacer::measure(const Footing& footing, Pose& work) noexcept {
    const float weight = feet_.empty() ? 0.0F : std::min(work.value(Property::foot_placement), 1.0F);
    if (footing.terrain == nullptr || !(weight > 0.0F) || !(footing.placement.scale > 0.0F)) {
        reset();
        return false;
    }
    const FootPlacement& settings = *model_.rig().foot_placement;
    const LocalTransforms transforms{work};
    const std::vector<Slot>& slots = transforms.layout().slots;
    bool moves = false;
    for (std::size_t index = 0; index < feet_.size(); ++index) {
        const FootPlacement::Leg& leg = settings.legs[index];
        const IkChain& chain = model_.rig().ik_chains[leg.chain];
        Foot& foot = feet_[index];
        foot.ankle = transforms.model_position(slots[chain.effector]);
        foot.rotation = transforms.model_rotation(slots[foot_bone(leg)]);
        foot.goal_place = chain.goal.valid() ? transforms.model_position(slots[chain.goal]) : foot.ankle;
        feel_ground(leg, footing, foot);

        // A foot that is lifted off the ground tilts less with it.
        const float ankle_height = model_.skeleton().rest_matrices()[chain.effector][3].y;
        const float planted = std::clamp(1.0F - 2.0F * (foot.ankle.y - ankle_height) / settings.max_step, 0.0F, 1.0F);
        const glm::vec3 normal = glm::conjugate(footing.placement.rotation) * glm::normalize(foot.ground_normal);
        const float slope = std::acos(std::clamp(normal.y, -1.0F, 1.0F));
        const float tilt = std::min(slope, settings.max_tilt) * planted;
        foot.tilt = share_of(rotation_between(up, normal), slope > 0.0F ? weight * tilt / slope : 0.0F);

        const auto level =
            static_cast<float>((*foot.ground_height - footing.placement.position.y) / footing.placement.scale);
        const float sole_clearance = ankle_height * (1.0F / std::cos(tilt) - 1.0F);
        foot.lift = weight * (std::clamp(level, -settings.max_step, settings.max_step) + sole_clearance);
        moves = moves || std::abs(foot.lift) > 1e-6F || tilt > 0.0F;
    }
    place_hips(footing, weight);
    return moves || std::abs(hips_lift_) > 1e-6F;
}

void FootPlacer::prepare(Pose& work, std::span<std::optional<glm::vec3>> goals) noexcept {
    const FootPlacement& settings = *model_.rig().foot_placement;
    LocalTransforms transforms{work};
    const std::vector<Slot>& slots = transforms.layout().slots;
    transforms.set_model_position(slots[settings.hips],
                                  transforms.model_position(slots[settings.hips]) + up * hips_lift_);
    for (std::size_t index = 0; index < feet_.size(); ++index) {
        const IkChainIndex chain = settings.legs[index].chain;
        Foot& foot = feet_[index];
        foot.is_pending = true;
        goals[chain] = foot.ankle + up * foot.lift;
        work.set_ik(chain, 1.0F);
        // Other chains may hang on the goal bone, as a toe's does.
        if (const BoneIndex goal = model_.rig().ik_chains[chain].goal; goal.valid()) {
            transforms.set_model_position(slots[goal], foot.goal_place + up * foot.lift);
            transforms.set_model_rotation(slots[goal], foot.tilt * transforms.model_rotation(slots[goal]));
        }
    }
}

void FootPlacer::finish(IkChainIndex chain, LocalTransforms& transforms) noexcept {
    for (std::size_t index = 0; index < feet_.size(); ++index) {
        const FootPlacement::Leg& leg = model_.rig().foot_placement->legs[index];
        if (leg.chain == chain && std::exchange(feet_[index].is_pending, false)) {
            transforms.set_model_rotation(transforms.layout().slots[foot_bone(leg)],
                                          feet_[index].tilt * feet_[index].rotation);
        }
    }
}

void FootPlacer::reset() noexcept {
    std::fill(feet_.begin(), feet_.end(), Foot{});
    hips_height_.reset();
}

FootPlacer::Kept FootPlacer::keep() const { return {{feet_.begin(), feet_.end()}, hips_height_}; }

void FootPlacer::resume(const Kept& kept) noexcept {
    if (kept.feet.size() == feet_.size()) {
        std::copy(kept.feet.begin(), kept.feet.end(), feet_.begin());
        hips_height_ = kept.hips_height;
    }
}

void FootPlacer::shift_origin(const glm::dvec3& shift) noexcept {
    if (hips_height_) {
        *hips_height_ -= shift.y;
    }
    for (Foot& foot : feet_) {
        if (foot.ground_height) {
            *foot.ground_height -= shift.y;
        }
    }
}

}  // namespace sinew::detail
