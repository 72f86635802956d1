#include "src/check.hpp"
#include "src/repair/key_hash.hpp"
#include "src/repair/steps.hpp"
#include "src/repair/vertex_motion.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <array>
#include <bit>
#include <numeric>
#include <unordered_map>

namespace sinew::detail {
namespace {

/// Gathers points into sites: each joins the first site within the tolerance, or starts one.
class Sites {
public:
    // Points in the smallest cell are at no distance that a float can square, so no cell holds many sites.
    explicit Sites(float tolerance) : tolerance_(tolerance), cell_size_(std::max(2.0 * tolerance, 1e-30)) {}

    std::size_t site_of(const glm::vec3& point) {
        // A cell is twice the tolerance wide, so only the eight about the nearest corner can hold a match.
        const glm::dvec3 scaled = glm::dvec3{point} / cell_size_;
        for (int neighbour = 0; neighbour < 8; ++neighbour) {
            const glm::dvec3 step(neighbour & 1, (neighbour >> 1) & 1, neighbour >> 2);
            const auto [first, last] = by_cell_.equal_range(cell_of(scaled - 0.5 + step));
            for (auto site = first; site != last; ++site) {
                if (glm::distance(points_[site->second], point) <= tolerance_) {
                    return site->second;
                }
            }
        }
        by_cell_.emplace(cell_of(scaled), points_.size());
        points_.push_back(point);
        return points_.size() - 1;
    }

private:
    using Cell = std::array<std::uint64_t, 3>;  ///< The bits of whole doubles, which reach further than integers.

    static Cell cell_of(const glm::dvec3& scaled) noexcept {
        const glm::dvec3 whole = glm::floor(scaled) + 0.0;  // Turns -0 into 0.
        return std::bit_cast<Cell>(std::array{whole.x, whole.y, whole.z});
    }

    float tolerance_;
    double cell_size_;
    std::unordered_multimap<Cell, std::size_t, KeyHash> by_cell_;
    std::vector<glm::vec3> points_;
};

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

    VertexIndex find(VertexIndex item) noexcept {
        while (parents_[item] != item) {
            item = parents_[item] = parents_[parents_[item]];
        }
        return item;
    }
    void join(VertexIndex first, VertexIndex second) noexcept { parents_[find(first)] = find(second); }

private:
    std::vector<VertexIndex> parents_;
};

/// A vertex in model space, at rest.
struct RestVertex {
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F};
    float weight = 0.0F;  ///< The sum of its corners' angles; 0 if it takes no part.
};

std::vector<RestVertex> rest_vertices(const Mesh& mesh, const VertexMotion& motion) {
    std::vector<RestVertex> rest(mesh.vertices.size());
    for (VertexIndex vertex = 0; vertex < rest.size(); ++vertex) {
        const glm::mat4 matrix = motion.rest_matrix(vertex);
        rest[vertex].position = matrix * glm::vec4{mesh.vertices.positions[vertex], 1.0F};
        rest[vertex].normal = mesh.vertices.normals[vertex] * glm::inverse(glm::mat3{matrix});
    }
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        RestVertex& vertex = rest[mesh.indices[corner]];
        vertex.weight += angle_between(rest[mesh.indices[corner_after(corner, 1)]].position - vertex.position,
                                       rest[mesh.indices[corner_after(corner, 2)]].position - vertex.position);
    }
    for (RestVertex& vertex : rest) {
        vertex.weight = make_unit(vertex.normal) && is_finite(vertex.position) ? vertex.weight : 0.0F;
    }
    return rest;
}

DisjointSets group_vertices(const std::vector<RestVertex>& rest, const VertexMotion& motion,
                            const RepairOptions& options, std::span<const std::uint32_t> owners) {
    // A newcomer is compared with only so many of a site's vertices, which keeps the time linear.
    constexpr std::size_t most_compared = 64;
    Sites sites{options.weld_distance};
    std::vector<std::vector<VertexIndex>> members;
    DisjointSets groups{rest.size()};
    for (VertexIndex vertex = 0; vertex < rest.size(); ++vertex) {
        if (rest[vertex].weight == 0.0F) {
            continue;
        }
        const std::size_t site = sites.site_of(rest[vertex].position);
        members.resize(std::max(members.size(), site + 1));
        for (const VertexIndex other : members[site]) {
            if (groups.find(vertex) != groups.find(other) && (owners.empty() || owners[vertex] != owners[other]) &&
                angle_between(rest[vertex].normal, rest[other].normal) <= options.weld_angle &&
                (options.weld_moving_apart || motion.move_together(vertex, other, options.weld_distance))) {
                groups.join(vertex, other);
            }
        }
        if (members[site].size() == most_compared) {
            members[site].erase(members[site].begin());
        }
        members[site].push_back(vertex);
    }
    return groups;
}

}  // namespace

std::vector<glm::vec3> welded_normals(const Model& model, const RepairOptions& options,
                                      std::span<const std::uint32_t> owners) {
    const VertexMotion motion{model};
    const std::vector<RestVertex> rest = rest_vertices(model.mesh(), motion);
    DisjointSets groups = group_vertices(rest, motion, options, owners);

    std::vector<glm::vec3> sums(rest.size(), glm::vec3{0.0F});
    std::vector<bool> has_seam(rest.size());
    for (VertexIndex vertex = 0; vertex < rest.size(); ++vertex) {
        const VertexIndex group = groups.find(vertex);
        sums[group] += rest[vertex].normal * rest[vertex].weight;
        has_seam[group] = has_seam[group] || (group != vertex && rest[vertex].normal != rest[group].normal);
    }
    std::vector<glm::vec3> normals = model.mesh().vertices.normals;
    for (VertexIndex vertex = 0; vertex < rest.size(); ++vertex) {
        const VertexIndex group = groups.find(vertex);
        // Normals that cancel out have no mean, and stay as they are.
        if (has_seam[group] && glm::length(sums[group]) > 1e-3F * rest[group].weight) {
            glm::vec3 normal = sums[group] * glm::mat3{motion.rest_matrix(vertex)};
            normals[vertex] = make_unit(normal) ? normal : normals[vertex];
        }
    }
    return normals;
}

}  // namespace sinew::detail
