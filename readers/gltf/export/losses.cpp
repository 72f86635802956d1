#include "readers/gltf/export/losses.hpp"

#include <algorithm>

namespace sinew::detail::gltf_export {
namespace {

void note_vertices(const Vertices& vertices, Losses& losses) {
    const auto note_blend = [&](SkinBlend blend, std::string_view cause) {
        if (const auto count = std::ranges::count(vertices.blends, blend); count > 0) {
            losses.note(concat(count, count == 1 ? " vertex" : " vertices"), cause);
        }
    };
    note_blend(SkinBlend::spherical, "spherical blending becomes linear");
    note_blend(SkinBlend::dual_quaternion, "dual-quaternion blending becomes linear");
    for (std::size_t set = 0; set < vertices.extra_uvs.size(); ++set) {
        if (std::ranges::any_of(vertices.extra_uvs[set], [](glm::vec4 uv) { return uv.z != 0.0F || uv.w != 0.0F; })) {
            losses.note(item_place("UV set", set + 1), "only x and y are written");
        }
    }
}

void note_morphs(const std::vector<Morph>& morphs, Losses& losses) {
    const auto note_list = [&](auto Morph::*list, std::string_view cause) {
        const auto has_list = [&](const Morph& morph) { return !(morph.*list).empty(); };
        losses.note_each("morph", morphs, has_list, cause);
    };
    note_list(&Morph::uvs, "UV morphs are left out");
    note_list(&Morph::materials, "material morphs are left out");
    note_list(&Morph::bones, "bone morphs show only in baked clips");
    note_list(&Morph::flip, "flip morphs show only in baked clips");
    note_list(&Morph::impulses, "impulse morphs show only in baked clips");
    const auto has_rules = [](const Morph& morph) {
        return morph.response != MorphResponse::linear || !morph.overrides.empty();
    };
    losses.note_each("morph", morphs, has_rules, "clamping and overrides of weights show only in baked clips");
}

void note_materials(const std::vector<Material>& materials, Losses& losses) {
    const auto is_toon = [](const Material& material) { return material.shading == Shading::toon; };
    const auto has_frames = [](const Material& material) { return material.frames.size() > 1; };
    const auto is_shadowless = [](const Material& material) {
        return !material.casts_shadow || !material.receives_shadow;
    };
    losses.note_each("material", materials, is_toon,
                     "toon shading becomes a matte surface, without ramps, sphere maps, highlights or outlines");
    losses.note_each("material", materials, has_frames, "only the first frame of a flipbook is written");
    losses.note_each("material", materials, is_shadowless, "shadows can't be turned off");
}

void note_rig(const Rig& rig, Losses& losses) {
    if (!rig.inheritances.empty() || !rig.fixed_axes.empty() || !rig.constraints.empty() || !rig.pins.empty() ||
        !rig.ik_chains.empty() || !rig.closures.empty() || rig.gaze || rig.foot_placement) {
        losses.note("rig", "inheritance, constraints, IK and gaze show only in baked clips");
    }
    if (!rig.bodies.empty() || !rig.springs.empty() || !rig.colliders.empty()) {
        losses.note("rig", "rigid bodies and springs show only in clips that were baked with physics");
    }
    if (!rig.hit_shapes.empty()) {
        losses.note("rig", "hit shapes are left out");
    }
}

void note_labels(const Model& model, Losses& losses) {
    const auto has_role = [](const auto& item) { return item.role != decltype(item.role)::none; };
    const auto has_second_name = [](const auto& item) { return !item.second_name.empty(); };
    constexpr std::string_view roles = "humanoid and expression roles are left out";
    constexpr std::string_view labels = "second names and display groups are left out";
    losses.note_each("bone", model.skeleton().bones(), has_role, roles);
    losses.note_each("morph", model.morphs(), has_role, roles);
    losses.note_each("bone", model.skeleton().bones(), has_second_name, labels);
    losses.note_each("morph", model.morphs(), has_second_name, labels);
    losses.note_each("material", model.materials(), has_second_name, labels);
    if (!model.metadata().display_groups.empty()) {
        losses.note("display groups", labels);
    }
    if (!model.numbers().empty()) {
        losses.note("numbers", "the host's named numbers are left out");
    }
}

}  // namespace

void Losses::note(std::string place, std::string_view cause, Code code) {
    if (const auto kind = std::ranges::find(kinds_, cause, &Kind::cause); kind != kinds_.end()) {
        ++kind->others;
    } else {
        kinds_.push_back({cause, code, std::move(place)});
    }
}

void Losses::warn(Report& report) const {
    for (const auto& [cause, code, place, others] : kinds_) {
        report.warn(code, others == 0 ? place : concat(place, " and ", others, " more"), std::string{cause});
    }
}

void note_unwritten(const Model& model, Losses& losses) {
    note_vertices(model.mesh().vertices, losses);
    const auto is_seen_by_some = [](const Section& section) { return section.seen_by != SeenBy::all; };
    losses.note_each("section", model.mesh().sections, is_seen_by_some, "first-person visibility is left out");
    note_morphs(model.morphs(), losses);
    note_materials(model.materials(), losses);
    note_rig(model.rig(), losses);
    note_labels(model, losses);
}

}  // namespace sinew::detail::gltf_export
