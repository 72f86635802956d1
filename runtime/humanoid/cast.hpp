#pragma once

#include "runtime/humanoid/bone_names.hpp"

#include <sinew/runtime/roles.hpp>

#include <array>

namespace sinew::detail::roles {

/// The role that is to `side` what `left_role` is to the left.
[[nodiscard]] BoneRole on_side(BoneRole left_role, Side side) noexcept;

/// The role that comes `steps` later in the list, such as a finger's next joint.
[[nodiscard]] constexpr BoneRole after(BoneRole role, std::size_t steps) noexcept {
    return static_cast<BoneRole>(static_cast<std::size_t>(role) + steps);
}

/// Which bone plays which role. It starts with those that are given, and takes no guess that contradicts it.
class Cast {
public:
    /// Throws a Failure on a bad correction.
    Cast(const Skeleton& skeleton, std::span<const RoleCorrection> corrections);

    [[nodiscard]] BoneIndex operator[](BoneRole role) const noexcept { return bones_[static_cast<std::size_t>(role)]; }
    [[nodiscard]] BoneRole role_of(BoneIndex bone) const noexcept { return roles_[bone]; }
    [[nodiscard]] const std::vector<BoneRole>& roles() const noexcept { return roles_; }

    /// Whether both are free, and the bone stands where the role can.
    [[nodiscard]] bool allows(BoneRole role, BoneIndex bone) const noexcept;
    [[nodiscard]] bool is_free(BoneIndex bone) const noexcept;

    /// Gives the role if that is allowed. The bone may be none.
    void offer(BoneRole role, BoneIndex bone) noexcept;

    /// Exchanges the left roles from `first` to `last` with the right ones, unless any of them was given.
    void swap_sides(BoneRole first, BoneRole last) noexcept;

private:
    void assign(BoneRole role, BoneIndex bone) noexcept;
    void correct(const RoleCorrection& correction, const std::string& place);

    /// A role whose bone is above or below `bone` though it can't be, or none.
    [[nodiscard]] BoneRole contradiction(BoneRole role, BoneIndex bone) const noexcept;

    const Skeleton* skeleton_;
    std::array<BoneIndex, bone_role_count> bones_{};
    std::vector<BoneRole> roles_;
    std::vector<bool> given_;  // By bone.
};

}  // namespace sinew::detail::roles
