#include <sinew/readers/mmd/pmx.hpp>

#include "readers/mmd/faces.hpp"
#include "readers/mmd/finishing.hpp"
#include "readers/mmd/item.hpp"
#include "readers/mmd/physics.hpp"
#include "readers/mmd/pmx_sections.hpp"

namespace sinew::detail::mmd {
namespace {

void read_description(PmxInput& input, Metadata& metadata) {
    input.enter("model name");
    input.read_names(metadata);
    input.enter("model comment");
    metadata.comment = input.read_text();
    metadata.second_comment = input.read_text();
    metadata.format = concat("PMX 2.", input.header().minor_version);
}

DisplayGroup read_display_group(PmxInput& input, const ModelBuilder& model, std::size_t index) {
    input.enter("display frame", index);
    DisplayGroup group;
    input.read_names(group);
    input.take(1);  // Whether an editor may change the frame.
    const Item item{input.report(), "display frame", index, group.name};
    for (std::size_t left = input.read_list_size(2, sizeof(BoneIndex), "entries"); left > 0; --left) {
        const std::size_t kind = input.read_byte();
        if (kind > 1) {
            input.reject(1, Code::malformed, concat("entry kind ", kind, " is neither 0 (bone) nor 1 (morph)"));
        }
        if (kind == 0) {
            if (const BoneIndex bone = input.read_bone(); item.has("bone", bone, model.bones.size())) {
                group.bones.push_back(bone);
            }
        } else if (const MorphIndex morph = input.read_morph(); item.has("morph", morph, model.morphs.size())) {
            group.morphs.push_back(morph);
        }
    }
    return group;
}

void read_display_groups(PmxInput& input, ModelBuilder& model) {
    input.enter("display frames");
    const std::size_t count = input.read_list_size(names_size + 5, sizeof(DisplayGroup), "display frames");
    for (std::size_t index = 0; index < count; ++index) {
        model.metadata.display_groups.push_back(read_display_group(input, model, index));
    }
}

void read_physics(PmxInput& input, ModelBuilder& model) {
    const auto read_body_head = [&](RigidBody& body) {
        input.read_names(body);
        body.bone = input.read_bone();
    };
    const auto read_joint_head = [&](Joint& joint) {
        input.read_names(joint);
        const auto kind = input.read<JointKind>();
        joint.first = input.read_body();
        joint.second = input.read_body();
        return kind;
    };
    model.rig.physics = physics_settings(input.metres_per_unit());
    read_bodies(input, names_size + input.header().bone_width, read_body_head, model);
    read_joints(input, names_size + 1 + 2 * input.header().body_width, read_joint_head, model.rig);
}

void skip_soft_bodies(PmxInput& input) {
    if (input.header().minor_version == 0 || input.remaining() == 0) {
        return;
    }
    input.enter("soft bodies");
    const std::string place = input.place();
    if (const std::size_t count = input.read_count(names_size, "soft bodies"); count != 0) {
        input.report().warn(Code::unsupported, place,
                            concat(count, " soft bodies are not simulated; their vertices follow the bones"));
        input.take(input.remaining());
    }
}

ModelBuilder read_model(PmxInput& input) {
    Report& report = input.report();
    ModelBuilder model;
    read_description(input, model.metadata);
    const WeightSurvey weights = read_vertices(input, model.mesh.vertices);
    model.mesh.indices = read_faces(input, input.header().vertex_width);
    read_materials(input, model);
    add_bones(read_bones(input), input, model);
    read_morphs(input, model);
    read_display_groups(input, model);
    read_physics(input, model);
    skip_soft_bodies(input);
    input.finish();

    bind_vertices(weights, model, report);
    bind_impulses(model, report);
    return model;
}

}  // namespace
}  // namespace sinew::detail::mmd

namespace sinew {

bool is_pmx(std::span<const std::byte> bytes) noexcept {
    return detail::as_text(bytes).starts_with(detail::mmd::pmx_signature);
}

Result<ModelPtr> read_pmx(std::span<const std::byte> bytes, const ReadOptions& options) {
    return detail::guarded(detail::Report{options.file_name, options.strict}, [&](detail::Report& report) {
        detail::mmd::PmxInput input{bytes, options, report};
        return detail::mmd::finish_model(detail::mmd::read_model(input), options, report);
    });
}

}  // namespace sinew
