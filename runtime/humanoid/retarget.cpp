#include <sinew/runtime/retarget.hpp>

#include "runtime/baking/sample_times.hpp"
#include "runtime/humanoid/foot_correction.hpp"
#include "runtime/humanoid/pose_recorder.hpp"
#include "runtime/humanoid/posture_sampling.hpp"
#include "runtime/pose_layout.hpp"
#include "runtime/target_table.hpp"
#include "src/channel_bytes.hpp"
#include "src/check.hpp"

#include <algorithm>

namespace sinew {
namespace {

using detail::concat;
using detail::HumanoidPlan;
using detail::ModelTargets;

std::string place_of(const Clip& clip) { return concat("clip ", detail::quote(clip.name())); }

const ModelTargets& targets_of(const Model& model) { return detail::DerivedData::get<ModelTargets>(model); }

bool has_same_build(const HumanoidPlan& one, const HumanoidPlan& other) noexcept {
    constexpr float tolerance = 0.01F;  // Leg lengths.
    return std::ranges::all_of(detail::body_roles, [&](BoneRole role) {
        return detail::is_detail(role) ||
               glm::distance(one.t_pose.offset(role) / one.t_pose.leg_length,
                             other.t_pose.offset(role) / other.t_pose.leg_length) < tolerance;
    });
}

std::vector<Channel> body_channels(const ClipPtr& clip, const Humanoid& source, const Humanoid& target,
                                   const RetargetOptions& options, detail::WorkMeter& meter) {
    const HumanoidPlan& from = HumanoidPlan::of(source);
    const HumanoidPlan& to = HumanoidPlan::of(target);
    const bool stretches = has_same_build(from, to);  // On another build, it would look like dislocation.
    detail::PoseRecorder recorder{*to.model};
    Pose pose{*to.model};
    const auto record = [&](float time, const HumanoidPose& original) {
        HumanoidPose posture = original;
        for (HumanoidPose::Joint& joint : posture.joints) {
            joint.shift = stretches ? joint.shift : glm::vec3{0.0F};
        }
        if (options.correct_feet) {
            detail::correct_feet(to, detail::foot_heights(from, original), posture);
        }
        pose.reset();
        target.write(posture, pose);
        recorder.add(time, pose);
        meter.check_bytes(recorder.bytes());
    };
    meter.add_to_each_moment(*to.model);
    detail::sample_postures(Binding{*from.model, clip}, source, !to.model->rig().gaze, meter, record);
    return std::move(recorder).finish();
}

/// Whether the clip has anything to say of the body, as opposed to the face or the camera alone.
bool moves_bones(const Clip& clip, const ModelTargets& source) {
    bool names_bones = false;
    for (const Channel& channel : clip.channels()) {
        if (detail::is_bone_property(channel.property)) {
            names_bones = true;
            if (!source.match(channel.target, channel.property).empty()) {
                return true;
            }
        }
    }
    if (names_bones) {
        detail::fail(Code::unmatched_channel, place_of(clip),
                     "none of its bones are in the source skeleton; the source must be the model that it was made for");
    }
    return false;
}

bool is_idle(const Channel& channel) {
    const Curve* const curve = std::get_if<Curve>(&channel.source);
    return curve != nullptr && std::ranges::all_of(curve->values, [](float value) { return value == 0.0F; });
}

/// Finds the channel of a clip that drives each of the target's morphs.
class FaceMap {
public:
    FaceMap(const HumanoidPlan& source, const HumanoidPlan& target)
        : source_(source), target_(target), finder_(*target.model), drivers_(target.model->morphs().size()) {}

    /// Gives the channel those that have none yet of the morphs of its name, or else of those that show its role.
    /// False if there are no such morphs.
    bool offer(const Channel& channel) {
        std::optional<std::vector<std::uint32_t>> morphs = finder_.find(channel.target, channel.property);
        if (!morphs) {
            return true;
        }
        if (morphs->empty()) {
            for (const MorphIndex morph : target_.face[static_cast<std::size_t>(role_of(channel))]) {
                morphs->push_back(morph.value());
            }
        }
        for (const std::uint32_t morph : *morphs) {
            drivers_[morph] = drivers_[morph] != nullptr ? drivers_[morph] : &channel;
        }
        return !morphs->empty();
    }

    /// By morph.
    [[nodiscard]] const std::vector<const Channel*>& drivers() const noexcept { return drivers_; }

private:
    [[nodiscard]] MorphRole role_of(const Channel& channel) const {
        if (channel.target.morph_role != MorphRole::none) {
            return channel.target.morph_role;
        }
        const std::optional<std::uint32_t> own =
            targets_of(*source_.model).find_first(channel.target, channel.property);
        return own ? source_.morph_roles[*own] : guess_morph_role(channel.target.name);
    }

    const HumanoidPlan& source_;
    const HumanoidPlan& target_;
    detail::TargetFinder finder_;
    std::vector<const Channel*> drivers_;
};

/// A morph takes the first of its channels that is not idle, or else the last.
void add_face(const Clip& clip, const HumanoidPlan& source, const HumanoidPlan& target, const detail::WorkMeter& meter,
              ClipBuilder& out, detail::Report& report) {
    FaceMap map{source, target};
    std::vector<const Channel*> idle;
    std::string missed;
    for (const Channel& channel : clip.channels()) {
        if (channel.property == Property::morph && is_idle(channel)) {
            idle.push_back(&channel);
        } else if (channel.property == Property::morph && !map.offer(channel)) {
            missed += concat(missed.empty() ? "" : ", ", detail::quote(channel.target.name));
        }
    }
    std::for_each(idle.rbegin(), idle.rend(), [&map](const Channel* channel) { map.offer(*channel); });

    std::uint64_t bytes = 0;
    for (std::uint32_t morph = 0; morph < map.drivers().size(); ++morph) {
        if (const Channel* const driver = map.drivers()[morph]) {
            meter.check_bytes(bytes += detail::bytes_of(*driver));
            out.channels.emplace_back(*driver).target = {target.model->morphs()[morph].name, morph};
        }
    }
    if (!missed.empty()) {
        report.warn(Code::unmatched_channel, place_of(clip), "the model has no morph for " + missed);
    }
}

/// The channels that mean the same on any body.
bool comes_along(const Channel& channel, const Model& target) {
    return channel.property == Property::number || channel.property == Property::visibility ||
           channel.property == Property::ragdoll || channel.property == Property::foot_placement ||
           (channel.property == Property::gaze && target.rig().gaze);
}

}  // namespace

Result<ClipPtr> retarget(const ClipPtr& clip, const Humanoid& source, const Humanoid& target,
                         const RetargetOptions& options) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        detail::require_given(clip, "clip");
        if (clip->duration() > detail::longest_sampled_clip) {
            detail::fail(Code::limit_exceeded, place_of(*clip),
                         concat("it lasts ", clip->duration(), " s; at most ", detail::longest_sampled_clip,
                                " s can be retargeted"));
        }
        detail::WorkMeter meter{source.model(), *clip, options.limits};
        ClipBuilder out = clip->edit();
        out.additive = false;
        std::erase_if(out.channels, [&](const Channel& channel) { return !comes_along(channel, target.model()); });
        if (moves_bones(*clip, targets_of(source.model()))) {
            std::ranges::move(body_channels(clip, source, target, options, meter), std::back_inserter(out.channels));
        }
        add_face(*clip, HumanoidPlan::of(source), HumanoidPlan::of(target), meter, out, report);
        return report.take(std::move(out).build());
    });
}

}  // namespace sinew
