#pragma once

#include "bindings/c/definitions.hpp"

#include <sinew/runtime/crowd.hpp>
#include <sinew/runtime/surroundings.hpp>

namespace sinew::c {

/// The host's allocator.
class HostMemory final : public std::pmr::memory_resource {
public:
    /// What to allocate from: this, or null for the standard allocator. Call it once.
    [[nodiscard]] std::pmr::memory_resource* adopt(const sinew_allocator& allocator);

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    sinew_allocator allocator_{};
};

/// The host's callback for the ground.
class HostTerrain final : public Terrain {
public:
    HostTerrain() = default;
    explicit HostTerrain(const sinew_surroundings& given) noexcept : find_(given.find_ground), user_(given.user) {}

    [[nodiscard]] std::optional<GroundPoint> find_ground(const glm::dvec3& from, double depth) const noexcept override;

private:
    decltype(sinew_surroundings::find_ground) find_ = nullptr;
    void* user_ = nullptr;
};

/// The `Instance` is here or in a crowd, and the handle is the same either way.
template <>
struct Object<sinew_instance> : HandleOf<Kind::instance> {
    ~Object() override { leave_crowd(); }

    [[nodiscard]] Instance& get() noexcept;
    [[nodiscard]] const Instance& get() const noexcept { return const_cast<Object*>(this)->get(); }
    void replace(Instance instance) noexcept;
    void leave_crowd() noexcept;

    // The instance points to these three, so they come before it.
    HostMemory memory{};
    HostTerrain terrain{};
    Surroundings surroundings{};

    InstanceOptions options{};
    std::optional<Instance> alone{};
    Object<sinew_crowd>* crowd = nullptr;
    MemberIndex member{};
    std::size_t parameter_count = 0;  ///< Of those that its machines have brought.
};

[[nodiscard]] inline Instance& instance_of(sinew_instance* instance) { return open(instance).get(); }
[[nodiscard]] inline const Instance& instance_of(const sinew_instance* instance) { return open(instance).get(); }

/// Checks that the instance's model has this item of a `SINEW_ITEM_` kind.
template <class IndexType>
[[nodiscard]] IndexType item_in(const Instance& instance, std::int32_t kind, std::uint32_t index) {
    return IndexType{item_index(instance.model(), kind, index)};
}

}  // namespace sinew::c
