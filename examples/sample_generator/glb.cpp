#include "glb.hpp"

#include "gltf_parts.hpp"

// The first nodes are the bones, with the skeleton's indices. The meshes follow.

namespace sample {
namespace {

using tinygltf::Model;

tinygltf::Mesh make_body(Model& model, const Character& character) {
    tinygltf::Mesh body;
    body.name = "body";
    body.primitives = {make_primitive(model, "skin", character.skin), make_primitive(model, "hair", character.hair),
                       make_primitive(model, "clothes", character.clothes), make_primitive(model, "bow", character.bow),
                       make_primitive(model, "hem", character.hem)};
    return body;
}

int add_times(Model& model, const Clip& clip, std::size_t spacing) {
    Bytes times;
    for (std::size_t frame = 0; frame < clip.frames.size(); frame += spacing) {
        times.put(seconds(frame));
    }
    const int accessor = add_accessor(model, times, TINYGLTF_TYPE_SCALAR);
    model.accessors.back().minValues = {0};
    model.accessors.back().maxValues = {seconds(clip.frames.size() - 1)};
    return accessor;
}

void add_channel(tinygltf::Animation& animation, int node, const char* path, int times, int values) {
    tinygltf::AnimationSampler sampler;
    sampler.input = times;
    sampler.output = values;
    tinygltf::AnimationChannel channel;
    channel.sampler = append(animation.samplers, sampler);
    channel.target_node = node;
    channel.target_path = path;
    animation.channels.push_back(channel);
}

void add_animation(Model& model, const Clip& clip, const std::vector<Morph>& morphs, int face_node) {
    std::vector<Bytes> rotations(skeleton().size());
    Bytes hips;
    for (std::size_t number = 0; number < clip.frames.size(); number += clip.key_spacing) {
        const Frame& frame = clip.frames[number];
        hips.put(joint("hips") + frame.hips_offset);
        for (std::size_t index = 0; index < rotations.size(); ++index) {
            const quat& turn = frame.rotations[index];
            rotations[index].put(turn.x, turn.y, turn.z, turn.w);
        }
    }
    Bytes weights;
    for (const Frame& frame : clip.frames) {
        for (const Morph& morph : morphs) {
            weights.put(frame.morphs.contains(morph.name) ? frame.morphs.at(morph.name) : 0.0F);
        }
    }

    tinygltf::Animation animation;
    animation.name = clip.name;
    const int times = add_times(model, clip, clip.key_spacing);
    add_channel(animation, static_cast<int>(bone("hips")), "translation", times,
                add_accessor(model, hips, TINYGLTF_TYPE_VEC3));
    for (std::size_t index = 0; index < rotations.size(); ++index) {
        if (clip.turns(index)) {
            add_channel(animation, static_cast<int>(index), "rotation", times,
                        add_accessor(model, rotations[index], TINYGLTF_TYPE_VEC4));
        }
    }
    const int every_frame = add_times(model, clip, 1);
    add_channel(animation, face_node, "weights", every_frame, add_accessor(model, weights, TINYGLTF_TYPE_SCALAR));
    model.animations.push_back(animation);
}

}  // namespace

std::string encode_glb(const Character& character, const std::vector<Clip>& clips, const std::string& atlas_png) {
    Model model = start_gltf(character_name, atlas_png);
    add_skeleton(model, skeleton());
    const int face_node = add_mesh_node(model, make_mesh(model, "face", character.face, character.face_morphs));
    add_mesh_node(model, make_body(model, character));
    add_mesh_node(model, make_mesh(model, "tunic", character.tunic, character.tunic_morphs));
    for (const Clip& clip : clips) {
        add_animation(model, clip, character.face_morphs, face_node);
    }
    return finish_gltf(model);
}

}  // namespace sample
