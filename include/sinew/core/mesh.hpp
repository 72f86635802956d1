#pragma once

#include <sinew/core/index.hpp>
#include <sinew/core/transform.hpp>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace sinew {

/// What a vertex is bound to. One bone may have several entries.
struct PaletteEntry {
    BoneIndex bone{};              ///< None: the vertices stay fixed in model space.
    glm::mat4 inverse_bind{1.0F};  ///< Affine, from the mesh's space to the bone's.
};

struct Influence {
    PaletteIndex entry{};
    float weight = 0.0F;
};

inline constexpr std::size_t max_influences = 8;

/// The influences of each vertex in turn, packed. In a Model each vertex has one to
/// `max_influences` different entries, with positive weights that sum to 1.
class InfluenceTable {
public:
    /// The table's two lists, for work on many vertices at once.
    struct Packed {
        /// For each vertex, the place past its last influence. They never fall, and the last is the
        /// count of influences; `ModelBuilder::build` checks that.
        std::vector<std::uint32_t> ends{};
        std::vector<Influence> influences{};
    };

    InfluenceTable() = default;
    explicit InfluenceTable(Packed packed) noexcept : packed_(std::move(packed)) {}

    /// Adds the next vertex.
    void push_back(std::span<const Influence> influences) {
        for (const Influence& influence : influences) {
            packed_.influences.push_back(influence);
        }
        packed_.ends.push_back(static_cast<std::uint32_t>(packed_.influences.size()));
    }
    void push_back(std::initializer_list<Influence> influences) { push_back({influences.begin(), influences.size()}); }

    void reserve(std::size_t vertices, std::size_t influences) {
        packed_.ends.reserve(vertices);
        packed_.influences.reserve(influences);
    }

    [[nodiscard]] std::size_t size() const noexcept { return packed_.ends.size(); }
    [[nodiscard]] std::size_t influence_count() const noexcept { return packed_.influences.size(); }

    [[nodiscard]] std::span<const Influence> operator[](std::size_t vertex) const noexcept {
        const std::uint32_t first = vertex == 0 ? 0 : packed_.ends[vertex - 1];
        return {packed_.influences.data() + first, packed_.ends[vertex] - first};
    }

    [[nodiscard]] const Packed& packed() const noexcept { return packed_; }

    /// Hands the lists over, and leaves the table empty.
    [[nodiscard]] Packed release() noexcept { return std::exchange(packed_, {}); }

private:
    Packed packed_;
};

/// How a vertex combines its influences. With a single influence all three agree, and the builder
/// makes the vertex linear.
enum class SkinBlend : std::uint8_t {
    linear,
    spherical,        ///< Two influences, turning about a centre.
    dual_quaternion,  ///< Each influence is taken in the hemisphere of the first.
};

/// With skinning matrices M0, M1, their rotations q0, q1 and weights w0, w1, a spherical vertex p
/// goes to `slerp(q0, q1, w1) * (p - center) + w0 * M0 * first + w1 * M1 * second`.
struct SphericalCenters {
    glm::vec3 center{0.0F};
    glm::vec3 first{0.0F};
    glm::vec3 second{0.0F};
};

/// The vertex pool. Each optional list is empty or has one item a vertex.
struct SINEW_API Vertices {
    std::vector<glm::vec3> positions{};  ///< Metres, in the mesh's space: see `PaletteEntry`.
    /// Optional. The builder normalises them, and takes absent or zero ones from the faces.
    std::vector<glm::vec3> normals{};
    /// Optional. The bitangent is `cross(normal, tangent.xyz) * tangent.w`.
    std::vector<glm::vec4> tangents{};
    /// Optional; the builder fills in zeros. Set 0, with the origin at the top left.
    std::vector<glm::vec2> uvs{};
    /// Sets 1 and up, each with one item a vertex. Textures use x and y.
    std::vector<std::vector<glm::vec4>> extra_uvs{};
    std::vector<glm::vec4> colors{};            ///< Optional. Linear; multiplies the base colour.
    std::vector<float> outline_scales{};        ///< Optional. Multiplies the outline's width.
    InfluenceTable influences{};                ///< Required.
    std::vector<SkinBlend> blends{};            ///< Optional. Empty: all linear.
    std::vector<SphericalCenters> spherical{};  ///< Required if any blend is spherical.
    /// Optional; the builder fills it in. The place of each vertex before any reordering.
    std::vector<VertexIndex> source_indices{};

    [[nodiscard]] std::size_t size() const noexcept { return positions.size(); }

    /// A pool of the chosen vertices, which may repeat, in that order.
    [[nodiscard]] Vertices select(std::span<const VertexIndex> chosen) const;
};

/// Who sees a section when a camera stands in the character's head. The host acts on it.
enum class SeenBy : std::uint8_t {
    all,
    others,     ///< Hidden from the character's own view.
    self,       ///< Shown only there.
    automatic,  ///< The triangles that the head bone or its descendants move are hidden from it.
};

/// A range of the index list, drawn with one material.
struct Section {
    std::string name{};
    MaterialIndex material{};  ///< None: the builder adds a default material.
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    SeenBy seen_by = SeenBy::all;
};

/// One vertex pool and one index list, cut into sections.
struct Mesh {
    Vertices vertices{};
    std::vector<VertexIndex> indices{};  ///< Triangles; front faces are counter-clockwise.
    /// In draw order, one after another, covering all indices. Empty: the builder adds one.
    std::vector<Section> sections{};
};

}  // namespace sinew
