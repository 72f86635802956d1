#pragma once

#include "tests/support/models.hpp"

#include <sinew/assembly/assembler.hpp>
#include <sinew/runtime/instance.hpp>

#include <vector>

namespace sinew::test {

/// hips (0, 1, 0) > chest (0, 1.5, 0) > head (0, 2, 0), with nothing on them.
inline ModelBuilder spine() {
    ModelBuilder builder;
    const BoneIndex hips = add_bone(builder, "hips", {}, {0, 1, 0});
    add_bone(builder, "head", add_bone(builder, "chest", hips, {0, 0.5F, 0}), {0, 0.5F, 0});
    return builder;
}

/// A section of one triangle, with a corner at `corner`, that follows one palette entry.
inline void add_triangle(ModelBuilder& builder, const std::string& section, std::size_t entry, const glm::vec3& corner,
                         MaterialIndex material = {}) {
    Mesh& mesh = builder.mesh;
    mesh.sections.push_back({section, material, static_cast<std::uint32_t>(mesh.indices.size()), 3});
    for (const glm::vec3& step : {glm::vec3{0.0F}, x_axis * 0.1F, y_axis * 0.1F}) {
        mesh.indices.push_back(static_cast<VertexIndex>(mesh.vertices.size()));
        add_vertex(builder, corner + step, {{PaletteIndex{entry}, 1.0F}});
    }
}

/// The spine, with a triangle on each bone.
inline ModelBuilder torso() {
    ModelBuilder builder = spine();
    add_triangle(builder, "belly", 0, {0, 1, 0});
    add_triangle(builder, "ribs", 1, {0, 1.5F, 0});
    add_triangle(builder, "face", 2, {0, 2, 0});
    return builder;
}

/// The sources are "body" and "part".
inline Result<AssemblyPtr> dress(const ModelBuilder& body, const ModelBuilder& garment, Part part = {},
                                 Outfit outfit = {}) {
    outfit.body.source = "body";
    part.source = "part";
    outfit.parts.push_back(std::move(part));
    const std::vector<Source> sources{{"body", must(body.build())}, {"part", must(garment.build())}};
    return assemble(outfit, sources);
}

/// Where the instance puts a vertex of the first part.
inline glm::vec3 part_vertex(const Assembly& assembly, Instance& instance, VertexIndex vertex = 0) {
    instance.evaluate();
    std::vector<SkinnedVertex> skinned(assembly.model->mesh().vertices.size());
    instance.skin(skinned);
    return skinned.at(assembly.pieces.at(1).vertices.at(vertex)).position;
}

}  // namespace sinew::test
