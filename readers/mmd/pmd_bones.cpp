#include "readers/mmd/item.hpp"
#include "readers/mmd/pmd_sections.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace sinew::detail::mmd {
namespace {

/// The types that are missing here only steer an editor.
enum class BoneType : std::uint8_t { plain = 0, follower = 5, twist = 8, sharer = 9 };

/// What a bone's type makes use of, some of which needs the bones after it.
struct TypeFields {
    BoneIndex tail{};
    BoneType type{};
    std::uint16_t extra = 0;
};

TypeFields read_bone(PmdInput& input, BoneRecord& bone) {
    bone.name = input.read_text();
    bone.parent = input.read_bone();
    const TypeFields fields{input.read_bone(), input.read<BoneType>(), input.read_short()};
    bone.position = input.read_position();
    return fields;
}

void apply_type(const TypeFields& fields, const Item& item, std::vector<BoneRecord>& bones) {
    BoneRecord& bone = bones[item.index];
    if (fields.type == BoneType::follower) {
        bone.append = {.source = BoneIndex{std::size_t{fields.extra}}, .rotation = 1.0F};
    } else if (fields.type == BoneType::sharer) {
        const auto percent = static_cast<std::int16_t>(fields.extra);
        bone.append = {.source = fields.tail, .rotation = static_cast<float>(percent) / 100.0F};
    } else if (fields.type == BoneType::twist && item.has("tail", fields.tail, bones.size())) {
        const bool has_tail = fields.tail.value() != 0;  // As a tail, bone 0 means none.
        bone.fixed_axis = has_tail ? bones[fields.tail].position - bone.position : glm::vec3{0.0F};
    }
}

/// The file has no limits, but MMD lets the bones of these names bend only as knees do.
std::optional<AngleLimits> implied_limits(std::string_view name) {
    if (name != "左ひざ" && name != "右ひざ") {
        return std::nullopt;
    }
    const Range limits = mirror_angular(Range{{glm::radians(-180.0F), 0.0F, 0.0F}, {glm::radians(-0.5F), 0.0F, 0.0F}});
    return AngleLimits{limits.min, limits.max};
}

IkRecord read_ik(PmdInput& input, const std::vector<BoneRecord>& bones) {
    IkRecord ik{.effector = input.read_bone()};
    const std::size_t link_count = input.read_byte();
    ik.loops = input.read_short();
    ik.step = 4.0F * input.read_finite();
    input.claim_memory(sizeof(IkRecord) + sizeof(IkChain) + 2 * link_count * sizeof(IkLink));
    for (std::size_t left = link_count; left > 0; --left) {
        const BoneIndex bone = input.read_bone();
        ik.links.push_back({bone, bone.value() < bones.size() ? implied_limits(bones[bone].name) : std::nullopt});
    }
    return ik;
}

/// Chains are solved in the list's order, but the rules of a layer in that of their bones. So a
/// new layer starts wherever the list steps back. Returns the last layer.
std::int32_t read_ik_list(PmdInput& input, std::vector<BoneRecord>& bones) {
    input.enter("IK list");
    std::int32_t layer = 1;
    std::uint32_t last_goal = 0;
    const std::size_t count = input.read_short();
    for (std::size_t index = 0; index < count; ++index) {
        input.enter("IK chain", index);
        const BoneIndex goal = input.read_bone();
        IkRecord ik = read_ik(input, bones);
        if (Item{input.report(), "IK chain", index}.has("IK bone", goal, bones.size())) {
            layer += goal.value() < std::exchange(last_goal, goal.value()) ? 1 : 0;
            ik.turn.layer = bones[goal].turn.layer = layer;
            bones[goal].ik_chains.push_back(std::move(ik));
        }
    }
    return layer;
}

/// Raises each bone's layer to the highest among its ancestors. Parents may stand anywhere, and loop.
void pass_layers_down(std::vector<BoneRecord>& bones) {
    std::vector<bool> is_seen(bones.size());
    std::vector<std::size_t> path;
    for (std::size_t start = 0; start < bones.size(); ++start) {
        std::size_t above = start;
        for (; above < bones.size() && !is_seen[above]; above = bones[above].parent.value()) {
            is_seen[above] = true;
            path.push_back(above);
        }
        for (std::int32_t layer = above < bones.size() ? bones[above].turn.layer : 0; !path.empty(); path.pop_back()) {
            Turn& turn = bones[path.back()].turn;
            layer = turn.layer = std::max(turn.layer, layer);
        }
    }
}

}  // namespace

std::vector<BoneRecord> read_bones(PmdInput& input) {
    input.enter("bones");
    const std::size_t count = input.read_short();
    check_limit(count, input.limits().max_bones, "bones", "max_bones", input.place(sizeof(std::uint16_t)));
    std::vector<BoneRecord> bones;
    std::vector<TypeFields> types;
    for (std::size_t index = 0; index < count; ++index) {
        input.enter("bone", index);
        input.claim_memory(sizeof(BoneRecord) + sizeof(Bone));
        types.push_back(read_bone(input, bones.emplace_back()));
    }
    const std::int32_t last_ik_layer = read_ik_list(input, bones);
    for (std::size_t index = 0; index < count; ++index) {
        apply_type(types[index], {input.report(), "bone", index, bones[index].name}, bones);
        if (types[index].type == BoneType::follower) {
            bones[index].turn.layer = last_ik_layer + 1;
        }
    }
    pass_layers_down(bones);
    return bones;
}

}  // namespace sinew::detail::mmd
