#include "assembly/steps.hpp"
#include "src/check.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace sinew::detail {
namespace {

/// The bones whose bind shows: those that are weighted, or from which the part's own weighted bones hang.
std::vector<bool> binding_bones(const Piece& piece) {
    const Skeleton& skeleton = piece.model().skeleton();
    std::vector<bool> binds = piece.skin.weighted;
    for (const BoneIndex bone : skeleton.depth_order()) {
        if (piece.skin.carriers[bone] && !piece.is_shared(bone) && skeleton[bone].parent.valid()) {
            binds[skeleton[bone].parent] = true;
        }
    }
    return binds;
}

float misfit(BoneIndex bone, const Piece& piece, const Binds& part, const Binds& body) {
    if (!piece.skin.weighted[bone]) {
        return body.nearest(piece.shared[bone], part.first(bone)).difference;
    }
    float worst = 0.0F;
    for (const PaletteIndex entry : part.entries(bone)) {
        if (piece.skin.entries[entry]) {
            const glm::mat4& inverse_bind = piece.model().palette()[entry].inverse_bind;
            worst = std::max(worst, body.nearest(piece.shared[bone], inverse_bind).difference);
        }
    }
    return worst;
}

/// From a bone's frame in the part to its frame in the body, given the inverse bind in each.
glm::mat4 correction(Rebind rebind, const glm::mat4& in_part, const glm::mat4& in_body) {
    if (rebind == Rebind::to_frames) {
        return glm::mat4{1.0F};
    }
    const glm::mat4 part_bind = inverse_or_identity(in_part);
    const glm::vec3 shift{inverse_or_identity(in_body)[3] - part_bind[3]};
    return (rebind == Rebind::to_joints ? glm::translate(in_body, shift) : in_body) * part_bind;
}

}  // namespace

void fit_to_body(Piece& piece, const Draft& draft) {
    const Rebind rebind = piece.part->bones.rebind;
    ItemCheck{piece.place()}.known(rebind, Rebind::in_place, "rebind");
    const Binds part{piece.model()};
    const std::vector<bool> shows = binding_bones(piece);
    BoneIndex worst_bone;
    float worst = draft.settings.bind_tolerance;
    for (const BoneIndex bone : piece.model().skeleton().depth_order()) {
        const float size = piece.is_shared(bone) ? misfit(bone, piece, part, draft.body_binds) : 0.0F;
        if (rebind != Rebind::never && size > draft.settings.bind_tolerance) {
            piece.corrections[bone] = correction(rebind, part.first(bone), draft.body_binds.first(piece.shared[bone]));
        } else if (shows[bone] && size > worst) {
            worst_bone = bone;
            worst = size;
        }
    }
    if (worst_bone.valid()) {
        fail(Code::incompatible_bind, piece.place_of(worst_bone),
             concat("its inverse bind differs from the body's by ", worst, ", and the tolerance is ",
                    draft.settings.bind_tolerance, "; to fit it, rebind it to_frames, to_joints or in_place"));
    }
}

}  // namespace sinew::detail
