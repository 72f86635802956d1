#pragma once

#include "tests/support/models.hpp"

#include <sinew/readers/gltf/export.hpp>
#include <sinew/readers/gltf/gltf.hpp>

#include <tiny_gltf.h>

#include <cstring>

namespace sinew::test {

/// A model's file, as Sinew's strict reader and tinygltf each find it.
struct Exported {
    Result<Bytes> file;
    ModelPtr model;
    tinygltf::Model peer;

    explicit Exported(const Model& source, const GltfOptions& options = {})
        : file(write_gltf(source, options)), model(must(read_gltf(must(file), {.strict = true}))) {
        tinygltf::TinyGLTF loader;
        loader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int, const unsigned char*, int,
                                 void*) { return true; },
                              nullptr);
        std::string error;
        std::string warning;
        const auto* const bytes = reinterpret_cast<const unsigned char*>(file->data());
        const auto size = static_cast<unsigned>(file->size());
        EXPECT_TRUE(
            options.container == GltfContainer::text
                ? loader.LoadASCIIFromString(&peer, &error, &warning, reinterpret_cast<const char*>(bytes), size, "")
                : loader.LoadBinaryFromMemory(&peer, &error, &warning, bytes, size))
            << error;
    }

    /// Those of a dense accessor.
    [[nodiscard]] std::vector<float> floats(int index) const {
        const tinygltf::Accessor& accessor = peer.accessors.at(index);
        const std::size_t start = peer.bufferViews.at(accessor.bufferView).byteOffset + accessor.byteOffset;
        std::vector<float> numbers(accessor.count * tinygltf::GetNumComponentsInType(accessor.type));
        std::memcpy(numbers.data(), &peer.buffers.at(0).data.at(start), numbers.size() * sizeof(float));
        return numbers;
    }

    [[nodiscard]] const tinygltf::Primitive& primitive(std::size_t mesh = 0) const {
        return peer.meshes.at(mesh).primitives.at(0);
    }
};

/// Adds a section of one triangle, bound to one palette entry.
inline void add_triangle(ModelBuilder& builder, const std::string& name, MaterialIndex material = {},
                         PaletteIndex entry = PaletteIndex{0}) {
    Mesh& mesh = builder.mesh;
    mesh.sections.push_back({name, material, static_cast<std::uint32_t>(mesh.indices.size()), 3});
    for (const glm::vec3& corner : {x_axis, y_axis, z_axis}) {
        mesh.indices.push_back(static_cast<VertexIndex>(mesh.vertices.size()));
        add_vertex(builder, corner, {{entry, 1.0F}});
    }
}

/// One bone, "root", and a triangle for each name.
inline ModelBuilder triangles(std::initializer_list<const char*> names = {"body"}) {
    ModelBuilder builder;
    add_bone(builder, "root");
    for (const char* name : names) {
        add_triangle(builder, name);
    }
    return builder;
}

}  // namespace sinew::test
