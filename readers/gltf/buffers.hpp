#pragma once

#include "readers/gltf/budget.hpp"
#include "readers/gltf/container.hpp"
#include "readers/gltf/table.hpp"

#include <sinew/core/read_options.hpp>

namespace sinew::detail::gltf {

struct View {
    std::span<const std::byte> bytes{};
    std::uint32_t stride = 0;  ///< 0: tightly packed.
};

/// The file's buffers and their views. A buffer is loaded when a view of it is first asked for.
class Buffers {
public:
    Buffers(json::Value root, const Container& container, const ReadOptions& options, Budget& budget);

    /// The view that `reference` names, checked to lie within its buffer, and decoded if it is
    /// compressed. It lasts as long as this.
    [[nodiscard]] View view(json::Value reference);

    /// Makes the bytes last as long as this.
    std::span<const std::byte> keep(Bytes bytes) { return owned_.emplace_back(std::move(bytes)); }

    [[nodiscard]] Budget& budget() const noexcept { return budget_; }

private:
    [[nodiscard]] std::span<const std::byte> contents_of(json::Value view);
    [[nodiscard]] std::span<const std::byte> slice(json::Value source);
    [[nodiscard]] bool has_data(std::uint32_t index) const;
    [[nodiscard]] std::span<const std::byte> load(std::uint32_t index);
    [[nodiscard]] Bytes read_uri(json::Value uri) const;

    Table buffers_;
    Table views_;
    std::optional<std::span<const std::byte>> binary_chunk_;
    const ReadOptions& options_;
    Budget& budget_;
    std::vector<std::optional<std::span<const std::byte>>> loaded_;
    std::vector<std::optional<View>> located_;
    std::vector<Bytes> owned_;
};

/// The file that a URI names, with its percent escapes decoded.
[[nodiscard]] std::string path_of_uri(json::Value uri);

}  // namespace sinew::detail::gltf
