#pragma once

#include <sinew/core/model.hpp>

#include <array>
#include <atomic>
#include <memory>
#include <mutex>

namespace sinew::detail {

/// What other libraries work out from a model once, and share among all who use it. It lives as
/// long as the model, which is why the library needs no global cache.
class DerivedData {
public:
    enum class Kind : std::uint8_t {
        pose_layout,
        targets,
        bindings,
        morph_plan,
        rig_plan,
        skin_plan,
        bounds_plan,
        section_blocks,
        count
    };

    /// The model's `T`, made as `T{model}` on first use. `T::kind` says where it is kept. Only
    /// that first use takes a lock.
    template <class T>
    [[nodiscard]] static const T& get(const Model& model) {
        Slot& slot = slot_of<T>(model);
        if (!slot.ready.load(std::memory_order_acquire)) {
            const std::scoped_lock lock{slot.mutex};
            if (!slot.value) {
                slot.value = std::make_shared<const T>(model);
                slot.ready.store(true, std::memory_order_release);
            }
        }
        return *static_cast<const T*>(slot.value.get());
    }

    /// The same, for a holder that may outlive the model.
    template <class T>
    [[nodiscard]] static std::shared_ptr<const T> share(const Model& model) {
        const T& value = get<T>(model);
        return {slot_of<T>(model).value, &value};
    }

private:
    struct Slot {
        std::atomic<bool> ready{false};
        std::mutex mutex;
        std::shared_ptr<const void> value;
    };

    template <class T>
    static Slot& slot_of(const Model& model) noexcept {
        return model.derived_->slots_[static_cast<std::size_t>(T::kind)];
    }

    std::array<Slot, static_cast<std::size_t>(Kind::count)> slots_;
};

}  // namespace sinew::detail
