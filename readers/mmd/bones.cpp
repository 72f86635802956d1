#include "readers/mmd/bones.hpp"

#include "readers/mmd/item.hpp"
#include "src/cycles.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace sinew::detail::mmd {
namespace {

constexpr float ik_tolerance_units = 1e-4F;
constexpr float half_turn = 3.14159265F;

Item bone_item(const std::vector<BoneRecord>& records, std::size_t bone, Report& report) {
    return {report, "bone", bone, records[bone].name};
}

/// Cuts each loop at its lowest bone, which is where a sound file would have its start.
void cut_loops(std::vector<BoneIndex>& links, std::string_view role, const std::vector<BoneRecord>& records,
               Report& report) {
    for (const std::vector<BoneIndex>& loop : find_cycles(links)) {
        const BoneIndex bone = *std::min_element(loop.begin(), loop.end());
        bone_item(records, bone, report)
            .warn(Code::cycle, concat("its ", role, " ", quote(records[links[bone]].name),
                                      loop.size() == 1 ? " is the bone itself" : " leads back to it", "; left out"));
        links[bone] = {};
    }
}

void warn_of_late_parents(const std::vector<BoneRecord>& records, const std::vector<BoneIndex>& parents,
                          Report& report) {
    const auto order = [&](std::size_t bone) {
        return std::tuple{records[bone].turn.after_physics, records[bone].turn.layer, bone};
    };
    Tally late{Code::invalid_rig, "its parent comes later in the order of bones; it follows the parent's present pose"};
    for (std::size_t bone = 0; bone < records.size(); ++bone) {
        if (parents[bone].valid() && order(parents[bone]) > order(bone)) {
            late.add("bone", bone, records[bone].name);
        }
    }
    late.warn(report);
}

std::vector<Bone> make_bones(const std::vector<BoneRecord>& records, Report& report) {
    std::vector<BoneIndex> parents(records.size());
    for (std::size_t bone = 0; bone < records.size(); ++bone) {
        parents[bone] = bone_item(records, bone, report).optional("parent", records[bone].parent, records.size());
    }
    cut_loops(parents, "parent", records, report);
    warn_of_late_parents(records, parents, report);

    std::vector<Bone> bones;
    bones.reserve(records.size());
    for (const BoneRecord& record : records) {
        const BoneIndex parent = parents[bones.size()];
        const glm::vec3 offset = parent.valid() ? record.position - records[parent].position : record.position;
        bones.push_back({.name = record.name,
                         .parent = parent,
                         .rest = {.translation = offset},
                         .second_name = record.second_name});
    }
    return bones;
}

void add_inheritances(const std::vector<BoneRecord>& records, Rig& rig, Report& report) {
    std::vector<BoneIndex> sources(records.size());
    for (std::size_t bone = 0; bone < records.size(); ++bone) {
        const std::optional<Inheritance>& append = records[bone].append;
        if (append && bone_item(records, bone, report).has("append source", append->source, records.size())) {
            sources[bone] = append->source;
        }
    }
    cut_loops(sources, "append source", records, report);
    for (std::size_t bone = 0; bone < records.size(); ++bone) {
        if (sources[bone].valid()) {
            Inheritance& inheritance = rig.inheritances.emplace_back(*records[bone].append);
            inheritance.bone = BoneIndex{bone};
            inheritance.turn = records[bone].turn;
        }
    }
}

void add_fixed_axis(const glm::vec3& axis, const Item& item, Rig& rig) {
    if (std::isnormal(glm::dot(axis, axis))) {
        rig.fixed_axes.push_back({BoneIndex{item.index}, axis, FixedAxis::Mode::redirect_keys});
    } else {
        item.warn(Code::invalid_number, "its fixed axis has no direction; left out");
    }
}

std::vector<IkLink> usable_links(const IkRecord& ik, const Item& item, const Skeleton& skeleton) {
    if (ik.step < 0.0F) {
        item.warn(Code::invalid_number, concat("its IK step angle is ", ik.step, "; the sign is dropped"));
    }
    std::vector<IkLink> links;
    for (std::size_t place = 0; place < ik.links.size(); ++place) {
        IkLink link = ik.links[place];
        if (!item.has("IK link", link.bone, skeleton.size())) {
            continue;
        }
        if (!skeleton.is_ancestor(link.bone, ik.effector)) {
            item.warn(Code::invalid_rig, concat("its IK link ", quote(skeleton[link.bone].name),
                                                " is no ancestor of the effector, so can't move it; left out"));
            continue;
        }
        link.max_step = std::min(std::abs(ik.step) * static_cast<float>(place + 1), half_turn);
        links.push_back(link);
    }
    return links;
}

void add_ik_chain(const IkRecord& ik, const Item& item, const Skeleton& skeleton, float unit, Rig& rig) {
    if (!item.has("IK effector", ik.effector, skeleton.size())) {
        return;
    }
    const std::int32_t loops = std::clamp<std::int32_t>(ik.loops, 0, max_ik_iterations);
    if (loops != ik.loops) {
        item.warn(Code::invalid_number, concat("its IK asks for ", ik.loops, " loops; it gets ", loops));
    }
    rig.ik_chains.push_back({.name = std::string{item.name},
                             .goal = BoneIndex{item.index},
                             .effector = ik.effector,
                             .links = usable_links(ik, item, skeleton),
                             .iterations = static_cast<std::uint32_t>(loops),
                             .tolerance = ik_tolerance_units * unit,
                             .turn = ik.turn});
}

}  // namespace

void add_bones(const std::vector<BoneRecord>& records, const Input& input, ModelBuilder& model) {
    Report& report = input.report();
    model.bones = make_bones(records, report);
    add_inheritances(records, model.rig, report);
    const Skeleton skeleton = report.take(Skeleton::create(model.bones, input.limits()));
    for (std::size_t bone = 0; bone < records.size(); ++bone) {
        const BoneRecord& record = records[bone];
        const Item item = bone_item(records, bone, report);
        if (record.fixed_axis) {
            add_fixed_axis(*record.fixed_axis, item, model.rig);
        }
        for (const IkRecord& ik : record.ik_chains) {
            add_ik_chain(ik, item, skeleton, input.metres_per_unit(), model.rig);
        }
    }
}

}  // namespace sinew::detail::mmd
