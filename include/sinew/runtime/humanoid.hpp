#pragma once

#include <sinew/runtime/driver.hpp>
#include <sinew/runtime/roles.hpp>

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace sinew {

namespace detail {
struct HumanoidPlan;
}

/// A posture that belongs to no skeleton. It is measured from the T-pose, in which the body faces +Z with
/// straight legs, and arms along X with the palms down. As made, it has no weight and so moves nothing.
struct HumanoidPose {
    struct Joint {
        /// The turn from the T-pose, about its axes, on top of that of the role above.
        glm::quat rotation = no_rotation;
        float weight = 0.0F;    ///< 0 leaves the bone alone, and 1 poses it fully.
        glm::vec3 shift{0.0F};  ///< Out of its socket, in leg lengths, as in a cartoon's stretch.
    };

    std::array<Joint, bone_role_count> joints{};
    glm::vec3 hips{0.0F};  ///< How far the hips are from their place in the T-pose, in leg lengths.
    float hips_weight = 0.0F;
    std::array<std::optional<float>, morph_role_count> face{};  ///< The weights of morphs. Absent: left alone.

    [[nodiscard]] Joint& operator[](BoneRole role) noexcept { return joints[static_cast<std::size_t>(role)]; }
    [[nodiscard]] const Joint& operator[](BoneRole role) const noexcept {
        return joints[static_cast<std::size_t>(role)];
    }
    [[nodiscard]] std::optional<float>& operator[](MorphRole role) noexcept {
        return face[static_cast<std::size_t>(role)];
    }
    [[nodiscard]] const std::optional<float>& operator[](MorphRole role) const noexcept {
        return face[static_cast<std::size_t>(role)];
    }
};

/// A model seen as a body: its roles, its T-pose and its proportions. It keeps the model alive.
/// Immutable, so any thread may read it, and cheap to copy.
class SINEW_API Humanoid {
public:
    /// Finds the roles as `find_bone_roles` does. Fails unless there are both upper arms and both upper legs.
    [[nodiscard]] static Result<Humanoid> create(ModelPtr model, std::span<const RoleCorrection> corrections = {});

    [[nodiscard]] const Model& model() const noexcept;
    /// The same model, to keep or to make an instance of.
    [[nodiscard]] const ModelPtr& shared_model() const noexcept;
    /// None if the model lacks it.
    [[nodiscard]] BoneIndex bone(BoneRole role) const noexcept;
    /// From hip joint to ankle, in metres.
    [[nodiscard]] float leg_length() const noexcept;
    /// The point between the hip joints in the T-pose, in model space.
    [[nodiscard]] glm::vec3 hips_place() const noexcept;

    /// The posture of a character of this model, from an instance's or a solver's results. Allocates nothing.
    [[nodiscard]] HumanoidPose read(std::span<const glm::mat4> model_matrices,
                                    std::span<const float> morph_weights = {}) const noexcept;

    /// Moves a pose of this model from what it holds towards the posture, by each weight. The IK of a limb that
    /// is posed is switched off, and its goal moves with the limb. Allocates nothing.
    void write(const HumanoidPose& posture, Pose& pose) const noexcept;

private:
    friend struct detail::HumanoidPlan;
    explicit Humanoid(std::shared_ptr<const detail::HumanoidPlan> plan) noexcept : plan_(std::move(plan)) {}

    std::shared_ptr<const detail::HumanoidPlan> plan_;
};

/// Shows a posture that the host keeps up to date, such as from body tracking. See `Animator::drive`.
/// Change the posture only between the frames of those who follow it.
class SINEW_API HumanoidDriver final : public Driver {
public:
    explicit HumanoidDriver(Humanoid humanoid) noexcept : humanoid_(std::move(humanoid)) {}

    [[nodiscard]] HumanoidPose& posture() noexcept { return posture_; }
    void write(Pose& pose) noexcept override;

private:
    Humanoid humanoid_;
    HumanoidPose posture_;
};

}  // namespace sinew
