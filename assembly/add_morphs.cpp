#include "assembly/steps.hpp"
#include "src/morph_lists.hpp"

#include <algorithm>
#include <unordered_map>

namespace sinew::detail {
namespace {

/// Whether the morph changes something by itself, and not through other morphs.
bool acts(const Morph& morph) noexcept {
    return !(morph.positions.empty() && morph.normals.empty() && morph.tangents.empty() && morph.uvs.empty() &&
             morph.bones.empty() && morph.materials.empty() && morph.impulses.empty());
}

/// "Every material" means those of the piece.
void remap_materials(std::vector<MaterialOffset>& offsets, const Piece& piece) {
    std::vector<MaterialOffset> remapped;
    for (const MaterialOffset& offset : offsets) {
        const std::span<const MaterialIndex> all{piece.map.materials};
        for (const MaterialIndex material : offset.material.valid() ? all.subspan(offset.material, 1) : all) {
            if (material.valid()) {
                remapped.push_back({material, offset.operation, offset.values});
            }
        }
    }
    offsets = std::move(remapped);
}

void remap_effects(Morph& morph, const Piece& piece) {
    for_each_vertex_list(morph, [&piece](auto& offsets) {
        keep_adapted(offsets, [&piece](auto& offset) {
            offset.vertex = piece.map.vertices[offset.vertex];
            return offset.vertex != no_vertex;
        });
    });
    keep_adapted(morph.bones, [&piece](BoneOffset& offset) { return remap(offset.bone, piece.map.bones); });
    keep_adapted(morph.impulses, [&piece](Impulse& impulse) { return remap(impulse.body, piece.bodies); });
    remap_materials(morph.materials, piece);
}

/// For each of the piece's morphs, the earlier piece's morph that will drive it, or none.
std::vector<MorphIndex> find_leaders(const Piece& piece, const Draft& draft) {
    const std::vector<Morph>& morphs = piece.model().morphs();
    std::vector<MorphIndex> leaders(morphs.size());
    if (piece.is_body() || !piece.part->joins_morphs) {
        return leaders;
    }
    std::unordered_map<std::string_view, MorphIndex> earlier;
    for (std::size_t index = 0; index < draft.parts.morphs.size(); ++index) {
        earlier.emplace(draft.parts.morphs[index].name, MorphIndex{index});
    }
    for (std::size_t index = 0; index < morphs.size(); ++index) {
        if (const auto found = earlier.find(morphs[index].name); found != earlier.end() && !found->first.empty()) {
            leaders[index] = found->second;
        } else if (const MorphRole role = morphs[index].role; role != MorphRole::none) {
            // A clip that names the role would drive both, and so twice what they have in common.
            leaders[index] =
                find_index<MorphIndex>(draft.parts.morphs, [role](const Morph& morph) { return morph.role == role; });
        }
    }
    return leaders;
}

/// Takes from a morph what its leader already does, which would otherwise happen twice.
void yield_to(const Morph& leader, std::span<const MorphIndex> leaders, Morph& morph) {
    morph.default_weight = 0.0F;
    morph.role = MorphRole::none;
    std::erase_if(morph.bones, [&](const BoneOffset& offset) {
        return std::ranges::find(leader.bones, offset.bone, &BoneOffset::bone) != leader.bones.end();
    });
    std::erase_if(morph.group, [&](const MorphShare& member) {
        return std::ranges::find(leader.group, leaders[member.morph], &MorphShare::morph) != leader.group.end();
    });
}

/// Overrides act before groups, so the leader takes on those of `source` on morphs that only the piece has.
void lead(Morph& leader, MorphIndex added, const Morph& source, std::span<const MorphIndex> leaders,
          const Piece& piece) {
    leader.group.push_back({added});
    for (MorphOverride rule : source.overrides) {
        if (!leaders[rule.morph].valid() && remap(rule.morph, piece.map.morphs)) {
            leader.overrides.push_back(rule);
        }
    }
}

void set_body_morphs(const Piece& piece, Draft& draft) {
    for (const MorphSetting& setting : piece.part->body_morphs) {
        if (!draft.body.find_morph(setting.morph).valid()) {
            draft.report.warn(Code::unknown_name, piece.place(),
                              concat("it sets the morph ", quote(setting.morph), ", which the body lacks"));
        }
        for (Morph& morph : std::span{draft.parts.morphs}.first(draft.body.morphs().size())) {
            morph.default_weight = morph.name == setting.morph ? setting.weight : morph.default_weight;
        }
    }
}

}  // namespace

void add_morphs(Piece& piece, Draft& draft) {
    std::vector<Morph>& morphs = draft.parts.morphs;
    const std::vector<MorphIndex> leaders = find_leaders(piece, draft);
    // A flip counts its entries, so none of them may go.
    std::vector<bool> must_stay(leaders.size(), piece.is_body());
    for (const Morph& morph : piece.model().morphs()) {
        for (const MorphShare& entry : morph.flip) {
            must_stay[entry.morph] = true;
        }
    }
    piece.map.morphs =
        carry_over<MorphIndex>(piece, piece.model().morphs(), morphs, [&](Morph& morph, std::size_t index) {
            const bool acted = acts(morph);
            remap_effects(morph, piece);
            if (leaders[index].valid()) {
                yield_to(morphs[leaders[index]], leaders, morph);
            }
            return must_stay[index] || !acted || acts(morph) || !morph.group.empty() || !morph.flip.empty();
        });

    const auto remap_morph = [&piece](auto& reference) { return remap(reference.morph, piece.map.morphs); };
    for (std::size_t index = 0; index < leaders.size(); ++index) {
        if (const MorphIndex added = piece.map.morphs[index]; added.valid()) {
            keep_adapted(morphs[added].group, remap_morph);
            keep_adapted(morphs[added].flip, remap_morph);
            keep_adapted(morphs[added].overrides, remap_morph);
            if (leaders[index].valid()) {
                lead(morphs[leaders[index]], added, piece.model().morphs()[index], leaders, piece);
            }
        }
    }
    if (!piece.is_body()) {
        set_body_morphs(piece, draft);
    }
}

}  // namespace sinew::detail
