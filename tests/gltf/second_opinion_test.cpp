// tinygltf parses the same files, and what it finds must be in the model.

#include "tests/gltf/writer.hpp"

#include <sinew/readers/io/folder_source.hpp>

#include <tiny_gltf.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace sinew::test {
namespace {

tinygltf::Model load_with_tinygltf(const std::string& file, const std::string& folder) {
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int, const unsigned char*, int,
                             void*) { return true; },
                          nullptr);
    tinygltf::Model model;
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(file.size());
    const bool loaded =
        file.starts_with("glTF")
            ? loader.LoadBinaryFromMemory(&model, &error, &warning, reinterpret_cast<const unsigned char*>(file.data()),
                                          size, folder)
            : loader.LoadASCIIFromString(&model, &error, &warning, file.data(), size, folder);
    EXPECT_TRUE(loaded) << error;
    return model;
}

const unsigned char* element_at(const tinygltf::Model& peer, const tinygltf::Accessor& accessor, std::size_t row) {
    const tinygltf::BufferView& view = peer.bufferViews.at(accessor.bufferView);
    return &peer.buffers.at(view.buffer)
                .data.at(view.byteOffset + accessor.byteOffset + row * accessor.ByteStride(view));
}

/// Empty unless the accessor is plain floats.
std::vector<float> floats_of(const tinygltf::Model& peer, int index) {
    const tinygltf::Accessor& accessor = peer.accessors.at(index);
    if (accessor.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT || accessor.sparse.isSparse) {
        return {};
    }
    const std::size_t width = tinygltf::GetNumComponentsInType(accessor.type);
    std::vector<float> numbers(accessor.count * width);
    for (std::size_t row = 0; row < accessor.count; ++row) {
        std::memcpy(&numbers[row * width], element_at(peer, accessor, row), width * sizeof(float));
    }
    return numbers;
}

std::size_t index_at(const tinygltf::Model& peer, int indices, std::size_t row) {
    const tinygltf::Accessor& accessor = peer.accessors.at(indices);
    std::uint32_t index = 0;
    std::memcpy(&index, element_at(peer, accessor, row), tinygltf::GetComponentSizeInBytes(accessor.componentType));
    return index;
}

std::vector<int> scene_nodes(const tinygltf::Model& peer) {
    std::vector<int> nodes = peer.scenes.at(std::max(peer.defaultScene, 0)).nodes;
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        const std::vector<int>& children = peer.nodes[nodes[next]].children;
        nodes.insert(nodes.end(), children.begin(), children.end());
    }
    return nodes;
}

void expect_same_triangles(const Model& model, const tinygltf::Model& peer) {
    // Mirrored nodes store x negated.
    std::set<std::array<float, 3>> positions;
    for (const glm::vec3& position : model.mesh().vertices.positions) {
        positions.insert({std::abs(position.x), position.y, position.z});
    }
    std::size_t triangles = 0;
    for (const int node : scene_nodes(peer)) {
        EXPECT_TRUE(model.find_bone(peer.nodes[node].name).valid());
        if (peer.nodes[node].mesh < 0) {
            continue;
        }
        for (const tinygltf::Primitive& primitive : peer.meshes[peer.nodes[node].mesh].primitives) {
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
                continue;
            }
            const int position = primitive.attributes.at("POSITION");
            const std::size_t listed = peer.accessors[primitive.indices < 0 ? position : primitive.indices].count;
            triangles += primitive.mode == TINYGLTF_MODE_TRIANGLES ? listed / 3 : listed - 2;
            const std::vector<float> numbers = floats_of(peer, position);
            for (std::size_t corner = 0; !numbers.empty() && corner < listed; ++corner) {
                const std::size_t at = 3 * (primitive.indices < 0 ? corner : index_at(peer, primitive.indices, corner));
                ASSERT_TRUE(positions.contains({std::abs(numbers.at(at)), numbers[at + 1], numbers[at + 2]}));
            }
        }
    }
    EXPECT_EQ(model.mesh().indices.size(), 3 * triangles);
}

