#pragma once

#include <sinew/core/channel.hpp>

#include <cstdint>
#include <span>

namespace sinew::detail {

/// About the memory that a copy of the channel takes.
[[nodiscard]] inline std::uint64_t bytes_of(const Channel& channel) noexcept {
    std::uint64_t bytes = sizeof(Channel) + channel.target.name.size();
    if (const auto* const curve = std::get_if<Curve>(&channel.source)) {
        bytes += (curve->times.size() + curve->values.size()) * sizeof(float) + std::span{curve->eases}.size_bytes();
    } else if (const auto* const keyframes = std::get_if<Keyframes>(&channel.source)) {
        bytes += std::span{keyframes->keys}.size_bytes();
    }
    return bytes;
}

}  // namespace sinew::detail
