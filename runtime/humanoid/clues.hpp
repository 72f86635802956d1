#pragma once

#include "runtime/humanoid/bone_names.hpp"

#include <sinew/core/model.hpp>

#include <functional>
#include <vector>

namespace sinew::detail::roles {

/// What is known of one bone before it has a role.
struct Clue : BoneName {
    bool has_skin = false;    ///< Vertices hang on it, or on a bone that copies it.
    bool moves_skin = false;  ///< It has skin, or a descendant has.
    bool is_leaf = true;
    glm::vec3 position{0.0F};
};

/// A model's bones as evidence, and searches among them. Each search takes time linear in the bones.
class Clues {
public:
    /// How well a bone suits a place in a chain: 0 for not at all, and `sure_fit` if its name says just that.
    using Fit = std::function<int(std::size_t place, BoneIndex bone)>;
    /// Whether a bone may come next after one of its ancestors.
    using Follows = std::function<bool(BoneIndex above, BoneIndex below)>;

    static constexpr int sure_fit = 30;

    explicit Clues(const Model& model);

    [[nodiscard]] const Skeleton& skeleton() const noexcept { return *skeleton_; }
    [[nodiscard]] const Clue& operator[](BoneIndex bone) const noexcept { return clues_[bone]; }
    [[nodiscard]] BoneIndex parent(BoneIndex bone) const noexcept { return (*skeleton_)[bone].parent; }
    [[nodiscard]] bool has_any_skin() const noexcept { return has_any_skin_; }
    [[nodiscard]] float distance(BoneIndex first, BoneIndex second) const noexcept;

    /// Whether `upper` is `lower` or an ancestor of it. False if either is none.
    [[nodiscard]] bool carries(BoneIndex upper, BoneIndex lower) const noexcept;

    /// The lowest bone that carries both, if any. If one is none, the other.
    [[nodiscard]] BoneIndex fork(BoneIndex first, BoneIndex second) const noexcept;

    /// The line of descent whose bones best fill up to `length` places, weighing fit, skin and strange words. It
    /// starts at the first place, and has none where it skips one. Ties go to bones nearer the root.
    [[nodiscard]] std::vector<BoneIndex> best_chain(std::size_t length, const Fit& fit, const Follows& follows) const;

    /// The same for a single place.
    [[nodiscard]] BoneIndex best_bone(const std::function<int(BoneIndex)>& fit) const;

private:
    void note_skin(const Model& model);
    [[nodiscard]] int score(BoneIndex bone, int fit) const noexcept;

    const Skeleton* skeleton_;
    std::vector<Clue> clues_;
    bool has_any_skin_ = false;
};

}  // namespace sinew::detail::roles
