#pragma once

#include <sinew/core/model.hpp>

#include <cstddef>
#include <memory>
#include <memory_resource>

namespace sinew {

namespace detail {
struct PoseAccess;
struct PoseLayout;
struct StateAccess;
}  // namespace detail

/// Every animated value of one model at one moment. A channel is either written, by a clip or by a
/// setter, or shows its default; only written channels cover what lies beneath in `apply_layer`.
///
/// Only making a pose allocates, or assigning it one of another model. A setter ignores an index that
/// is not the model's and a value that is not finite; a getter gives zeros or identity for such an index.
/// A huge value can overflow the matrices of the frames that show it, but of no later frame.
/// It doesn't need its model to last. Any threads may read one while none writes it.
class SINEW_API Pose {
public:
    /// The rest pose, with nothing written. `memory` must outlive it; null is the default resource.
    explicit Pose(const Model& model, std::pmr::memory_resource* memory = nullptr);
    /// A copy takes its memory from the same resource.
    Pose(const Pose& other);
    Pose& operator=(const Pose& other);
    Pose(Pose&& other) noexcept;
    Pose& operator=(Pose&& other) noexcept;
    ~Pose();

    /// Lets every channel go.
    void reset() noexcept;

    /// Lets one channel go. `index` is the bone, morph or other item that the property belongs to.
    void release(Property property, std::size_t index = 0) noexcept;
    [[nodiscard]] bool is_written(Property property, std::size_t index = 0) const noexcept;

    /// A bone's transform relative to its parent, with its Euler angles taken in.
    [[nodiscard]] Transform local(BoneIndex bone) const noexcept;
    void set_local(BoneIndex bone, const Transform& transform) noexcept;
    void set_translation(BoneIndex bone, const glm::vec3& translation) noexcept;
    void set_rotation(BoneIndex bone, const glm::quat& rotation) noexcept;
    void set_scale(BoneIndex bone, const glm::vec3& scale) noexcept;

    /// Radians added to the bone's rest angles. They blend and add up as plain numbers.
    [[nodiscard]] glm::vec3 euler(BoneIndex bone) const noexcept;
    void set_euler(BoneIndex bone, const glm::vec3& angles) noexcept;

    /// Any property that is a single number. The named forms below are the usual ones.
    [[nodiscard]] float value(Property property, std::size_t index = 0) const noexcept;
    void set_value(Property property, std::size_t index, float value) noexcept;

    [[nodiscard]] float morph(MorphIndex morph) const noexcept { return value(Property::morph, morph); }
    void set_morph(MorphIndex morph, float weight) noexcept { set_value(Property::morph, morph, weight); }

    /// 0 is off and 1 fully solved.
    [[nodiscard]] float ik(IkChainIndex chain) const noexcept { return value(Property::ik, chain); }
    void set_ik(IkChainIndex chain, float weight) noexcept { set_value(Property::ik, chain, weight); }

    void set_closure(ClosureIndex closure, float weight) noexcept { set_value(Property::closure, closure, weight); }
    void set_ragdoll(float weight) noexcept { set_value(Property::ragdoll, 0, weight); }
    void set_foot_placement(float weight) noexcept { set_value(Property::foot_placement, 0, weight); }

    [[nodiscard]] float number(NumberIndex number) const noexcept { return value(Property::number, number); }
    void set_number(NumberIndex number, float value) noexcept { set_value(Property::number, number, value); }

    [[nodiscard]] bool is_visible() const noexcept { return value(Property::visibility) >= 0.5F; }
    void set_visible(bool visible) noexcept { set_value(Property::visibility, 0, visible ? 1.0F : 0.0F); }
    void set_visible(SectionIndex section, bool visible) noexcept {
        set_value(Property::section_visibility, section, visible ? 1.0F : 0.0F);
    }
    void set_visible(BoneIndex bone, bool visible) noexcept {
        set_value(Property::bone_visibility, bone, visible ? 1.0F : 0.0F);
    }

    /// Yaw to the character's left and pitch down, in radians.
    [[nodiscard]] glm::vec2 gaze() const noexcept;
    void set_gaze(const glm::vec2& yaw_and_pitch) noexcept;

private:
    friend struct detail::PoseAccess;

    std::shared_ptr<const detail::PoseLayout> layout_;
    std::pmr::memory_resource* memory_ = nullptr;
    float* values_ = nullptr;
    bool uses_rare_rows_ = false;
};

}  // namespace sinew
