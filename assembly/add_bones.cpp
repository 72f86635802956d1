#include "assembly/steps.hpp"
#include "src/check.hpp"

#include <sinew/runtime/matrices.hpp>
#include <sinew/runtime/roles.hpp>

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <array>

namespace sinew::detail {
namespace {

BoneIndex append_bone(std::string name, BoneIndex parent, const glm::mat4& local, Draft& draft) {
    const Transform rest = to_transform(local);
    draft.rest_matrices.push_back(draft.rest_matrix(parent) * to_matrix(rest));
    return draft.parts.add_bone({.name = std::move(name), .parent = parent, .rest = rest});
}

/// A bone of the body, and a frame in that bone's.
struct Seat {
    BoneIndex bone{};
    glm::mat4 frame{1.0F};
};

Seat find_seat(const Mount& mount, const std::string& place, const Draft& draft) {
    const Model& body = draft.body;
    const std::array is_named{!mount.bone.empty(), mount.role != BoneRole::none, !mount.anchor.empty()};
    if (std::ranges::count(is_named, true) != 1) {
        fail(Code::invalid_argument, place, "it must name one bone, role or anchor");
    }
    if (!mount.bone.empty()) {
        return {require_named<BoneIndex>(body.skeleton().bones(), mount.bone, "bone", place)};
    }
    if (mount.role != BoneRole::none) {
        ItemCheck{place}.known(mount.role, BoneRole::right_little_distal, "role");
        const std::vector<BoneRole> roles = draft.report.take(find_bone_roles(body));
        const auto bone = find_index<BoneIndex>(roles, [&mount](BoneRole role) { return role == mount.role; });
        if (!bone.valid()) {
            fail(Code::unknown_name, place, concat("the body has no bone with the role ", to_string(mount.role)));
        }
        return {bone};
    }
    const auto anchor = require_named<AnchorIndex>(body.rig().anchors, mount.anchor, "anchor", place);
    const BoneIndex bone = body.rig().anchors[anchor].bone;
    return {bone, inverse_or_identity(draft.rest_matrix(bone)) *
                      anchor_matrix(body, anchor, body.skeleton().rest_matrices())};
}

BoneIndex add_mount(const Piece& piece, Draft& draft) {
    Mount mount = *piece.part->mount;
    const std::string place = piece.place() + ", mount";
    const ItemCheck check{place};
    check.finite("position", mount.offset.position);
    check.unit(mount.offset.rotation, "rotation");
    check.within(mount.scale, 1e-6F, 1e6F, "scale");

    const Seat seat = find_seat(mount, place, draft);
    const float seat_scale = mean_scale(draft.rest_matrix(seat.bone) * seat.frame);
    if (std::abs(seat_scale) < 1e-9F) {
        check.fail(Code::invalid_rig, "what it names has no size at rest");
    }
    const glm::mat4 local = glm::scale(seat.frame, glm::vec3{1.0F / seat_scale}) *
                            to_matrix({mount.offset.position, mount.offset.rotation, glm::vec3{mount.scale}});
    return append_bone(concat(piece.name(), '/'), seat.bone, local, draft);
}

/// With chosen sections, a garment's own bones that move only the others stay behind, with all beneath them.
std::vector<bool> needless_bones(const Piece& piece) {
    const Skeleton& skeleton = piece.model().skeleton();
    std::vector<bool> is_needless(skeleton.size());
    if (piece.is_body() || piece.sections.empty()) {
        return is_needless;
    }
    const std::vector<bool> carried = skin_use(piece.model()).carriers;
    for (const BoneIndex bone : skeleton.depth_order()) {
        const BoneIndex parent = skeleton[bone].parent;
        is_needless[bone] = !piece.is_shared(bone) && !piece.skin.carriers[bone] &&
                            (carried[bone] || (parent.valid() && is_needless[parent]));
    }
    return is_needless;
}

}  // namespace

BoneIndex frame_of(BoneIndex bone, Piece& piece, Draft& draft) {
    if (!bone.valid()) {
        return piece.origin;
    }
    const std::optional<glm::mat4>& correction = piece.corrections[bone];
    if (!correction || difference(*correction, glm::mat4{1.0F}) < 1e-6F) {
        return piece.map.bones[bone];
    }
    if (!piece.frames[bone].valid()) {
        piece.frames[bone] = append_bone(concat(piece.name(), '/', piece.model().skeleton()[bone].name),
                                         piece.shared[bone], *correction, draft);
    }
    return piece.frames[bone];
}

void add_bones(Piece& piece, Draft& draft) {
    const Skeleton& skeleton = piece.model().skeleton();
    const bool is_mounted = !piece.is_body() && piece.part->mount;
    if (is_mounted) {
        piece.origin = add_mount(piece, draft);
    }
    const std::vector<bool> is_needless = needless_bones(piece);
    piece.map.bones =
        carry_over<BoneIndex>(piece, skeleton.bones(), draft.parts.bones, [&](Bone& bone, std::size_t index) {
            if (piece.shared[index].valid() || is_needless[index]) {
                return false;
            }
            if (!piece.is_body()) {
                bone.role = BoneRole::none;
            }
            if (!piece.is_body() && !is_mounted) {
                piece.map.unmatched_bones.push_back(bone.name);
            }
            return true;
        });
    draft.rest_matrices.resize(draft.parts.bones.size());
    for (const BoneIndex bone : skeleton.depth_order()) {
        if (piece.is_shared(bone)) {
            piece.map.bones[bone] = piece.shared[bone];
        } else if (const BoneIndex own = piece.map.bones[bone]; own.valid()) {
            const BoneIndex parent = frame_of(skeleton[bone].parent, piece, draft);
            draft.parts.bones[own].parent = parent;
            draft.rest_matrices[own] = draft.rest_matrix(parent) * to_matrix(skeleton[bone].rest);
        }
    }
}

}  // namespace sinew::detail
