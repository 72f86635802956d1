#include "gltf_parts.hpp"

#include <sstream>
#include <stdexcept>

namespace sample {
namespace {

using tinygltf::Model;

int add_view(Model& model, const std::string& bytes, int target = 0) {
    std::vector<unsigned char>& buffer = model.buffers.front().data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = buffer.size();
    view.byteLength = bytes.size();
    view.target = target;
    buffer.insert(buffer.end(), bytes.begin(), bytes.end());
    buffer.resize((buffer.size() + 3) / 4 * 4);
    return append(model.bufferViews, view);
}

int add_attribute(Model& model, const Bytes& bytes, int type, int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
    return add_accessor(model, bytes, type, component, TINYGLTF_TARGET_ARRAY_BUFFER);
}

/// Positions, unlike other attributes, must state their bounds.
int add_positions(Model& model, const std::vector<vec3>& positions) {
    Bytes bytes;
    vec3 low = positions.front();
    vec3 high = low;
    for (const vec3& position : positions) {
        bytes.put(position);
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    const int accessor = add_attribute(model, bytes, TINYGLTF_TYPE_VEC3);
    model.accessors.back().minValues = {low.x, low.y, low.z};
    model.accessors.back().maxValues = {high.x, high.y, high.z};
    return accessor;
}

int add_material(Model& model, const std::string& name) {
    tinygltf::Material material;
    material.name = name;
    material.pbrMetallicRoughness.baseColorTexture.index = 0;
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.pbrMetallicRoughness.roughnessFactor = 0.9;
    return append(model.materials, material);
}

int add_indices(Model& model, const Mesh& mesh) {
    Bytes indices;
    for (const auto& corners : mesh.triangles) {
        for (const std::size_t corner : corners) {
            indices.put_as<std::uint16_t>(corner);
        }
    }
    return add_accessor(model, indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT,
                        TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
}

void add_texture(Model& model, const std::string& png) {
    tinygltf::Image image;
    image.name = "sample";
    image.mimeType = "image/png";
    image.bufferView = add_view(model, png);
    tinygltf::Texture texture;
    texture.source = append(model.images, image);
    model.textures.push_back(texture);
}

}  // namespace

Model start_gltf(std::string_view name, const std::string& png) {
    Model model;
    model.asset.generator = "sinew_make_sample";
    model.asset.copyright = character_terms;
    model.buffers.emplace_back();
    model.scenes.emplace_back().name = name;
    model.defaultScene = 0;
    add_texture(model, png);
    return model;
}

int add_accessor(Model& model, const Bytes& bytes, int type, int component, int target) {
    const int item_size = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)) *
                          tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(component));
    tinygltf::Accessor accessor;
    accessor.bufferView = add_view(model, bytes.data, target);
    accessor.type = type;
    accessor.componentType = component;
    accessor.count = bytes.data.size() / static_cast<std::size_t>(item_size);
    return append(model.accessors, accessor);
}

tinygltf::Primitive make_primitive(Model& model, const std::string& material, const Mesh& mesh) {
    std::vector<vec3> positions;
    Bytes normals;
    Bytes uvs;
    Bytes joints;
    Bytes weights;
    for (Vertex vertex : mesh.vertices) {
        positions.push_back(vertex.position);
        normals.put(vertex.normal);
        uvs.put(vertex.uv);
        vertex.influences.resize(4);
        for (const Influence& influence : vertex.influences) {
            joints.put_as<std::uint8_t>(influence.bone);
            weights.put_as<std::uint8_t>(std::lround(influence.weight * 255));
        }
    }
    constexpr int byte = TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    tinygltf::Primitive primitive;
    primitive.attributes = {{"POSITION", add_positions(model, positions)},
                            {"NORMAL", add_attribute(model, normals, TINYGLTF_TYPE_VEC3)},
                            {"TEXCOORD_0", add_attribute(model, uvs, TINYGLTF_TYPE_VEC2)}};
    if (!model.skins.empty()) {
        primitive.attributes["JOINTS_0"] = add_attribute(model, joints, TINYGLTF_TYPE_VEC4, byte);
        primitive.attributes["WEIGHTS_0"] = add_attribute(model, weights, TINYGLTF_TYPE_VEC4, byte);
        model.accessors.back().normalized = true;
    }
    primitive.indices = add_indices(model, mesh);
    primitive.material = add_material(model, material);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    return primitive;
}

void add_skeleton(Model& model, const std::vector<Bone>& bones) {
    tinygltf::Skin skin;
    Bytes inverse_binds;
    for (std::size_t index = 0; index < bones.size(); ++index) {
        const Bone& item = bones[index];
        const vec3 offset = item.position - bones[item.parent].position;
        tinygltf::Node node;
        node.name = item.name;
        node.translation = {offset.x, offset.y, offset.z};
        skin.joints.push_back(append(model.nodes, node));
        if (index != 0) {
            model.nodes[item.parent].children.push_back(skin.joints.back());
        }
        inverse_binds.put(vec3{1, 0, 0}, 0.0F, vec3{0, 1, 0}, 0.0F, vec3{0, 0, 1}, 0.0F, -item.position, 1.0F);
    }
    skin.inverseBindMatrices = add_accessor(model, inverse_binds, TINYGLTF_TYPE_MAT4);
    model.skins.push_back(skin);
    model.scenes.front().nodes.push_back(0);
}

tinygltf::Mesh make_mesh(Model& model, const std::string& name, const Mesh& mesh, const std::vector<Morph>& morphs) {
    tinygltf::Mesh result;
    result.name = name;
    result.primitives = {make_primitive(model, name, mesh)};
    tinygltf::Value::Array names;
    for (const Morph& morph : morphs) {
        result.primitives.front().targets.push_back({{"POSITION", add_positions(model, morph.offsets)}});
        names.emplace_back(morph.name);
    }
    if (!names.empty()) {
        result.extras = tinygltf::Value{tinygltf::Value::Object{{"targetNames", tinygltf::Value{names}}}};
    }
    return result;
}

int add_mesh_node(Model& model, const tinygltf::Mesh& mesh) {
    tinygltf::Node node;
    node.name = mesh.name;
    node.mesh = append(model.meshes, mesh);
    node.skin = model.skins.empty() ? -1 : 0;
    model.scenes.front().nodes.push_back(append(model.nodes, node));
    return model.scenes.front().nodes.back();
}

std::string finish_gltf(const Model& model) {
    std::ostringstream file;
    if (!tinygltf::TinyGLTF{}.WriteGltfSceneToStream(&model, file, /*prettyPrint=*/false, /*writeBinary=*/true)) {
        throw std::runtime_error("the GLB could not be encoded");
    }
    return file.str();
}

}  // namespace sample
