#pragma once

#include <sinew/core/index.hpp>
#include <sinew/core/limits.hpp>
#include <sinew/core/result.hpp>
#include <sinew/core/roles.hpp>
#include <sinew/core/transform.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sinew {

struct Bone {
    std::string name{};  ///< May be empty or repeat.
    BoneIndex parent{};  ///< None for a root. It may come later in the list.
    Transform rest{};    ///< Relative to the parent.
    /// The angles in which the rest rotation was authored (see `euler_to_rotation`). Euler channels
    /// add to them. If present they decide `rest.rotation`.
    std::optional<glm::vec3> rest_euler{};
    BoneRole role = BoneRole::none;
    std::string second_name{};  ///< Such as a translation. Clips match it where `name` doesn't.
};

/// A valid forest of bones, in the source's order. Immutable.
class SINEW_API Skeleton {
public:
    /// Fails on a parent that doesn't exist, a loop of parents, a number that is not finite or a
    /// name that is not UTF-8. Normalises rest rotations.
    [[nodiscard]] static Result<Skeleton> create(std::vector<Bone> bones, const Limits& limits = {});

    [[nodiscard]] std::size_t size() const noexcept { return bones_.size(); }
    [[nodiscard]] const std::vector<Bone>& bones() const noexcept { return bones_; }
    [[nodiscard]] const Bone& operator[](BoneIndex bone) const noexcept { return bones_[bone]; }

    /// The model-space matrix of each bone at rest.
    [[nodiscard]] std::span<const glm::mat4> rest_matrices() const noexcept { return rest_matrices_; }

    /// Every bone once, by depth, so parents come before their children.
    [[nodiscard]] std::span<const BoneIndex> depth_order() const noexcept { return depth_order_; }

    /// Whether `ancestor` lies above `bone`, in constant time. No bone is its own ancestor.
    [[nodiscard]] bool is_ancestor(BoneIndex ancestor, BoneIndex bone) const noexcept;
    /// Whether `bone` is `top` or lies beneath it.
    [[nodiscard]] bool carries(BoneIndex top, BoneIndex bone) const noexcept {
        return (top == bone && bone < size()) || is_ancestor(top, bone);
    }

    /// The first bone of that name or role, or none. A search: keep the index for later frames.
    [[nodiscard]] BoneIndex find(std::string_view name) const noexcept;
    [[nodiscard]] BoneIndex find(BoneRole role) const noexcept;

private:
    /// A bone and its descendants, as a range of a depth-first walk.
    struct Subtree {
        std::uint32_t first = 0;
        std::uint32_t size = 1;
    };

    void index_hierarchy();
    void place_at_rest();

    std::vector<Bone> bones_;
    std::vector<glm::mat4> rest_matrices_;
    std::vector<BoneIndex> depth_order_;
    std::vector<Subtree> subtrees_;
};

}  // namespace sinew
