#pragma once

#include <sinew/core/model.hpp>

#include <vector>

namespace sinew::detail {

/// The inverse binds of a model, by bone. It points into the model.
class SINEW_API Binds {
public:
    struct Match {
        PaletteIndex entry{};     ///< None if the bone has no entry.
        float difference = 0.0F;  ///< The largest between two elements.
    };

    explicit Binds(const Model& model);

    [[nodiscard]] const std::vector<PaletteIndex>& entries(BoneIndex bone) const noexcept { return entries_[bone]; }

    /// That of the bone's first entry. A bone with none counts as bound at rest.
    [[nodiscard]] glm::mat4 first(BoneIndex bone) const noexcept;

    /// Among the bone's first thousand entries, which keeps the fitting of a garment linear.
    [[nodiscard]] Match nearest(BoneIndex bone, const glm::mat4& inverse_bind) const noexcept;

private:
    const Model& model_;
    std::vector<std::vector<PaletteIndex>> entries_;
};

/// The inverse of an affine matrix, or identity if it has none.
[[nodiscard]] SINEW_API glm::mat4 inverse_or_identity(const glm::mat4& matrix) noexcept;

/// The largest difference between two elements.
[[nodiscard]] SINEW_API float difference(const glm::mat4& first, const glm::mat4& second) noexcept;

/// By how much the matrix scales lengths on the whole. Negative for a mirror.
[[nodiscard]] SINEW_API float mean_scale(const glm::mat4& matrix) noexcept;

}  // namespace sinew::detail
