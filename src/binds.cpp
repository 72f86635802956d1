#include "src/binds.hpp"

#include "src/floats.hpp"

#include <glm/gtc/matrix_inverse.hpp>

#include <algorithm>
#include <cmath>

namespace sinew::detail {

Binds::Binds(const Model& model) : model_(model), entries_(model.skeleton().size()) {
    for (std::size_t entry = 0; entry < model.palette().size(); ++entry) {
        if (const BoneIndex bone = model.palette()[entry].bone; bone.valid()) {
            entries_[bone].emplace_back(entry);
        }
    }
}

glm::mat4 Binds::first(BoneIndex bone) const noexcept {
    return entries_[bone].empty() ? inverse_or_identity(model_.skeleton().rest_matrices()[bone])
                                  : model_.palette()[entries_[bone].front()].inverse_bind;
}

Binds::Match Binds::nearest(BoneIndex bone, const glm::mat4& inverse_bind) const noexcept {
    Match best{.difference = difference(first(bone), inverse_bind)};
    constexpr std::size_t most_compared = 1000;
    for (const PaletteIndex entry : std::span{entries_[bone]}.first(std::min(entries_[bone].size(), most_compared))) {
        const Match match{entry, difference(model_.palette()[entry].inverse_bind, inverse_bind)};
        best = !best.entry.valid() || match.difference < best.difference ? match : best;
    }
    return best;
}

glm::mat4 inverse_or_identity(const glm::mat4& matrix) noexcept {
    const glm::mat4 inverse = glm::affineInverse(matrix);
    return is_finite(inverse) ? inverse : glm::mat4{1.0F};
}

float difference(const glm::mat4& first, const glm::mat4& second) noexcept {
    float largest = 0.0F;
    for (const float element : to_floats(first - second)) {
        largest = std::max(largest, std::abs(element));
    }
    return largest;
}

float mean_scale(const glm::mat4& matrix) noexcept { return std::cbrt(glm::determinant(glm::mat3{matrix})); }

}  // namespace sinew::detail
