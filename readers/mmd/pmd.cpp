#include <sinew/readers/mmd/pmd.hpp>

#include "readers/io/model_path.hpp"
#include "readers/mmd/faces.hpp"
#include "readers/mmd/finishing.hpp"
#include "readers/mmd/morph_vertices.hpp"
#include "readers/mmd/physics.hpp"
#include "readers/mmd/pmd_sections.hpp"
#include "readers/mmd/vertices.hpp"

namespace sinew::detail::mmd {
namespace {

constexpr std::size_t comment_size = 256;
constexpr std::size_t frame_name_size = 50;

WeightSurvey read_vertices(PmdInput& input, Vertices& vertices) {
    VertexReader reader{input, 6, vertices};
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        reader.read_start(vertex);
        const PaletteIndex first{input.read_bone().value()};
        const PaletteIndex second{input.read_bone().value()};
        const float weight = static_cast<float>(input.read_byte()) / 100.0F;
        reader.add_influences(Influence{first, weight}, Influence{second, 1.0F - weight});
        reader.set_outline_scale(vertex, input.read_byte() == 0 ? 1.0F : 0.0F);
    }
    return reader.finish();
}

/// A morph with its indices as the file has them.
Morph read_morph(PmdInput& input) {
    input.claim_memory(sizeof(Morph));
    Morph morph{.name = input.read_text()};
    morph.positions.resize(input.read_list_size(sizeof(VertexOffset), sizeof(VertexOffset), "offsets"));
    input.take(1);  // The editor's panel.
    for (VertexOffset& offset : morph.positions) {
        offset = {input.read<std::uint32_t>(), input.read_position()};
    }
    return morph;
}

/// The first morph is only a base: a list of vertices, which the others name by their place in it.
void read_morphs(PmdInput& input, ModelBuilder& model) {
    input.enter("morphs");
    const std::size_t count = input.read_short();
    const std::vector<VertexOffset> base = count == 0 ? std::vector<VertexOffset>{} : read_morph(input).positions;
    MorphVertices vertices{model.mesh.vertices.size()};
    for (std::size_t index = 0; index + 1 < count; ++index) {
        input.enter("morph", index);
        Morph& morph = model.morphs.emplace_back(read_morph(input));
        const Item item{input.report(), "morph", index, morph.name};
        for (const VertexOffset& offset : std::exchange(morph.positions, {})) {
            const VertexIndex vertex = offset.vertex < base.size() ? base[offset.vertex].vertex : UINT32_MAX;
            if (vertices.accept(item, vertex)) {
                morph.positions.push_back({vertex, offset.offset});
            }
        }
    }
    vertices.warn(input.report());
}

/// The editor ends each with a line break.
std::string read_frame_name(PmdInput& input) { return std::string{trim_spaces(input.read_text(frame_name_size))}; }

/// Group 0 lists the morphs, so that the bones' frames keep their numbers, which start at 1.
void read_display_lists(PmdInput& input, std::size_t bone_count, ModelBuilder& model) {
    input.enter("display lists");
    std::vector<DisplayGroup>& groups = model.metadata.display_groups;
    groups.push_back({.name = "表情", .second_name = "Exp"});
    for (std::size_t left = input.read_byte(); left > 0; --left) {
        const std::uint32_t stored = input.read_short();  // It counts the base.
        const MorphIndex morph{stored - 1};
        if (stored != 0 && Item{input.report(), "display frame", 0}.has("morph", morph, model.morphs.size())) {
            groups.front().morphs.push_back(morph);
        }
    }
    for (std::size_t left = input.read_byte(); left > 0; --left) {
        groups.push_back({.name = read_frame_name(input)});
    }
    Tally strays{Code::invalid_index, "its bone or its frame doesn't exist; left out"};
    const std::size_t count = input.read_list_size(3, sizeof(BoneIndex), "displayed bones");
    for (std::size_t index = 0; index < count; ++index) {
        const BoneIndex bone = input.read_bone();
        if (const std::size_t frame = input.read_byte();
            frame != 0 && frame < groups.size() && bone.value() < bone_count) {
            groups[frame].bones.push_back(bone);
        } else {
            strays.add("display entry", index);
        }
    }
    strays.warn(input.report());
}

void read_english_names(PmdInput& input, std::vector<BoneRecord>& bones, ModelBuilder& model) {
    input.enter("English names");
    if (input.read_byte() == 0) {
        return;
    }
    model.metadata.second_name = input.read_text();
    model.metadata.second_comment = input.read_text(comment_size);
    for (BoneRecord& bone : bones) {
        bone.second_name = input.read_text();
    }
    for (Morph& morph : model.morphs) {
        morph.second_name = input.read_text();
    }
    for (DisplayGroup& group : std::span{model.metadata.display_groups}.subspan(1)) {
        group.second_name = read_frame_name(input);
    }
}

/// A body's position is relative to its bone, or to bone 0 if it has none.
void read_bodies(PmdInput& input, const std::vector<BoneRecord>& bones, ModelBuilder& model) {
    const auto read_head = [&](RigidBody& body) {
        body.name = input.read_text();
        body.bone = input.read_bone();
    };
    read_bodies(input, pmd_name_size + sizeof(std::uint16_t), read_head, model);
    for (RigidBody& body : model.rig.bodies) {
        if (!bones.empty()) {
            body.rest.position += bones[body.bone.valid() ? body.bone.value() : 0].position;
        }
    }
}

void read_joints(PmdInput& input, Rig& rig) {
    const auto read_head = [&](Joint& joint) {
        joint.name = input.read_text();
        joint.first = BodyIndex{input.read<std::uint32_t>()};
        joint.second = BodyIndex{input.read<std::uint32_t>()};
        return JointKind::sprung;
    };
    read_joints(input, pmd_name_size + 2 * sizeof(std::uint32_t), read_head, rig);
}

ModelBuilder read_model(PmdInput& input, const FileSource* files) {
    ModelBuilder model;
    model.metadata.format = "PMD";
    model.metadata.name = input.read_text();
    model.metadata.comment = input.read_text(comment_size);
    model.rig.physics = physics_settings(input.metres_per_unit());
    const WeightSurvey weights = read_vertices(input, model.mesh.vertices);
    model.mesh.indices = read_faces(input, sizeof(std::uint16_t));
    PmdMaterials materials{input, model};
    std::vector<BoneRecord> bones = read_bones(input);
    read_morphs(input, model);
    read_display_lists(input, bones.size(), model);

    // Later versions of MMD added these one by one, so the file may end before any of them.
    if (input.remaining() != 0) {
        read_english_names(input, bones, model);
    }
    add_bones(bones, input, model);
    if (input.remaining() != 0) {
        materials.read_toon_paths();
    }
    if (input.remaining() != 0) {
        read_bodies(input, bones, model);
    }
    if (input.remaining() != 0) {
        read_joints(input, model.rig);
    }
    input.finish_pmd();

    materials.bind_toons(files);
    bind_vertices(weights, model, input.report());
    return model;
}

}  // namespace
}  // namespace sinew::detail::mmd

namespace sinew {

bool is_pmd(std::span<const std::byte> bytes) noexcept {
    return detail::as_text(bytes).starts_with(detail::mmd::pmd_signature);
}

Result<ModelPtr> read_pmd(std::span<const std::byte> bytes, const ReadOptions& options) {
    return detail::guarded(detail::Report{options.file_name, options.strict}, [&](detail::Report& report) {
        detail::mmd::PmdInput input{bytes, options, report};
        return detail::mmd::finish_model(detail::mmd::read_model(input, options.files), options, report);
    });
}

}  // namespace sinew
