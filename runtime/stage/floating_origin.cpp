#include "runtime/stage/usable.hpp"
#include "src/check.hpp"

#include <sinew/runtime/stage/floating_origin.hpp>

#include <glm/common.hpp>

namespace sinew {

Result<FloatingOrigin> FloatingOrigin::create(const OriginSettings& settings) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        detail::ItemCheck{"origin settings"}.within(settings.shift_distance, 1.0F, 1e6F, "shift_distance");
        return FloatingOrigin{settings};
    });
}

std::optional<glm::dvec3> FloatingOrigin::follow(const glm::dvec3& eye) noexcept {
    if (detail::usable(eye) != eye || glm::distance(eye, position_) <= static_cast<double>(settings_.shift_distance)) {
        return std::nullopt;
    }
    // Whole metres add up exactly, however many shifts there are.
    const glm::dvec3 shift = glm::round(eye) - position_;
    position_ += shift;
    return shift;
}

}  // namespace sinew
