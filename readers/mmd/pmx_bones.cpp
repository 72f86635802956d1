#include "readers/mmd/item.hpp"
#include "readers/mmd/pmx_sections.hpp"

namespace sinew::detail::mmd {
namespace {

// The flags that are missing here only steer an editor, and add no bytes.
namespace flag {
constexpr unsigned tail_is_bone = 0x0001;
constexpr unsigned ik = 0x0020;
constexpr unsigned local_append = 0x0080;
constexpr unsigned append_rotation = 0x0100;
constexpr unsigned append_translation = 0x0200;
constexpr unsigned fixed_axis = 0x0400;
constexpr unsigned local_axes = 0x0800;
constexpr unsigned after_physics = 0x1000;
constexpr unsigned external_parent = 0x2000;
}  // namespace flag

Inheritance read_append(PmxInput& input, unsigned flags) {
    const BoneIndex source = input.read_bone();
    const float ratio = input.read_finite();
    return {.source = source,
            .rotation = (flags & flag::append_rotation) != 0 ? ratio : 0.0F,
            .translation = (flags & flag::append_translation) != 0 ? ratio : 0.0F,
            // Despite its name, a "local" append takes what the source does in model space.
            .space = (flags & flag::local_append) != 0 ? InheritSpace::model : InheritSpace::local};
}

IkRecord read_ik(PmxInput& input) {
    IkRecord ik{.effector = input.read_bone(), .loops = input.read<std::int32_t>(), .step = input.read_finite()};
    ik.links.resize(input.read_list_size(input.header().bone_width + 1, 2 * sizeof(IkLink), "IK links"));
    for (IkLink& link : ik.links) {
        link.bone = input.read_bone();
        if (input.read_byte() != 0) {
            const Range limits = mirror_angular(input.read_finite<Range>());
            link.limits = AngleLimits{limits.min, limits.max};
        }
    }
    return ik;
}

void read_bone(PmxInput& input, std::size_t index, BoneRecord& bone) {
    input.enter("bone", index);
    input.read_names(bone);
    bone.position = input.read_position();
    bone.parent = input.read_bone();
    bone.turn.layer = input.read<std::int32_t>();
    const unsigned flags = input.read<std::uint16_t>();
    const auto has = [flags](unsigned wanted) { return (flags & wanted) != 0; };
    bone.turn.after_physics = has(flag::after_physics);
    input.take(has(flag::tail_is_bone) ? input.header().bone_width : sizeof(glm::vec3));
    if (has(flag::append_rotation | flag::append_translation)) {
        bone.append = read_append(input, flags);
    }
    if (has(flag::fixed_axis)) {
        bone.fixed_axis = mirror(input.read_finite<glm::vec3>());
    }
    if (has(flag::local_axes)) {
        input.take(2 * sizeof(glm::vec3));
    }
    if (has(flag::external_parent)) {
        Item{input.report(), "bone", index, bone.name}.warn(
            Code::unsupported, concat("its external parent (key ", input.read<std::int32_t>(), ") is not followed"));
    }
    if (has(flag::ik)) {
        bone.ik_chains.emplace_back(read_ik(input)).turn = bone.turn;
    }
}

}  // namespace

std::vector<BoneRecord> read_bones(PmxInput& input) {
    input.enter("bones");
    const std::size_t least_size = names_size + sizeof(glm::vec3) + 6 + 2 * input.header().bone_width;
    const std::size_t count = input.read_list_size(least_size, sizeof(BoneRecord) + sizeof(Bone), "bones");
    check_limit(count, input.limits().max_bones, "bones", "max_bones", input.place(sizeof(std::uint32_t)));
    std::vector<BoneRecord> bones(count);
    for (std::size_t index = 0; index < count; ++index) {
        read_bone(input, index, bones[index]);
    }
    return bones;
}

}  // namespace sinew::detail::mmd
