#include "runtime/humanoid/clues.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace sinew::detail::roles {
namespace {

BoneName read_names(const Bone& bone) {
    const BoneName first = read_bone_name(bone.name);
    if (first.part != Part::none) {
        return first;
    }
    // A second name is often left over from the bone that this one was copied from.
    BoneName second = read_bone_name(bone.second_name);
    ++second.strange_words;
    return second.part == Part::none ? first : second;
}

/// The last bone of a chain, and through `previous` the rest.
struct Link {
    int total = 0;
    BoneIndex bone{};
    std::size_t place = 0;
    std::size_t previous = 0;
};

}  // namespace

Clues::Clues(const Model& model) : skeleton_(&model.skeleton()), clues_(skeleton_->size()) {
    for (const BoneIndex bone : skeleton_->depth_order()) {
        Clue& clue = clues_[bone];
        static_cast<BoneName&>(clue) = read_names((*skeleton_)[bone]);
        clue.position = glm::vec3{skeleton_->rest_matrices()[bone][3]};
        if (parent(bone).valid()) {
            Clue& above = clues_[parent(bone)];
            above.is_leaf = false;
            const bool is_trunk = clue.part != Part::none && clue.part <= Part::head;
            clue.side = clue.side == Side::none && !is_trunk ? above.side : clue.side;
        }
    }
    note_skin(model);
}

void Clues::note_skin(const Model& model) {
    const InfluenceTable& influences = model.mesh().vertices.influences;
    for (std::size_t vertex = 0; vertex < influences.size(); ++vertex) {
        for (const Influence& influence : influences[vertex]) {
            if (const BoneIndex bone = model.palette()[influence.entry].bone; bone.valid()) {
                clues_[bone].has_skin = true;
                has_any_skin_ = true;
            }
        }
    }
    // Of a bone and its double, the role is for the one that leads.
    const auto note_double = [this](BoneIndex bone, BoneIndex source) {
        if (clues_[bone].part == clues_[source].part && clues_[bone].side == clues_[source].side) {
            clues_[source].has_skin = clues_[source].has_skin || clues_[bone].has_skin;
            clues_[bone].part = Part::helper;
        }
    };
    for (const Inheritance& inheritance : model.rig().inheritances) {
        if (inheritance.rotation == 1.0F && clues_[inheritance.bone].part != Part::eye) {
            note_double(inheritance.bone, inheritance.source);
        }
    }
    const std::span<const BoneIndex> order = skeleton_->depth_order();
    for (std::size_t place = order.size(); place-- > 0;) {
        const BoneIndex bone = order[place];
        Clue& clue = clues_[bone];
        clue.moves_skin = clue.moves_skin || clue.has_skin;
        if (clue.moves_skin && parent(bone).valid()) {
            clues_[parent(bone)].moves_skin = true;
        }
    }
}

float Clues::distance(BoneIndex first, BoneIndex second) const noexcept {
    return glm::distance(clues_[first].position, clues_[second].position);
}

bool Clues::carries(BoneIndex upper, BoneIndex lower) const noexcept { return skeleton_->carries(upper, lower); }

BoneIndex Clues::fork(BoneIndex first, BoneIndex second) const noexcept {
    if (!first.valid() || !second.valid()) {
        return first.valid() ? first : second;
    }
    while (first.valid() && !carries(first, second)) {
        first = parent(first);
    }
    return first;
}

int Clues::score(BoneIndex bone, int fit) const noexcept {
    const Clue& clue = clues_[bone];
    const int skin = (clue.moves_skin ? 8 : 0) + (clue.has_skin ? 2 : 0);
    return std::max(1, fit + skin + (clue.is_leaf ? 0 : 1) - 4 * std::min(clue.strange_words, 6));
}

std::vector<BoneIndex> Clues::best_chain(std::size_t length, const Fit& fit, const Follows& follows) const {
    std::vector<Link> links(1);  // The first stands for no chain.
    // For each bone and place, the best chain that ends in that place, at the bone or above it.
    std::vector<std::size_t> ends(clues_.size() * length, 0);
    std::size_t best = 0;
    for (const BoneIndex bone : skeleton_->depth_order()) {
        const std::span<std::size_t> own{&ends[bone * length], length};
        if (parent(bone).valid()) {
            std::copy_n(&ends[parent(bone) * length], length, own.begin());
        }
        for (std::size_t place = length; place-- > 0;) {  // Backwards, so that no bone follows itself.
            const int suitability = fit(place, bone);
            std::size_t previous = 0;
            for (const std::size_t end : own.first(suitability > 0 ? place : 0)) {
                previous = links[end].total > links[previous].total && follows(links[end].bone, bone) ? end : previous;
            }
            const int total = links[previous].total + score(bone, suitability);
            if (suitability > 0 && (place == 0 || previous != 0) && total > links[own[place]].total) {
                own[place] = links.size();
                best = total > links[best].total ? links.size() : best;
                links.push_back({total, bone, place, previous});
            }
        }
    }
    std::vector<BoneIndex> chain(length);
    for (; best != 0; best = links[best].previous) {
        chain[links[best].place] = links[best].bone;
    }
    return chain;
}

BoneIndex Clues::best_bone(const std::function<int(BoneIndex)>& fit) const {
    return best_chain(1, [&](std::size_t, BoneIndex bone) { return fit(bone); }, {}).front();
}

}  // namespace sinew::detail::roles
