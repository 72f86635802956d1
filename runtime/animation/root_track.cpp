#include "runtime/animation/root_track.hpp"

#include "runtime/bound_clip.hpp"
#include "runtime/local_transforms.hpp"

#include <numbers>

namespace sinew {
namespace detail {
namespace {

constexpr double samples_per_second = 120.0;
constexpr double most_steps = 1U << 15U;
/// Each step samples a whole pose, so a huge model gets fewer.
constexpr double most_sampled_items = 1U << 27U;

glm::dvec3 turned(double yaw, const glm::dvec3& vector) noexcept {
    const double sine = std::sin(yaw);
    const double cosine = std::cos(yaw);
    return {cosine * vector.x + sine * vector.z, vector.y, cosine * vector.z - sine * vector.x};
}

RootMotion inverse(const RootMotion& motion) noexcept {
    return {turned(-motion.yaw, -motion.translation), -motion.yaw};
}

RootMotion repeated(RootMotion motion, std::uint64_t times) noexcept {
    RootMotion sum;
    for (; times > 0; times /= 2, motion = motion * motion) {
        sum = times % 2 == 1 ? sum * motion : sum;
    }
    return sum;
}

glm::quat yaw_rotation(double yaw, const glm::vec3& up = {0.0F, 1.0F, 0.0F}) noexcept {
    return glm::angleAxis(static_cast<float>(std::remainder(yaw, 2.0 * std::numbers::pi)), up);
}

BoneIndex parent_of(const Pose& pose, BoneIndex bone) noexcept {
    const PoseLayout& layout = PoseAccess::layout(pose);
    return layout.links[layout.slots[bone]].parent;
}

glm::mat4 model_matrix(const Pose& pose, BoneIndex bone) noexcept {
    glm::mat4 matrix{1.0F};
    for (; bone.valid(); bone = parent_of(pose, bone)) {
        matrix = to_matrix(pose.local(bone)) * matrix;
    }
    return matrix;
}

bool is_placed(const Pose& sampled, BoneIndex bone) noexcept {
    for (; bone.valid(); bone = parent_of(sampled, bone)) {
        if (sampled.is_written(Property::translation, bone) || sampled.is_written(Property::rotation, bone)) {
            return true;
        }
    }
    return false;
}

}  // namespace

RootMotion operator*(const RootMotion& first, const RootMotion& second) noexcept {
    return {first.translation + turned(first.yaw, second.translation), first.yaw + second.yaw};
}

std::shared_ptr<const RootTrack> RootTrack::of(const Model& model, const Binding& binding, BoneIndex bone) {
    const BoundClip& bound = BoundClip::of(binding);
    if (bone >= model.skeleton().size() || !is_placed(bound.start, bone)) {
        return nullptr;
    }
    const std::scoped_lock lock{bound.root_tracks.mutex};
    for (const auto& [known, track] : bound.root_tracks.by_bone) {
        if (known == bone) {
            return track;
        }
    }
    return bound.root_tracks.by_bone.emplace_back(bone, std::make_shared<const RootTrack>(model, binding, bone)).second;
}

RootTrack::RootTrack(const Model& model, const Binding& binding, BoneIndex bone) : bone_(bone) {
    record(model, binding);
    find_carriers(model.skeleton(), BoundClip::of(binding).start);
}

void RootTrack::record(const Model& model, const Binding& binding) {
    const double duration = binding.clip().duration();
    const auto items =
        static_cast<double>(model.skeleton().size() + model.morphs().size() + binding.clip().channels().size());
    const double steps =
        std::max(std::round(std::min({duration * samples_per_second, most_steps, most_sampled_items / items})), 1.0);
    samples_.resize(static_cast<std::size_t>(steps) + 1);
    Pose pose{model};
    glm::quat first = no_rotation;
    double yaw = 0.0;
    for (std::size_t index = 0; index < samples_.size(); ++index) {
        sample(binding, duration * static_cast<double>(index) / steps, pose);
        const Transform place = to_transform(model_matrix(pose, bone_));
        first = index == 0 ? place.rotation : first;
        const glm::quat turn = place.rotation * glm::conjugate(first);
        yaw += std::remainder(2.0 * std::atan2(double{turn.y}, double{turn.w}) - yaw, 2.0 * std::numbers::pi);
        const glm::vec4 next{place.translation, static_cast<float>(yaw)};
        samples_[index] = is_finite(next) ? next : glm::vec4{0.0F};
    }
}

void RootTrack::find_carriers(const Skeleton& skeleton, const Pose& sampled) {
    std::vector<bool> is_carried(skeleton.size());
    for (const BoneIndex bone : skeleton.depth_order()) {
        if (skeleton[bone].parent.valid() && is_carried[skeleton[bone].parent]) {
            is_carried[bone] = true;
        } else if (bone == bone_ ||
                   (sampled.is_written(Property::translation, bone) && !skeleton.is_ancestor(bone, bone_))) {
            is_carried[bone] = true;
            carriers_.push_back(bone);
        }
    }
}

RootMotion RootTrack::travel_to(double phase, const RootMotionOptions& options) const noexcept {
    const double along = std::clamp(phase, 0.0, 1.0) * static_cast<double>(samples_.size() - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(along), samples_.size() - 2);
    const glm::dvec4 now =
        glm::mix(glm::dvec4{samples_[index]}, glm::dvec4{samples_[index + 1]}, along - static_cast<double>(index));
    const double yaw = options.yaw ? now.w : 0.0;
    // The turn is about the bone, so that it stays where it started.
    const glm::dvec3 way = glm::dvec3{now} - turned(yaw, glm::dvec3{samples_.front()});
    return {{options.horizontal ? way.x : 0.0, options.vertical ? way.y : 0.0, options.horizontal ? way.z : 0.0}, yaw};
}

RootMotion RootTrack::between(const Course& course, double from, double to,
                              const RootMotionOptions& options) const noexcept {
    const auto along = [&](double first, double last) {
        RootMotion sum;
        course.for_each_pass(first, last, [&](const Pass& pass) {
            sum = sum * (inverse(travel_to(pass.from, options)) * travel_to(pass.to, options));
        });
        return sum;
    };
    // Any course that repeats is back at its phase and its direction after two lengths.
    constexpr double lap = 2.0;
    constexpr double most_laps = 0x1p32;
    if (!course.repeats() || std::abs(to - from) < 2.0 * lap) {
        return along(from, to);
    }
    const double start = std::fmod(from, lap);
    const auto laps = static_cast<std::uint64_t>(std::min(std::abs(to - from) / lap, most_laps));
    return repeated(along(start, start + std::copysign(lap, to - from)), laps) *
           along(start, start + std::fmod(to - from, lap));
}

void RootTrack::remove(double phase, const RootMotionOptions& options, Pose& pose) const noexcept {
    const RootMotion back = inverse(travel_to(phase, options));
    LocalTransforms transforms{pose};
    for (const BoneIndex bone : carriers_) {
        const Slot slot = transforms.layout().slots[bone];
        const glm::mat4 parent = model_matrix(pose, parent_of(pose, bone));
        const glm::dvec3 place{parent * glm::vec4{transforms.translation(slot), 1.0F}};
        pose.set_translation(bone, into_frame(parent, glm::vec3{(back * RootMotion{place}).translation}));
        if (back.yaw != 0.0) {
            // Not by the setter, which would drop the bone's Euler angles.
            PoseAccess::claim(pose, Property::rotation, bone);
            transforms.set_rotation(slot, turn_in_frame(parent, yaw_rotation(back.yaw)) * transforms.rotation(slot));
        }
    }
}

}  // namespace detail

Placement moved_by(const Placement& placement, const RootMotion& motion, const HostSpace& space) noexcept {
    const glm::quat turn = detail::yaw_rotation(motion.yaw, space.direction_to_host({0.0F, 1.0F, 0.0F}));
    return {placement.position +
                glm::normalize(glm::dquat{placement.rotation}) * motion.translation * double{placement.scale},
            glm::normalize(placement.rotation * turn), placement.scale};
}

}  // namespace sinew
