#pragma once

#include "bytes.hpp"
#include "character.hpp"
#include "skeleton.hpp"

#include <tiny_gltf.h>

// What the GLB files of the character and of her garments share. Each `add_` returns the new item's index.

namespace sample {

template <class Item>
int append(std::vector<Item>& list, Item item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

/// A file with one scene and one texture.
tinygltf::Model start_gltf(std::string_view name, const std::string& png);

int add_accessor(tinygltf::Model& model, const Bytes& bytes, int type, int component = TINYGLTF_COMPONENT_TYPE_FLOAT,
                 int target = 0);

/// The file's skin. Call it first, so that the nodes have the bones' indices.
void add_skeleton(tinygltf::Model& model, const std::vector<Bone>& bones);

/// A primitive with a material of its own.
tinygltf::Primitive make_primitive(tinygltf::Model& model, const std::string& material, const Mesh& mesh);

/// A mesh of one primitive, whose material has the same name.
tinygltf::Mesh make_mesh(tinygltf::Model& model, const std::string& name, const Mesh& mesh,
                         const std::vector<Morph>& morphs);

/// A node for the mesh, on the file's skin if it has one.
int add_mesh_node(tinygltf::Model& model, const tinygltf::Mesh& mesh);

/// The bytes of a GLB file.
std::string finish_gltf(const tinygltf::Model& model);

}  // namespace sample
