#include "tools/sinew/view/guides.hpp"

#include "tools/sinew/overlays.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>
#include <numbers>

namespace sinew::cli::view {
namespace {

constexpr glm::vec4 chain_color{1.0F, 0.82F, 0.1F, 1.0F};
constexpr glm::vec4 goal_color{1.0F, 0.35F, 0.85F, 1.0F};
constexpr glm::vec4 idle_color{0.6F, 0.6F, 0.6F, 0.8F};
constexpr glm::vec4 following_color{0.35F, 0.95F, 0.5F, 0.7F};
constexpr glm::vec4 simulated_color{0.78F, 0.66F, 1.0F, 0.9F};

/// Draws in a body's own frame.
struct Pen {
    std::vector<Line>& lines;
    glm::mat4 frame;
    glm::vec4 color;

    void line(const glm::vec3& from, const glm::vec3& to) const {
        lines.push_back({frame * glm::vec4{from, 1.0F}, frame * glm::vec4{to, 1.0F}, color});
    }

    /// From `centre + start` through `centre + middle` to `centre - start`.
    void half_circle(const glm::vec3& centre, const glm::vec3& start, const glm::vec3& middle) const {
        constexpr int steps = 12;
        const auto point = [&](int step) {
            const float angle = std::numbers::pi_v<float> * static_cast<float>(step) / steps;
            return centre + std::cos(angle) * start + std::sin(angle) * middle;
        };
        for (int step = 0; step < steps; ++step) {
            line(point(step), point(step + 1));
        }
    }

    /// With no length, it is a sphere.
    void capsule(float radius, float length) const {
        const glm::mat3 axes{radius};
        for (const float side : {-1.0F, 1.0F}) {
            const glm::vec3 centre{0.0F, side * length / 2.0F, 0.0F};
            half_circle(centre, axes[0], side * axes[1]);
            half_circle(centre, axes[2], side * axes[1]);
            half_circle(centre, axes[0], side * axes[2]);
            if (length > 0.0F) {
                half_circle(centre, axes[0], -side * axes[2]);
                line(side * axes[0] - centre, side * axes[0] + centre);
                line(side * axes[2] - centre, side * axes[2] + centre);
            }
        }
    }

    void box(const glm::vec3& half_extents) const {
        const auto corner = [&](int bits) {
            return half_extents * (2.0F * glm::vec3{glm::ivec3{bits, bits >> 1, bits >> 2} & 1} - 1.0F);
        };
        for (int bits = 0; bits < 8; ++bits) {
            for (const int axis : {1, 2, 4}) {
                if ((bits & axis) == 0) {
                    line(corner(bits), corner(bits | axis));
                }
            }
        }
    }
};

}  // namespace

std::vector<Line> ik_lines(const Instance& instance, float radius) {
    const auto place = [&](BoneIndex bone) { return glm::vec3{instance.world_matrix(bone)[3]}; };
    const std::vector<IkChain>& chains = instance.model().rig().ik_chains;
    std::vector<Line> lines;
    for (std::size_t index = 0; index < chains.size(); ++index) {
        const bool is_on = instance.pose().ik(IkChainIndex{index}) > 0.0F;
        BoneIndex below = chains[index].effector;
        for (const IkLink& link : chains[index].links) {
            lines.push_back({place(below), place(link.bone), is_on ? chain_color : idle_color});
            below = link.bone;
        }
        if (chains[index].goal.valid()) {
            add_cross(lines, place(chains[index].goal), radius / 30.0F, is_on ? goal_color : idle_color);
        }
    }
    return lines;
}

std::vector<Line> body_lines(const Instance& instance) {
    const std::span<const glm::mat4> rest = instance.model().skeleton().rest_matrices();
    std::vector<Line> lines;
    for (const RigidBody& body : instance.model().rig().bodies) {
        const glm::mat4 to_bone = body.bone.valid() ? glm::inverse(rest[body.bone]) : glm::mat4{1.0F};
        const glm::mat4 at_rest = to_matrix(Transform{body.rest.position, body.rest.rotation});
        const Pen pen{lines, instance.world_matrix(body.bone) * to_bone * at_rest,
                      body.is_simulated() ? simulated_color : following_color};
        if (body.shape == Shape::box) {
            pen.box(body.size);
        } else {
            pen.capsule(body.size.x, body.shape == Shape::capsule ? body.size.y : 0.0F);
        }
    }
    return lines;
}

std::vector<Line> floor_lines(float radius) {
    constexpr int cells = 8;
    const float cell = std::exp2(std::round(std::log2(radius / 4.0F)));
    std::vector<Line> lines;
    for (int row = -cells; row <= cells; ++row) {
        for (int column = -cells; column < cells; ++column) {
            const glm::vec3 from{column, 0, row};
            const glm::vec3 to{column + 1, 0, row};
            const float nearness = 1.0F - glm::length(from + to) / (2.0F * cells);
            if (nearness > 0.0F) {
                const glm::vec4 color{1.0F, 1.0F, 1.0F, nearness * (row == 0 ? 0.45F : 0.22F)};
                lines.push_back({cell * from, cell * to, color});
                lines.push_back({cell * glm::vec3{row, 0, column}, cell * glm::vec3{row, 0, column + 1}, color});
            }
        }
    }
    return lines;
}

}  // namespace sinew::cli::view
