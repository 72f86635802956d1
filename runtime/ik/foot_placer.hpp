#pragma once

#include "runtime/local_transforms.hpp"

#include <sinew/runtime/frame_data.hpp>

#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace sinew {
class Terrain;
}

namespace sinew::detail {

/// Where a character stands in this frame.
struct Footing {
    Placement placement{};
    const Terrain* terrain = nullptr;
    double seconds = 0.0;  ///< Since the frame before.
};

/// One character's `FootPlacement`. The rig is solved once to see where the feet are animated, and again to place them.
class FootPlacer {
public:
    struct Kept;

    FootPlacer(const Model& model, std::pmr::memory_resource* memory);

    /// Looks at the solved pose and the ground. Returns whether any foot has to move.
    bool measure(const Footing& footing, Pose& work) noexcept;

    /// Lowers the hips in a pose that is not yet solved, and gives the legs their goals.
    void prepare(Pose& work, std::span<std::optional<glm::vec3>> goals) noexcept;
    /// Turns the foot of a chain that has just been solved, if it is a leg's and has been prepared.
    void finish(IkChainIndex chain, LocalTransforms& transforms) noexcept;

    void reset() noexcept;
    void shift_origin(const glm::dvec3& shift) noexcept;

    [[nodiscard]] Kept keep() const;
    /// Goes on smoothing from there, if it has as many legs.
    void resume(const Kept& kept) noexcept;

private:
    struct Foot {
        std::optional<double> ground_height{};  ///< In the world, smoothed, as is the next.
        glm::vec3 ground_normal{0.0F, 1.0F, 0.0F};
        float lift = 0.0F;  ///< In model space, as are the rest.
        glm::quat tilt = no_rotation;
        glm::vec3 ankle{0.0F};  ///< As animated, as are the next two.
        glm::quat rotation = no_rotation;
        glm::vec3 goal_place{0.0F};
        bool is_pending = false;
    };

    void feel_ground(const FootPlacement::Leg& leg, const Footing& footing, Foot& foot) const noexcept;
    void place_hips(const Footing& footing, float weight) noexcept;
    [[nodiscard]] BoneIndex foot_bone(const FootPlacement::Leg& leg) const noexcept;

    const Model& model_;
    std::pmr::vector<Foot> feet_;
    std::optional<double> hips_height_;  ///< In the world: the level that the hips stand on, smoothed.
    float hips_lift_ = 0.0F;             ///< In model space.
};

struct FootPlacer::Kept {
    std::vector<Foot> feet{};
    std::optional<double> hips_height{};
};

}  // namespace sinew::detail
