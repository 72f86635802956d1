#include "src/build_steps.hpp"
#include "src/check.hpp"
#include "src/cycles.hpp"
#include "src/morph_lists.hpp"

namespace sinew::detail {
namespace {

template <class Offset>
void check_offsets(const std::vector<Offset>& offsets, std::size_t vertex_count, const ItemCheck& check) {
    const auto count = static_cast<VertexIndex>(vertex_count);
    const std::size_t stray = first_fault(offsets, [count](const Offset& one) { return one.vertex >= count; });
    if (stray < offsets.size()) {
        check.index(offsets[stray].vertex, count, "vertex", "vertices");
    }
    // An index reads as a finite float, so a list without padding can be tested whole.
    if (std::is_same_v<Offset, VertexOffset> && are_finite(std::as_bytes(std::span{offsets}))) {
        return;
    }
    for (const Offset& offset : offsets) {
        check.finite("an offset", offset.offset);
    }
}

void check_shares(const std::vector<MorphShare>& shares, std::size_t morph_count, const ItemCheck& check) {
    for (const MorphShare& share : shares) {
        check.index(share.morph, morph_count, "member", "morphs");
        check.finite("a member's weight", share.weight);
    }
}

void check_morph(Morph& morph, const ModelBuilder& parts, std::size_t bone_count, const ItemCheck& check) {
    const Vertices& vertices = parts.mesh.vertices;
    check.text(morph.second_name, "second name");
    check.finite("default weight", morph.default_weight);
    check.known(morph.role, MorphRole::tongue_out, "role");
    for_each_vertex_list(morph, [&](auto& offsets) { check_offsets(offsets, vertices.size(), check); });
    check_shares(morph.group, parts.morphs.size(), check);
    check_shares(morph.flip, parts.morphs.size(), check);
    check.known(morph.response, MorphResponse::binary, "response");
    for (const MorphOverride& rule : morph.overrides) {
        check.index(rule.morph, parts.morphs.size(), "overridden morph", "morphs");
        check.known(rule.mode, MorphOverride::Mode::block, "an override's mode");
    }
    for (const UvOffset& offset : morph.uvs) {
        check.index(offset.uv_set, vertices.extra_uvs.size() + 1, "UV set", "UV sets");
    }
    for (BoneOffset& offset : morph.bones) {
        check.index(offset.bone, bone_count, "bone", "bones");
        check.finite("a bone's translation", offset.translation);
        check.unit(offset.rotation, "a bone's rotation");
    }
    for (const MaterialOffset& offset : morph.materials) {
        check.optional_index(offset.material, parts.materials.size(), "material", "materials");
        check.known(offset.operation, MaterialOffset::Operation::add, "operation");
        check.finite("a material's value", offset.values);
    }
    for (const Impulse& impulse : morph.impulses) {
        check.index(impulse.body, parts.rig.bodies.size(), "body", "bodies");
        check.finite("an impulse", impulse.velocity, impulse.angular_impulse);
    }
}

void check_group_loops(const std::vector<Morph>& morphs) {
    std::vector<bool> is_free(morphs.size());
    for (const MorphIndex morph : groups_first(morphs)) {
        is_free[morph] = true;
    }
    // Each morph that is left has a group that is left too, so following those leads into a loop.
    std::vector<MorphIndex> held_by(morphs.size());
    MorphIndex held;
    for (std::size_t group = 0; group < morphs.size(); ++group) {
        for (const MorphShare& member : morphs[group].group) {
            if (!is_free[group]) {
                held_by[member.morph] = MorphIndex{group};
                held = member.morph;
            }
        }
    }
    if (held.valid()) {
        for (std::size_t step = 0; step < morphs.size(); ++step) {
            held = held_by[held];
        }
        ItemCheck{"morph", held, morphs[held].name}.fail(
            Code::cycle, concat("it is a member of itself, through ", quote(morphs[held_by[held]].name)));
    }
}

}  // namespace

void check_morphs(ModelBuilder& parts, const Skeleton& skeleton) {
    for (std::size_t index = 0; index < parts.morphs.size(); ++index) {
        check_morph(parts.morphs[index], parts, skeleton.size(), {"morph", index, parts.morphs[index].name});
    }
    check_group_loops(parts.morphs);
}

}  // namespace sinew::detail
