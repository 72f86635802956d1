#pragma once

#include <sinew/runtime/animator.hpp>
#include <sinew/runtime/blending.hpp>
#include <sinew/runtime/frame_data.hpp>
#include <sinew/runtime/rig_solver.hpp>
#include <sinew/runtime/sampling.hpp>
#include <sinew/runtime/skinning.hpp>

#include <memory>
#include <memory_resource>
#include <span>

namespace sinew {

/// The host's own code between the stages of `Instance::evaluate`, on the thread that evaluates. Instances that share
/// one may call it at the same time. The matrices are in Sinew's model space.
class SINEW_API InstanceHooks {
public:
    virtual ~InstanceHooks() = default;

    /// After clips and overrides, before morphs and the rig.
    virtual void after_animation(Pose& /*pose*/) noexcept {}

    /// After the rig and physics, before the palette.
    virtual void after_rig(std::span<glm::mat4> /*model_matrices*/) noexcept {}
};

/// What these point to must outlive the instance.
struct InstanceOptions {
    const PhysicsEngine* physics = nullptr;       ///< Null: bodies are not simulated.
    std::pmr::memory_resource* memory = nullptr;  ///< Null: the default resource.
    FormulaHost* formula_host = nullptr;          ///< Answers the queries of formulas.
    InstanceHooks* hooks = nullptr;
    bool springs = true;  ///< Whether the rig's springs swing. They need no engine.
    /// The conventions of all that is in the world or for drawing: placements, world goals, surroundings, rays, world
    /// matrices, root motion, the palette and skinned vertices. Poses and model matrices stay in Sinew's.
    HostSpace space{};
};

/// One instance's change to a material, on top of its morphs.
struct MaterialOverride {
    glm::vec4 tint{1.0F};  ///< Multiplies the base colour.
    glm::vec2 uv_offset{0.0F};
    glm::vec2 uv_scale{1.0F};
    TextureIndex base_texture{};  ///< Another of the model's textures. None keeps the material's.
};

/// One character: it owns the memory and runs the stages in order. A steady frame allocates
/// nothing, takes no lock and looks up no name. Different instances may be used at the same time,
/// but not a carrier and its rider. Spans and references that it returns survive a move.
class SINEW_API Instance {
public:
    /// Starts at rest, ready to read and to skin. It keeps the model alive.
    explicit Instance(const ModelPtr& model, const InstanceOptions& options = {});
    Instance(Instance&& other) noexcept;
    Instance& operator=(Instance&& other) noexcept;
    ~Instance();

    [[nodiscard]] const Model& model() const noexcept;
    /// The same model, to keep or to make another instance of.
    [[nodiscard]] const ModelPtr& shared_model() const noexcept;
    [[nodiscard]] const HostSpace& space() const noexcept;

    /// Plays clips, blend spaces and state machines, and reports their events and root motion. A seek there resets
    /// physics. Leave its `advance` and `write` to the instance.
    [[nodiscard]] Animator& animator() noexcept;
    [[nodiscard]] const Animator& animator() const noexcept;
    /// Short for `animator().play`.
    Binding play(ClipPtr clip, const PlayOptions& options = {});
    /// Likewise, by name.
    Result<Binding> play(std::string_view clip, const PlayOptions& options = {});

    /// Takes IK goals and surroundings, and reports gaps. Leave its `solve` and its placement to the instance.
    [[nodiscard]] RigSolver& rig_solver() noexcept;
    [[nodiscard]] const RigSolver& rig_solver() const noexcept;

    /// What the host writes here lies over every layer until it is released.
    [[nodiscard]] Pose& overrides() noexcept;
    /// Lasts until it is replaced. Ignores an index that is not the model's, and a number that is not finite.
    void set_material_override(MaterialIndex material, const MaterialOverride& change);

    [[nodiscard]] const Placement& placement() const noexcept;
    void set_placement(const Placement& placement) noexcept;
    /// As `set_placement`, for a jump: it marks the frame, and hair and cloth come along without swinging.
    void teleport(const Placement& placement) noexcept;
    /// The world's origin has moved to `shift`, which is taken off every place. Nothing swings or is reset.
    void shift_origin(const glm::dvec3& shift) noexcept;

    /// From now on this instance stands on the carrier's anchor, at its mean scale. The carrier advances, evaluates
    /// and shifts it, after itself, and this one's own calls for those do nothing; so a host may update all of
    /// its instances in any order. Either may be moved or destroyed. Fails on a loop, or on no such anchor.
    Status ride(Instance& carrier, AnchorIndex anchor);
    /// It stays where it is.
    void dismount() noexcept;

    /// Shows from the next `evaluate`.
    void set_detail(const LevelOfDetail& detail) noexcept;
    [[nodiscard]] const LevelOfDetail& detail() const noexcept;

    /// Moves the clocks on without posing. A time that is negative, not finite or over `max_seconds` counts as 0.
    void advance(double seconds) noexcept;
    /// Poses the character at its present time. Physics catches up with the clocks.
    void evaluate() noexcept;
    /// `advance`, then `evaluate`.
    void update(double seconds) noexcept;

    /// Of the last `advance`: the animator's, in the host's conventions.
    [[nodiscard]] RootMotion root_motion() const noexcept;

    /// @name The results of the last evaluate
    /// Reading them changes nothing.
    /// @{

    /// What clips, overrides and hooks gave, before the rig.
    [[nodiscard]] const Pose& pose() const noexcept;
    /// One for each bone, in Sinew's model space.
    [[nodiscard]] std::span<const glm::mat4> model_matrices() const noexcept;
    /// It takes the model's vertices, as they are, to model space in the host's conventions.
    [[nodiscard]] std::span<const glm::mat4> palette() const noexcept;
    /// Final: flips and groups are already applied.
    [[nodiscard]] std::span<const float> morph_weights() const noexcept;

    /// A bone's or an anchor's matrix in the world, relative to `origin`.
    [[nodiscard]] glm::mat4 world_matrix(BoneIndex bone, const glm::dvec3& origin = glm::dvec3{0.0}) const noexcept;
    [[nodiscard]] glm::mat4 world_matrix(AnchorIndex anchor, const glm::dvec3& origin = glm::dvec3{0.0}) const noexcept;

    /// Morphs and skins the mesh into memory with room for every vertex.
    void skin(const VertexStreams& out) const noexcept;
    void skin(std::span<SkinnedVertex> out) const noexcept;
    /// As `skin`, but it may leave alone the vertices that no visible section draws.
    void skin_visible(const VertexStreams& out) const;

    /// Copies the frame out. Allocates only the first time that `out` is used for this model.
    void copy_frame(FrameData& out) const;
    /// @}

private:
    friend struct detail::StateAccess;
    struct State;
    struct Release {
        void operator()(State* state) const noexcept;
    };
    std::unique_ptr<State, Release> state_;
};

}  // namespace sinew
