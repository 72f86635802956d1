#include <sinew/core/skeleton.hpp>

#include "src/check.hpp"
#include "src/cycles.hpp"
#include "src/find.hpp"
#include "src/radix_sort.hpp"

namespace sinew {
namespace {

void check_bones(std::vector<Bone>& bones) {
    std::vector<BoneIndex> parents;
    parents.reserve(bones.size());
    for (Bone& bone : bones) {
        const detail::ItemCheck check{"bone", parents.size(), bone.name};
        check.text(bone.second_name, "second name");
        check.optional_index(bone.parent, bones.size(), "parent", "bones");
        check.known(bone.role, BoneRole::right_little_distal, "role");
        check.finite("rest transform", bone.rest.translation, bone.rest.scale);
        if (bone.rest_euler) {
            bone.rest.rotation = euler_to_rotation(*bone.rest_euler);
        }
        check.unit(bone.rest.rotation, "rest rotation");
        parents.push_back(bone.parent);
    }
    if (const auto cycles = detail::find_cycles(parents); !cycles.empty()) {
        const BoneIndex first = cycles.front().front();
        detail::ItemCheck{"bone", first, bones[first].name}.fail(
            Code::cycle, "parents form a loop: " + detail::describe_cycle(cycles.front(), bones));
    }
}

/// Counts from 1 at the roots. Each bone is visited once, wherever its parent stands in the list.
std::vector<std::uint32_t> depths_of(const std::vector<Bone>& bones) {
    std::vector<std::uint32_t> depths(bones.size());
    std::vector<BoneIndex> path;
    for (std::size_t index = 0; index < bones.size(); ++index) {
        BoneIndex bone{index};
        for (; bone.valid() && depths[bone] == 0; bone = bones[bone].parent) {
            path.push_back(bone);
        }
        for (std::uint32_t depth = bone.valid() ? depths[bone] : 0; !path.empty(); path.pop_back()) {
            depths[path.back()] = ++depth;
        }
    }
    return depths;
}

}  // namespace

Result<Skeleton> Skeleton::create(std::vector<Bone> bones, const Limits& limits) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        detail::check_limit(bones.size(), limits.max_bones, "bones", "max_bones");
        check_bones(bones);
        Skeleton skeleton;
        skeleton.bones_ = std::move(bones);
        skeleton.index_hierarchy();
        skeleton.place_at_rest();
        return skeleton;
    });
}

void Skeleton::index_hierarchy() {
    const std::vector<std::uint32_t> depths = depths_of(bones_);
    for (std::size_t index = 0; index < size(); ++index) {
        depth_order_.emplace_back(index);
    }
    detail::radix_sort(depth_order_, [&depths](BoneIndex bone) { return depths[bone]; });

    subtrees_.resize(size());
    for (std::size_t place = size(); place-- > 0;) {
        const BoneIndex bone = depth_order_[place];
        if (bones_[bone].parent.valid()) {
            subtrees_[bones_[bone].parent].size += subtrees_[bone].size;
        }
    }
    std::vector<std::uint32_t> next_child(size());
    std::uint32_t next_root = 0;
    for (const BoneIndex bone : depth_order_) {
        std::uint32_t& next = bones_[bone].parent.valid() ? next_child[bones_[bone].parent] : next_root;
        subtrees_[bone].first = next;
        next_child[bone] = next + 1;
        next += subtrees_[bone].size;
    }
}

void Skeleton::place_at_rest() {
    rest_matrices_.resize(size());
    for (const BoneIndex index : depth_order_) {
        const Bone& bone = bones_[index];
        const glm::mat4 local = to_matrix(bone.rest);
        rest_matrices_[index] = bone.parent.valid() ? rest_matrices_[bone.parent] * local : local;
        detail::ItemCheck{"bone", index, bone.name}.finite("model-space rest transform", rest_matrices_[index]);
    }
}

bool Skeleton::is_ancestor(BoneIndex ancestor, BoneIndex bone) const noexcept {
    if (ancestor >= size() || bone >= size()) {
        return false;
    }
    const Subtree& above = subtrees_[ancestor];
    return subtrees_[bone].first > above.first && subtrees_[bone].first < above.first + above.size;
}

BoneIndex Skeleton::find(std::string_view name) const noexcept { return detail::find_named<BoneIndex>(bones_, name); }

BoneIndex Skeleton::find(BoneRole role) const noexcept {
    return detail::find_index<BoneIndex>(
        bones_, [role](const Bone& bone) { return role != BoneRole::none && bone.role == role; });
}

}  // namespace sinew
