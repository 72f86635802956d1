#pragma once

#include <sinew/core/parallel_for.hpp>
#include <sinew/runtime/instance.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>

namespace sinew {

/// It names its member until that is removed, and may then be given to a new one.
using MemberIndex = Index<struct MemberTag>;

/// The members that share a model, which one instanced draw can show.
struct CrowdBatch {
    const Model* model = nullptr;
    std::span<const MemberIndex> members{};
    /// Theirs in that order, each of `model->palette().size()` matrices in model space.
    std::span<const glm::mat4> palettes{};
};

/// Many instances, of any models, that are updated in one call and keep their palettes in one buffer. The result
/// is the same to the bit however the work is shared among threads. It owns its members. `remove`, `replace` and
/// `[]` need an index that it `contains`.
class SINEW_API Crowd {
public:
    /// `memory` must outlive the crowd. Null: the default resource.
    explicit Crowd(std::pmr::memory_resource* memory = nullptr);
    Crowd(Crowd&& other) noexcept;
    Crowd& operator=(Crowd&& other) noexcept;
    ~Crowd();

    /// @name Changing the members
    /// These show in the palettes and batches from the next `update`, which lays them out anew. Until then there
    /// are none.
    /// @{

    MemberIndex add(Instance instance);
    /// Gives the member's instance back.
    Instance remove(MemberIndex member) noexcept;
    /// Puts another instance in the member's place, such as one in a new outfit after `transfer_state`.
    void replace(MemberIndex member, Instance instance) noexcept;
    /// @}

    [[nodiscard]] std::size_t size() const noexcept;
    [[nodiscard]] bool contains(MemberIndex member) const noexcept;
    /// To play, place and read. Leave its `advance` and `evaluate` to the crowd, and change it only by `replace`.
    [[nodiscard]] Instance& operator[](MemberIndex member) noexcept;
    [[nodiscard]] const Instance& operator[](MemberIndex member) const noexcept;

    /// Poses the member in only one of that many updates, at first 1, and members of one interval take turns. Its
    /// clocks, events and root motion stay exact. Its palette here glides between its last two poses, and so lags by
    /// `updates - 1`; its instance shows the last. A seek or a teleport poses it at once.
    void set_update_interval(MemberIndex member, std::uint8_t updates) noexcept;

    /// Advances and poses all members. An empty `parallel_for` does so on this thread. Hooks and drivers that members
    /// share are called at the same time. It allocates only after members have changed.
    void update(double seconds, const ParallelFor& parallel_for = {});

    /// @name The results of the last update
    /// @{

    /// Of all batches, one after another.
    [[nodiscard]] std::span<const glm::mat4> palettes() const noexcept;
    [[nodiscard]] std::span<const glm::mat4> palette(MemberIndex member) const noexcept;
    /// In the order of their first members.
    [[nodiscard]] std::span<const CrowdBatch> batches() const noexcept;
    /// @}

private:
    struct State;
    struct Release {
        void operator()(State* state) const noexcept;
    };
    std::unique_ptr<State, Release> state_;
};

}  // namespace sinew
