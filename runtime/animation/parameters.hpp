#pragma once

#include <sinew/core/index.hpp>

#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

namespace sinew::detail {

/// The inputs of one character's machines and blend spaces.
class Parameters {
public:
    struct Entry {
        std::pmr::string name;
        float value = 0.0F;
        bool is_spent = false;  ///< A trigger that a transition has used in this frame.
    };

    explicit Parameters(std::pmr::memory_resource* memory) : entries_(memory) {}

    [[nodiscard]] const std::pmr::vector<Entry>& entries() const noexcept { return entries_; }

    [[nodiscard]] ParameterIndex find(std::string_view name) const noexcept {
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            if (entries_[index].name == name) {
                return ParameterIndex{index};
            }
        }
        return {};
    }

    /// Adds the parameter if it is new. None for an empty name.
    ParameterIndex declare(std::string_view name, float initial = 0.0F) {
        if (!name.empty() && !find(name).valid()) {
            entries_.push_back({std::pmr::string{name, entries_.get_allocator()}, initial});
        }
        return find(name);
    }

    [[nodiscard]] float get(ParameterIndex index, float fallback = 0.0F) const noexcept {
        return index < entries_.size() ? entries_[index].value : fallback;
    }
    void set(ParameterIndex index, float value) noexcept {
        if (index < entries_.size()) {
            entries_[index].value = value;
        }
    }

    /// Clears a trigger. The other layers still see it in this frame, so that one trigger can move several.
    void spend(ParameterIndex trigger) noexcept {
        entries_[trigger].is_spent = entries_[trigger].is_spent || entries_[trigger].value != 0.0F;
        entries_[trigger].value = 0.0F;
    }
    void start_layer() noexcept {
        for (Entry& entry : entries_) {
            entry.value = entry.is_spent ? 1.0F : entry.value;
        }
    }
    void finish_frame() noexcept {
        for (Entry& entry : entries_) {
            entry.value = entry.is_spent ? 0.0F : entry.value;
            entry.is_spent = false;
        }
    }

private:
    std::pmr::vector<Entry> entries_;
};

}  // namespace sinew::detail
