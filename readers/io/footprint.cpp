#include "readers/io/footprint.hpp"

#include "src/channel_bytes.hpp"

#include <set>

namespace sinew::detail {
namespace {

template <class... Item>
std::uint64_t list_bytes(const std::vector<Item>&... lists) noexcept {
    return ((lists.size() * sizeof(Item)) + ...);
}

std::uint64_t footprint(const Mesh& mesh) noexcept {
    const Vertices& vertices = mesh.vertices;
    std::uint64_t bytes = list_bytes(vertices.positions, vertices.normals, vertices.tangents, vertices.uvs,
                                     vertices.colors, vertices.influences.packed().influences, mesh.indices) +
                          vertices.extra_uvs.size() * vertices.size() * sizeof(glm::vec4);
    for (const Section& section : mesh.sections) {
        bytes += sizeof(Section) + section.name.size();
    }
    return bytes;
}

std::uint64_t footprint(const Rig& rig) noexcept {
    std::uint64_t bytes = list_bytes(rig.bodies, rig.joints, rig.anchors, rig.colliders, rig.hit_shapes);
    for (const IkChain& chain : rig.ik_chains) {
        bytes += list_bytes(chain.links);
    }
    for (const Spring& spring : rig.springs) {
        bytes += list_bytes(spring.joints, spring.colliders);
    }
    return bytes;
}

}  // namespace

std::uint64_t footprint(const Clip& clip) noexcept {
    std::uint64_t bytes = sizeof(Clip) + list_bytes(clip.events());
    for (const Channel& channel : clip.channels()) {
        bytes += bytes_of(channel);
    }
    return bytes;
}

std::uint64_t footprint(const Model& model) {
    std::uint64_t bytes =
        footprint(model.mesh()) + footprint(model.rig()) +
        list_bytes(model.skeleton().bones(), model.palette(), model.morphs(), model.materials(), model.textures());
    for (const Morph& morph : model.morphs()) {
        bytes += morph.name.size() + list_bytes(morph.positions, morph.normals, morph.tangents, morph.uvs, morph.group);
    }
    for (const Material& material : model.materials()) {
        bytes += list_bytes(material.frames);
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
