#include "assembly/steps.hpp"
#include "src/morph_lists.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

namespace sinew::detail {
namespace {

/// Whether the morph changes something by itself, and not through other morphs.
bool acts(const Morph& morph) noexcept {
    return !(morph.positions.empty() && morph.normals.empty() && morph.tangents.empty() && morph.uvs.empty() &&
             morph.bones.empty() && morph.materials.empty() && morph.impulses.empty());
}

/// "Every material" means those of the piece.
void remap_materials(std::vector<MaterialOffset>& offsets, const Piece& piece, Draft& draft) {
    std::vector<MaterialOffset> remapped;
    for (const MaterialOffset& offset : offsets) {
        const std::span<const MaterialIndex> all{piece.map.materials};
        for (const MaterialIndex material : offset.material.valid() ? all.subspan(offset.material, 1) : all) {
            if (material.valid()) {
                draft.spend(sizeof(MaterialOffset), piece);
                remapped.push_back({material, offset.operation, offset.values});
            }
        }
    }
    offsets = std::move(remapped);
}

void remap_effects(Morph& morph, const Piece& piece, Draft& draft) {
    draft.spend(sizeof(Morph) + std::span{morph.bones}.size_bytes() + std::span{morph.group}.size_bytes(), piece);
    for_each_vertex_list(morph, [&](auto& offsets) {
        draft.spend(std::span{offsets}.size_bytes(), piece);
        keep_adapted(offsets, [&piece](auto& offset) {
            offset.vertex = piece.map.vertices[offset.vertex];
            return offset.vertex != no_vertex;
        });
    });
    keep_adapted(morph.bones, [&piece](BoneOffset& offset) { return remap(offset.bone, piece.map.bones); });
    keep_adapted(morph.impulses, [&piece](Impulse& impulse) { return remap(impulse.body, piece.bodies); });
    remap_materials(morph.materials, piece, draft);
}

/// For each of the piece's morphs, the earlier piece's morph that will drive it, or none.
std::vector<MorphIndex> find_leaders(const Piece& piece, const Draft& draft) {
    const std::vector<Morph>& morphs = piece.model().morphs();
    std::vector<MorphIndex> leaders(morphs.size());
    if (piece.is_body() || !piece.part->joins_morphs) {
        return leaders;
    }
    const auto earlier = index_by_name<MorphIndex>(draft.parts.morphs);
    std::array<MorphIndex, morph_role_count> by_role{};
    for (std::size_t index = draft.parts.morphs.size(); index-- > 0;) {
        by_role[static_cast<std::size_t>(draft.parts.morphs[index].role)] = MorphIndex{index};
    }
    for (std::size_t index = 0; index < morphs.size(); ++index) {
        if (const auto found = earlier.find(morphs[index].name); found != earlier.end() && !found->first.empty()) {
            leaders[index] = found->second;
        } else if (const MorphRole role = morphs[index].role; role != MorphRole::none) {
            // A clip that names the role would drive both, and so twice what they have in common.
            leaders[index] = by_role[static_cast<std::size_t>(role)];
        }
    }
    return leaders;
}

/// What the leaders of a piece's morphs do already.
class LeaderEffects {
public:
    LeaderEffects(std::span<const MorphIndex> leaders, std::span<const Morph> morphs) : leaders_(leaders) {
        for (const MorphIndex leader : std::set<MorphIndex>{leaders.begin(), leaders.end()}) {
            if (leader.valid()) {
                for (const BoneOffset& offset : morphs[leader].bones) {
                    bones_.emplace(leader, offset.bone);
                }
                for (const MorphShare& member : morphs[leader].group) {
                    members_.emplace(leader, member.morph);
                }
            }
        }
    }

    /// Takes them from a morph, as they would otherwise happen twice.
    void take_from(Morph& morph, MorphIndex leader) const {
        morph.default_weight = 0.0F;
        morph.role = MorphRole::none;
        std::erase_if(morph.bones, [&](const BoneOffset& offset) { return bones_.contains({leader, offset.bone}); });
        std::erase_if(morph.group, [&](const MorphShare& member) {
            return members_.contains({leader, leaders_[member.morph]});
        });
    }

private:
    std::span<const MorphIndex> leaders_;
    std::set<std::pair<MorphIndex, BoneIndex>> bones_;
    std::set<std::pair<MorphIndex, MorphIndex>> members_;
};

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
    if (piece.part->body_morphs.empty()) {
        return;
    }
    const auto of_body = index_by_name<MorphIndex>(draft.body.morphs());
    std::unordered_map<std::string_view, float> weights;
    for (const MorphSetting& setting : piece.part->body_morphs) {
        if (!of_body.contains(setting.morph)) {
            draft.report.warn(Code::unknown_name, piece.place(),
                              concat("it sets the morph ", quote(setting.morph), ", which the body lacks"));
        }
        weights[setting.morph] = setting.weight;
    }
    for (Morph& morph : std::span{draft.parts.morphs}.first(draft.body.morphs().size())) {
        if (const auto weight = weights.find(morph.name); weight != weights.end()) {
            morph.default_weight = weight->second;
        }
    }
}

}  // namespace

void add_morphs(Piece& piece, Draft& draft) {
    std::vector<Morph>& morphs = draft.parts.morphs;
    const std::vector<MorphIndex> leaders = find_leaders(piece, draft);
    const LeaderEffects effects{leaders, morphs};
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
            remap_effects(morph, piece, draft);
            if (leaders[index].valid()) {
                effects.take_from(morph, leaders[index]);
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
