#include "glb.hpp"
#include "gltf_parts.hpp"
#include "image.hpp"

#include <map>

namespace sample {
namespace {

using tinygltf::Value;
using Array = Value::Array;

/// From the index of each bone that a garment needs to its node.
using Nodes = std::map<std::size_t, std::size_t>;

Value object(Value::Object members) { return Value{std::move(members)}; }
Value numbers(const vec3& values) { return Value{Array{Value{values.x}, Value{values.y}, Value{values.z}}}; }
Value text(std::string plain) { return Value{std::move(plain)}; }
Value index_value(std::size_t index) { return Value{static_cast<int>(index)}; }
Value linear(const Color& color) { return numbers(glm::pow(color, vec3{2.2F})); }

/// Those that move the mesh, swing or collide, and their ancestors.
Nodes needed_bones(const Garment& garment, const std::vector<Bone>& bones) {
    Nodes nodes;
    const auto need = [&](std::size_t index) {
        while (nodes.emplace(index, 0).second) {
            index = bones[index].parent;
        }
    };
    for (const Vertex& vertex : garment.mesh.vertices) {
        for (const Influence& influence : vertex.influences) {
            need(influence.bone);
        }
    }
    for (const Spring& spring : garment.springs) {
        need(spring.bones.back());
    }
    for (const Capsule& capsule : garment.colliders) {
        need(bone(capsule.bone));
    }
    std::size_t count = 0;
    for (auto& [index, node] : nodes) {
        node = count++;
    }
    return nodes;
}

/// Shaded and outlined like the cloth of the PMX.
Value toon_material() {
    return object({{"specVersion", text("1.0")},
                   {"shadeColorFactor", linear(colors::cloth_shade)},
                   {"shadeMultiplyTexture", object({{"index", Value{0}}})},
                   {"outlineWidthMode", text("worldCoordinates")},
                   {"outlineWidthFactor", Value{0.002}},
                   {"outlineColorFactor", linear(colors::ink)},
                   {"outlineLightingMixFactor", Value{0.0}}});
}

Value spring_value(const Spring& spring, const Nodes& nodes) {
    Array joints;
    for (const std::size_t link : spring.bones) {
        joints.push_back(object({{"node", index_value(nodes.at(link))},
                                 {"hitRadius", Value{0.025}},
                                 {"stiffness", Value{0.9}},
                                 {"gravityPower", Value{0.1}},
                                 {"dragForce", Value{0.35}}}));
    }
    Array groups;
    for (const std::size_t collider : spring.colliders) {
        groups.push_back(index_value(collider));
    }
    // With the root as their centre, the chains feel her steps but not her speed.
    return object({{"joints", Value{joints}}, {"colliderGroups", Value{groups}}, {"center", Value{0}}});
}

Value spring_bones(const Garment& garment, const Nodes& nodes) {
    Array colliders;
    Array groups;  // One for each collider.
    for (const Capsule& capsule : garment.colliders) {
        const Value shape = object({{"offset", numbers(capsule.offset)},
                                    {"tail", numbers(joint(capsule.end) - joint(capsule.bone) + capsule.offset)},
                                    {"radius", Value{capsule.radius}}});
        groups.push_back(object({{"colliders", Value{Array{index_value(colliders.size())}}}}));
        colliders.push_back(
            object({{"node", index_value(nodes.at(bone(capsule.bone)))}, {"shape", object({{"capsule", shape}})}}));
    }
    Array springs;
    for (const Spring& spring : garment.springs) {
        springs.push_back(spring_value(spring, nodes));
    }
    return object({{"specVersion", text("1.0")},
                   {"colliders", Value{colliders}},
                   {"colliderGroups", Value{groups}},
                   {"springs", Value{springs}}});
}

}  // namespace

std::string encode_glb(const Garment& garment, const std::string& atlas_png) {
    std::vector<Bone> bones = skeleton();
    bones.insert(bones.end(), garment.own_bones.begin(), garment.own_bones.end());
    const Nodes nodes = needed_bones(garment, bones);
    std::vector<Bone> kept;
    for (const auto& [index, node] : nodes) {
        kept.emplace_back(bones[index]).parent = nodes.at(bones[index].parent);
    }
    Mesh mesh = garment.mesh;
    for (Vertex& vertex : mesh.vertices) {
        for (Influence& influence : vertex.influences) {
            influence.bone = nodes.at(influence.bone);
        }
    }

    tinygltf::Model model = start_gltf(garment.name, atlas_png);
    if (!kept.empty()) {
        add_skeleton(model, kept);
    }
    add_mesh_node(model, make_mesh(model, garment.name, mesh, garment.morphs));
    model.materials.front().doubleSided = true;
    model.materials.front().extensions[model.extensionsUsed.emplace_back("VRMC_materials_mtoon")] = toon_material();
    if (!garment.springs.empty()) {
        model.extensions[model.extensionsUsed.emplace_back("VRMC_springBone")] = spring_bones(garment, nodes);
    }
    return finish_gltf(model);
}

}  // namespace sample
