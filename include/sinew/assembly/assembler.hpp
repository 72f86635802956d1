#pragma once

#include <sinew/core/outfit.hpp>
#include <sinew/core/source.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sinew {

/// In `PieceMap::vertices`: the vertex was left out.
inline constexpr VertexIndex no_vertex = UINT32_MAX;

/// Where the items of the body or of one part went. Each list has an item for each of the source's: its index in
/// the assembled model, or none if it was left out.
struct PieceMap {
    std::string name{};    ///< The part's. Empty for the body.
    std::string source{};  ///< The key.
    std::vector<BoneIndex> bones{};
    std::vector<MorphIndex> morphs{};
    std::vector<MaterialIndex> materials{};
    std::vector<TextureIndex> textures{};  ///< Their paths are still relative to the source.
    std::vector<SectionIndex> sections{};
    std::vector<AnchorIndex> anchors{};
    std::vector<VertexIndex> vertices{};
    std::vector<std::string> unmatched_bones{};  ///< Of a garment: those that stayed its own.
};

/// A dressed character. It holds no source's Model, only the textures' bytes and the clips that it shares.
struct SINEW_API Assembly {
    /// An ordinary model. The body's bones, morphs, materials and rig come first, with the indices that they had.
    ModelPtr model{};
    std::vector<PieceMap> pieces{};  ///< The body, then the parts.

    /// Null if there is no such part.
    [[nodiscard]] const PieceMap* find_part(std::string_view name) const noexcept;
};

using AssemblyPtr = std::shared_ptr<const Assembly>;

/// Joins the outfit's pieces into one model. `sources` holds each key that it names, and may hold others. They
/// are only read, so calls may run at the same time. An error names the piece, the item and the cause.
[[nodiscard]] SINEW_API Result<AssemblyPtr> assemble(const Outfit& outfit, std::span<const Source> sources,
                                                     const Limits& limits = {});

}  // namespace sinew