void expect_same_keys(const Clip& clip, const tinygltf::Model& peer, const tinygltf::Animation& animation) {
    auto ours = clip.channels().begin();
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        if (channel.target_path == "weights") {
            continue;
        }
        ours = std::find_if(ours, clip.channels().end(),
                            [](const Channel& next) { return next.property != Property::morph; });
        ASSERT_NE(ours, clip.channels().end());
        EXPECT_EQ(ours->target.name, peer.nodes[channel.target_node].name);
        const Curve& curve = std::get<Curve>(ours++->source);
        const tinygltf::AnimationSampler& sampler = animation.samplers[channel.sampler];
        EXPECT_EQ(curve.times, floats_of(peer, sampler.input));
        const std::vector<float> values = floats_of(peer, sampler.output);
        for (std::size_t at = 0; at < values.size(); ++at) {
            // Rotation keys are normalised.
            ASSERT_NEAR(curve.values.at(at), values[at], channel.target_path == "rotation" ? 1e-3F : 0.0F);
        }
    }
}

void expect_agreement(const Model& model, const tinygltf::Model& peer) {
    expect_same_triangles(model, peer);
    ASSERT_EQ(model.clips().size(), peer.animations.size());
    for (std::size_t clip = 0; clip < peer.animations.size(); ++clip) {
        expect_same_keys(*model.clips()[clip], peer, peer.animations[clip]);
    }
    EXPECT_EQ(model.textures().size(), peer.images.size());
    for (std::size_t index = 0; index < peer.materials.size(); ++index) {
        const Material& material = model.materials().at(index);
        const tinygltf::PbrMetallicRoughness& pbr = peer.materials[index].pbrMetallicRoughness;
        EXPECT_EQ(material.name, peer.materials[index].name);
        EXPECT_FLOAT_EQ(material.values.base_color.g, pbr.baseColorFactor[1]);
        EXPECT_FLOAT_EQ(material.pbr.metallic, pbr.metallicFactor);
        const int texture = pbr.baseColorTexture.index;
        EXPECT_EQ(material.base_map.texture,
                  texture < 0 ? TextureIndex{} : TextureIndex(peer.textures[texture].source));
    }
}

TEST(GltfSecondOpinion, AgreesOnAWrittenCharacter) {
    const Character character;
    expect_agreement(*character.writer.clean(character.members),
                     load_with_tinygltf(character.writer.glb(character.members), ""));
}

TEST(GltfSecondOpinion, AgreesOnTheCorpus) {
    const std::filesystem::path corpus = SINEW_SOURCE_DIR "/../shared/corpus/gltf";
    if (!std::filesystem::exists(corpus)) {
        GTEST_SKIP() << "there is no corpus";
    }
    int compared = 0;
    for (const std::filesystem::path path : std::filesystem::recursive_directory_iterator{corpus}) {
        if (!std::set<std::string>{".gltf", ".glb", ".vrm"}.contains(path.extension())) {
            continue;
        }
        SCOPED_TRACE(path);
        std::string file = (std::ostringstream{} << std::ifstream{path, std::ios::binary}.rdbuf()).str();
        EXPECT_TRUE(is_gltf(bytes_of(file)));
        // tinygltf reads no compressed mesh, and takes a VRM for plain glTF, as Sinew does under another name.
        if (file.find("_compression\"") != std::string::npos) {
            continue;
        }
        for (std::size_t at = file.find("\"VRM"); at != std::string::npos; at = file.find("\"VRM", at)) {
            file[at + 1] = 'X';
        }
        const FolderSource folder{path.parent_path().string()};
        expect_agreement(*must(read_gltf(bytes_of(file), {.files = &folder})),
                         load_with_tinygltf(file, path.parent_path()));
        ++compared;
    }
    EXPECT_GT(compared, 0);
}

}  // namespace
}  // namespace sinew::test
