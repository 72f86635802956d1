#include "readers/io/footprint.hpp"

#include <set>

namespace sinew::detail {
namespace {

template <class... Item>
std::uint64_t bytes_of(const std::vector<Item>&... lists) noexcept {
    return ((lists.size() * sizeof(Item)) + ...);
}

std::uint64_t footprint(const Mesh& mesh) noexcept {
    const Vertices& vertices = mesh.vertices;
    std::uint64_t bytes = bytes_of(vertices.positions, vertices.normals, vertices.tangents, vertices.uvs,
                                   vertices.colors, vertices.influences.packed().influences, mesh.indices) +
                          vertices.extra_uvs.size() * vertices.size() * sizeof(glm::vec4);
    for (const Section& section : mesh.sections) {
        bytes += sizeof(Section) + section.name.size();
    }
    return bytes;
}

std::uint64_t footprint(const Rig& rig) noexcept {
    std::uint64_t bytes = bytes_of(rig.bodies, rig.joints, rig.anchors, rig.colliders, rig.hit_shapes);
    for (const IkChain& chain : rig.ik_chains) {
        bytes += bytes_of(chain.links);
    }
    for (const Spring& spring : rig.springs) {
        bytes += bytes_of(spring.joints, spring.colliders);
    }
    return bytes;
}

}  // namespace

std::uint64_t footprint(const Clip& clip) noexcept {
    std::uint64_t bytes = sizeof(Clip) + bytes_of(clip.channels(), clip.events());
    for (const Channel& channel : clip.channels()) {
        bytes += channel.target.name.size();
        if (const auto* curve = std::get_if<Curve>(&channel.source)) {
            bytes += bytes_of(curve->times, curve->values, curve->eases);
        } else if (const auto* keyframes = std::get_if<Keyframes>(&channel.source)) {
            bytes += bytes_of(keyframes->keys);
        }
    }
    return bytes;
}

std::uint64_t footprint(const Model& model) {
    std::uint64_t bytes =
        footprint(model.mesh()) + footprint(model.rig()) +
        bytes_of(model.skeleton().bones(), model.palette(), model.morphs(), model.materials(), model.textures());
    for (const Morph& morph : model.morphs()) {
        bytes += morph.name.size() + bytes_of(morph.positions, morph.normals, morph.tangents, morph.uvs, morph.group);
    }
    for (const Material& material : model.materials()) {
        bytes += bytes_of(material.frames);
    }
    std::set<const Bytes*> images;
    for (const Texture& texture : model.textures()) {
        bytes += texture.bytes && images.insert(texture.bytes.get()).second ? texture.bytes->size() : 0;
    }
    for (const ClipPtr& clip : model.clips()) {
        bytes += footprint(*clip);
    }
    return bytes;
}

}  // namespace sinew::detail
