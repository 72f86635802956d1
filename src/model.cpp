#include <sinew/core/model.hpp>

#include "src/build_steps.hpp"
#include "src/check.hpp"
#include "src/derived_data.hpp"
#include "src/find.hpp"
#include "src/rig_work.hpp"

namespace sinew {
namespace {

void check_metadata(const ModelBuilder& parts, std::size_t bone_count) {
    const Metadata& metadata = parts.metadata;
    const detail::ItemCheck check{"metadata"};
    check.text(metadata.name, "name");
    check.text(metadata.second_name, "second name");
    check.text(metadata.comment, "comment");
    check.text(metadata.second_comment, "second comment");
    check.text(metadata.format, "format");
    check.text(metadata.credits, "credits");
    check.text(metadata.terms, "terms");
    for (std::size_t index = 0; index < metadata.records.size(); ++index) {
        detail::ItemCheck{"record", index, metadata.records[index].key}.text(metadata.records[index].value, "value");
    }
    for (std::size_t index = 0; index < metadata.display_groups.size(); ++index) {
        const DisplayGroup& group = metadata.display_groups[index];
        const detail::ItemCheck check_group{"display group", index, group.name};
        check_group.text(group.second_name, "second name");
        for (const BoneIndex bone : group.bones) {
            check_group.index(bone, bone_count, "bone", "bones");
        }
        for (const MorphIndex morph : group.morphs) {
            check_group.index(morph, parts.morphs.size(), "morph", "morphs");
        }
    }
}

void check_clips_and_numbers(const ModelBuilder& parts) {
    for (std::size_t index = 0; index < parts.clips.size(); ++index) {
        if (!parts.clips[index]) {
            detail::ItemCheck{"clip", index}.fail(Code::invalid_argument, "it is null");
        }
    }
    for (std::size_t index = 0; index < parts.numbers.size(); ++index) {
        detail::ItemCheck{"number", index}.text(parts.numbers[index], "name");
    }
}

/// Each clip that is played holds a whole pose, however few channels it has.
void check_bindings(const ModelBuilder& parts, std::size_t bone_count, const Limits& limits) {
    constexpr std::uint64_t bytes_a_bone = 70;
    constexpr std::uint64_t bytes_a_number = 5;
    const std::uint64_t numbers = parts.morphs.size() + parts.materials.size() + parts.mesh.sections.size() +
                                  parts.numbers.size() + parts.rig.ik_chains.size() + parts.rig.closures.size();
    const auto pose = static_cast<double>(bytes_a_bone * bone_count + bytes_a_number * numbers);
    detail::check_product(pose * static_cast<double>(parts.clips.size()), limits.max_unpacked_bytes,
                          "bytes for a pose of each", "max_unpacked_bytes", "clips");
}

}  // namespace

BoneIndex ModelBuilder::add_bone(Bone bone) {
    bones.push_back(std::move(bone));
    return BoneIndex{bones.size() - 1};
}

Result<ModelPtr> ModelBuilder::build(const Limits& limits) && {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        Skeleton skeleton = report.take(Skeleton::create(std::exchange(bones, {}), limits));
        detail::build_mesh(*this, skeleton, limits);
        detail::check_materials(*this);
        detail::build_rig(rig, skeleton);
        detail::build_ik(rig, skeleton);
        detail::build_springs(rig, skeleton);
        detail::check_morphs(*this, skeleton);
        check_clips_and_numbers(*this);
        check_metadata(*this, skeleton.size());
        detail::check_rig_work(*this, skeleton, limits);
        check_bindings(*this, skeleton.size(), limits);
        detail::sort_vertices(*this);
        return ModelPtr{new Model{std::move(skeleton), std::move(*this)}};
    });
}

Result<ModelPtr> ModelBuilder::build(const Limits& limits) const& {
    return detail::guarded(detail::Report{},
                           [&](detail::Report& report) { return report.take(ModelBuilder{*this}.build(limits)); });
}

Model::Model(Skeleton&& skeleton, ModelBuilder&& parts)
    : skeleton_(std::move(skeleton)), parts_(std::move(parts)), derived_(std::make_unique<detail::DerivedData>()) {}

Model::~Model() = default;

MorphIndex Model::find_morph(std::string_view name) const noexcept {
    return detail::find_named<MorphIndex>(morphs(), name);
}

MaterialIndex Model::find_material(std::string_view name) const noexcept {
    return detail::find_named<MaterialIndex>(materials(), name);
}

SectionIndex Model::find_section(std::string_view name) const noexcept {
    return detail::find_named<SectionIndex>(mesh().sections, name);
}

IkChainIndex Model::find_ik_chain(std::string_view name) const noexcept {
    return detail::find_named<IkChainIndex>(rig().ik_chains, name);
}

ClosureIndex Model::find_closure(std::string_view name) const noexcept {
    return detail::find_named<ClosureIndex>(rig().closures, name);
}

HitShapeIndex Model::find_hit_shape(std::string_view name) const noexcept {
    return detail::find_named<HitShapeIndex>(rig().hit_shapes, name);
}

AnchorIndex Model::find_anchor(std::string_view name) const noexcept {
    return detail::find_named<AnchorIndex>(rig().anchors, name);
}

NumberIndex Model::find_number(std::string_view name) const noexcept {
    return detail::find_index<NumberIndex>(numbers(), [name](const std::string& number) { return number == name; });
}

ClipPtr Model::find_clip(std::string_view name) const noexcept {
    const auto found =
        std::find_if(clips().begin(), clips().end(), [name](const ClipPtr& clip) { return clip->name() == name; });
    return found == clips().end() ? nullptr : *found;
}

ModelBuilder Model::edit() const {
    ModelBuilder builder = parts_;
    builder.bones = skeleton_.bones();
    return builder;
}

}  // namespace sinew
