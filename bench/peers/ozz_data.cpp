#include "bench/peers/ozz_data.hpp"

#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>

#include <cmath>
#include <stdexcept>
#include <string>

namespace sinew::bench {
namespace {

namespace offline = ozz::animation::offline;

ozz::math::Transform to_ozz_transform(const Transform& transform) {
    const auto& [translation, rotation, scale] = transform;
    return {{translation.x, translation.y, translation.z},
            {rotation.x, rotation.y, rotation.z, rotation.w},
            {scale.x, scale.y, scale.z}};
}

void read_value(const float* from, ozz::math::Float3& to) { to = {from[0], from[1], from[2]}; }
void read_value(const float* from, ozz::math::Quaternion& to) { to = {from[0], from[1], from[2], from[3]}; }

/// ozz interpolates every key, so a step is a second key just before the next.
template <class Keys>
void copy_keys(const Curve& curve, Keys& keys) {
    const std::size_t width = curve.values.size() / curve.times.size();
    keys.clear();
    for (std::size_t index = 0; index < curve.times.size(); ++index) {
        typename Keys::value_type key{curve.times[index], {}};
        read_value(&curve.values[index * width], key.value);
        keys.push_back(key);
        if (curve.interpolation == Interpolation::step && index + 1 < curve.times.size()) {
            keys.push_back({std::nextafter(curve.times[index + 1], 0.0F), key.value});
        }
    }
}

void copy_channel(const Channel& channel, const OzzSkeleton& skeleton, offline::RawAnimation& raw) {
    const auto* curve = std::get_if<Curve>(&channel.source);
    if (curve == nullptr || channel.basis != Basis::absolute || !channel.target.index ||
        (curve->interpolation != Interpolation::linear && curve->interpolation != Interpolation::step)) {
        throw std::runtime_error("ozz has no curve like that of " + channel.target.name);
    }
    const auto track = [&]() -> auto& { return raw.tracks[skeleton.joint_of_bone.at(*channel.target.index)]; };
    switch (channel.property) {
        case Property::translation: copy_keys(*curve, track().translations); break;
        case Property::rotation: copy_keys(*curve, track().rotations); break;
        case Property::scale: copy_keys(*curve, track().scales); break;
        default: throw std::runtime_error("ozz has no channel like that of " + channel.target.name);
    }
}

}  // namespace

OzzSkeleton to_ozz(const Skeleton& skeleton) {
    // Children first, so that each joint is whole when it joins its parent. It is named by its index.
    offline::RawSkeleton raw;
    std::vector<offline::RawSkeleton::Joint> joints(skeleton.size());
    for (auto bone = skeleton.depth_order().rbegin(); bone != skeleton.depth_order().rend(); ++bone) {
        offline::RawSkeleton::Joint& joint = joints[*bone];
        joint.name = std::to_string(bone->value());
        joint.transform = to_ozz_transform(skeleton[*bone].rest);
        const BoneIndex parent = skeleton[*bone].parent;
        auto& siblings = parent.valid() ? joints[parent].children : raw.roots;
        siblings.insert(siblings.begin(), std::move(joint));
    }

    OzzSkeleton result{offline::SkeletonBuilder{}(raw), std::vector<std::size_t>(skeleton.size())};
    if (!result.joints) {
        throw std::runtime_error("ozz refuses the skeleton");
    }
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
        result.joint_of_bone[std::stoul(result.joints->joint_names()[joint])] = joint;
    }
    return result;
}

ozz::unique_ptr<ozz::animation::Animation> to_ozz(const Clip& clip, const Skeleton& bones,
                                                  const OzzSkeleton& skeleton) {
    offline::RawAnimation raw;
    raw.duration = clip.duration() > 0.0F ? clip.duration() : 1.0F;  // ozz wants a length for a still pose too.
    raw.tracks.resize(bones.size());
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        const ozz::math::Transform rest = to_ozz_transform(bones.bones()[bone].rest);
        raw.tracks[skeleton.joint_of_bone[bone]] = {
            {{0.0F, rest.translation}}, {{0.0F, rest.rotation}}, {{0.0F, rest.scale}}};
    }
    for (const Channel& channel : clip.channels()) {
        copy_channel(channel, skeleton, raw);
    }

    offline::RawAnimation optimised;
    ozz::unique_ptr<ozz::animation::Animation> animation;
    if (offline::AnimationOptimizer{}(raw, *skeleton.joints, &optimised)) {
        animation = offline::AnimationBuilder{}(optimised);
    }
    if (!animation) {
        throw std::runtime_error("ozz refuses the clip " + clip.name());
    }
    return animation;
}

ozz::math::Float4x4 to_ozz(const glm::mat4& matrix) {
    ozz::math::Float4x4 result;
    for (int column = 0; column < 4; ++column) {
        result.cols[column] = ozz::math::simd_float4::LoadPtrU(&matrix[column].x);
    }
    return result;
}

glm::mat4 from_ozz(const ozz::math::Float4x4& matrix) {
    glm::mat4 result;
    for (int column = 0; column < 4; ++column) {
        ozz::math::StorePtrU(matrix.cols[column], &result[column].x);
    }
    return result;
}

}  // namespace sinew::bench
