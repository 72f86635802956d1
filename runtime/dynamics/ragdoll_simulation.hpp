#pragma once

#include "runtime/dynamics/body_world.hpp"
#include "runtime/dynamics/ragdoll_poser.hpp"

namespace sinew::detail {

/// One character's ragdoll. It lives in the world: its bodies stay in the model space of the moment at which
/// it took over, wherever the placement goes afterwards.
class RagdollSimulation {
public:
    struct Snapshot {
        std::pmr::vector<glm::mat4> bones;  ///< One for each body.
        Placement placement{};
    };

    /// Its motion, without the model. The fields are as its own.
    struct Kept {
        Snapshot earlier;
        Snapshot latest;
        bool has_snapshot = false;
        double snapshot_seconds = 0.0;
        Names names{};
        std::optional<Placement> home{};
        std::optional<BodyWorld::Kept> world{};
    };

    RagdollSimulation(const Model& model, BodySet bodies, const PhysicsEngine& engine,
                      std::pmr::memory_resource* memory);

    /// It takes over afresh, from the next pose and at rest.
    void reset() noexcept;
    void shift_origin(const glm::dvec3& shift) noexcept;
    /// Takes the ragdoll along on the character's jump, lying as it is.
    void teleport(const Placement& from, const Placement& to) noexcept;

    /// Notes a finished frame in which it doesn't show, and from which it may take over in the next.
    void watch(std::span<const glm::mat4> model_matrices, const Situation& situation) noexcept;

    /// Runs the world, and shows it in `work` and its matrices by the weight. Returns false if it blew up.
    [[nodiscard]] bool advance(float weight, Pose& work, std::span<glm::mat4> model_matrices,
                               std::span<const float> morph_weights, const Situation& situation) noexcept;

    [[nodiscard]] Kept keep() const;
    /// What another model's has kept, for this one.
    [[nodiscard]] Kept adapt(const Kept& old) const;
    /// The next `advance` goes on from there. What it lacks starts afresh.
    void resume(std::optional<Kept> adapted, bool has_pose_jumped) noexcept;

private:
    void take_snapshot(std::span<const glm::mat4> model_matrices, const Placement& placement) noexcept;
    [[nodiscard]] bool take_over(const Pose& pose, const Surroundings* surroundings) noexcept;
    /// Gives the world the bones of the latest snapshot.
    [[nodiscard]] bool run(const Pose& pose, std::span<const float> morph_weights, const Surroundings* surroundings,
                           double seconds) noexcept;

    BodyWorld world_;
    RagdollPoser poser_;
    Snapshot earlier_;
    Snapshot latest_;
    bool has_snapshot_ = false;
    double snapshot_seconds_ = 0.0;              ///< Between the two. 0: there is no earlier one.
    std::optional<Placement> home_;              ///< Whose model space the world has. Absent until it takes over.
    std::pmr::vector<glm::mat4> home_matrices_;  ///< By bone. Only those that have a body are kept up.
};

}  // namespace sinew::detail
