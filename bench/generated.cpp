#include "bench/generated.hpp"

#include <array>
#include <cmath>
#include <random>

namespace sinew::bench {
namespace {

constexpr float bone_length = 0.1F;

std::string bone_name(std::size_t bone) { return "bone " + std::to_string(bone); }

Mesh generate_mesh(std::size_t bones, std::size_t count) {
    Mesh mesh;
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        const float along = static_cast<float>(vertex) / static_cast<float>(count);
        mesh.vertices.positions.emplace_back(static_cast<float>(vertex % 2), along, 0.0F);
        mesh.vertices.normals.emplace_back(0.0F, 0.0F, 1.0F);
        std::array<Influence, 4> influences{};
        for (std::size_t slot = 0; slot < influences.size(); ++slot) {
            influences[slot] = {PaletteIndex{(vertex * bones / count + slot) % bones}, 1.0F};
        }
        mesh.vertices.influences.push_back(std::span{influences}.first(1 + vertex % influences.size()));
        if (const auto index = static_cast<VertexIndex>(vertex); index >= 2) {
            mesh.indices.insert(mesh.indices.end(), {index - 2, index - 1, index});
        }
    }
    return mesh;
}

std::vector<float> key_times(int seconds, Keys keys, std::mt19937& random) {
    constexpr int frames_per_second = 30;
    std::uniform_int_distribution<int> gap{1, keys == Keys::dense ? 1 : 19};
    std::vector<float> times;
    for (int frame = 0; frame < seconds * frames_per_second; frame += gap(random)) {
        times.push_back(static_cast<float>(frame) / frames_per_second);
    }
    times.push_back(static_cast<float>(seconds));
    return times;
}

Channel generate_channel(std::size_t bone, Property property, const std::vector<float>& times, Keys keys) {
    const bool is_rotation = property == Property::rotation;
    Curve curve{.times = times};
    for (const float time : times) {
        const float swing = 0.2F * std::sin(3.0F * time + static_cast<float>(bone));
        if (is_rotation) {
            curve.values.insert(curve.values.end(), {swing, 0.0F, 0.0F, 1.0F});
        } else {
            curve.values.insert(curve.values.end(), {swing * bone_length, bone_length, 0.0F});
        }
    }
    if (keys == Keys::sparse) {
        curve.interpolation = Interpolation::eased;
        curve.eases.assign(times.size() * (is_rotation ? 1 : 3), {0.4F, 0.0F, 0.6F, 1.0F});
    }
    Channel channel;
    channel.target.name = bone_name(bone);
    channel.property = property;
    channel.source = std::move(curve);
    return channel;
}

}  // namespace

ModelBuilder generate_model(std::size_t bones, std::size_t vertices) {
    constexpr std::size_t limb_bones = 4;
    ModelBuilder model;
    for (std::size_t index = 0; index < bones; ++index) {
        Bone bone{.name = bone_name(index)};
        if (index > 0) {
            bone.parent = BoneIndex{index % limb_bones == 0 ? index / 2 : index - 1};
        }
        bone.rest.translation.y = bone_length;
        model.add_bone(std::move(bone));
    }
    model.mesh = generate_mesh(bones, vertices);
    return model;
}

ClipBuilder generate_clip(std::string name, std::size_t bones, int seconds, Keys keys) {
    std::mt19937 random{1};
    ClipBuilder clip{.name = std::move(name)};
    for (std::size_t bone = 0; bone < bones; ++bone) {
        const std::vector<float> times = key_times(seconds, keys, random);
        for (const Property property : {Property::translation, Property::rotation}) {
            clip.channels.push_back(generate_channel(bone, property, times, keys));
        }
    }
    return clip;
}

}  // namespace sinew::bench
