#pragma once

#include "runtime/pose_layout.hpp"

#include <sinew/runtime/blending.hpp>

#include <cassert>
#include <cstring>

namespace sinew::detail {

/// The stages' way into a Pose.
struct PoseAccess {
    static const PoseLayout& layout(const Pose& pose) noexcept { return *pose.layout_; }
    static const float* values(const Pose& pose) noexcept { return pose.values_; }
    static float* values(Pose& pose) noexcept { return pose.values_; }
    static const std::uint8_t* marks(const Pose& pose) noexcept {
        return reinterpret_cast<const std::uint8_t*>(pose.values_);
    }
    static std::uint8_t* marks(Pose& pose) noexcept { return reinterpret_cast<std::uint8_t*>(pose.values_); }

    /// One property of all items, by column.
    static const float* row(const Pose& pose, Property property) noexcept {
        return pose.values_ + pose.layout_->rows(property).values;
    }

    /// A row of bones, then the row of numbers.
    static const float* weights(const BoundMask& mask) noexcept { return mask.weights_.data(); }
    static const PoseLayout& layout(const BoundMask& mask) noexcept { return *mask.layout_; }

    /// If false, the rare rows hold their defaults.
    static bool uses_rare_rows(const Pose& pose) noexcept { return pose.uses_rare_rows_; }
    static void set_uses_rare_rows(Pose& pose, bool uses) noexcept { pose.uses_rare_rows_ = uses; }

    /// Marks a channel as written, and says where its value goes.
    static Place claim(Pose& pose, Property property, std::size_t index) noexcept {
        const PoseLayout& layout = *pose.layout_;
        const std::uint32_t column = layout.column(property, index);
        std::memset(marks(pose) + layout.rows(property).marks + column, 1, mark_count(property));
        pose.uses_rare_rows_ = pose.uses_rare_rows_ || layout.rows(property).values >= layout.common_size;
        return layout.place(property, column);
    }

    /// Between poses of one model.
    static void copy(const Pose& from, Pose& to) noexcept {
        assert(from.layout_ == to.layout_);
        const bool whole = from.uses_rare_rows_ || to.uses_rare_rows_;
        std::memcpy(to.values_, from.values_, (whole ? to.layout_->size : to.layout_->common_size) * sizeof(float));
        to.uses_rare_rows_ = from.uses_rare_rows_;
    }

    static bool has_written_channels(const Pose& pose) noexcept;
};

}  // namespace sinew::detail
