#pragma once

#include <cstddef>
#include <cstdint>

namespace sinew {

/// A place in one of a model's lists, or none. It subscripts any array, but an index of one kind
/// can't be passed as another.
template <class Tag>
class Index {
public:
    constexpr Index() noexcept = default;
    constexpr explicit Index(std::size_t value) noexcept : value_(static_cast<std::uint32_t>(value)) {}

    /// Where two kinds do count alike, say so with `value()`.
    template <class Other>
    Index(Index<Other>) = delete;

    /// False for a default-made index, which names nothing.
    [[nodiscard]] constexpr bool valid() const noexcept { return value_ != none; }
    [[nodiscard]] constexpr std::uint32_t value() const noexcept { return value_; }
    constexpr operator std::size_t() const noexcept { return value_; }

    /// `if (index)` would take the first item for none. Ask `valid()`.
    explicit operator bool() const = delete;

    friend constexpr bool operator==(const Index&, const Index&) noexcept = default;

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    std::uint32_t value_ = none;
};

using AnchorIndex = Index<struct AnchorTag>;
using BodyIndex = Index<struct BodyTag>;
using BoneIndex = Index<struct BoneTag>;
using ClosureIndex = Index<struct ClosureTag>;
using ColliderIndex = Index<struct ColliderTag>;
using HitShapeIndex = Index<struct HitShapeTag>;
using IkChainIndex = Index<struct IkChainTag>;
using MaterialIndex = Index<struct MaterialTag>;
using MorphIndex = Index<struct MorphTag>;
using NumberIndex = Index<struct NumberTag>;
using PaletteIndex = Index<struct PaletteTag>;
using ParameterIndex = Index<struct ParameterTag>;
using SectionIndex = Index<struct SectionTag>;
using TextureIndex = Index<struct TextureTag>;

/// Vertices are plain numbers, as in an index buffer.
using VertexIndex = std::uint32_t;

}  // namespace sinew
