#pragma once

#include <sinew/core/index.hpp>
#include <sinew/core/result.hpp>
#include <sinew/core/transform.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace sinew {

struct Mesh;

enum class Handedness : std::uint8_t { right, left };

enum class Axis : std::uint8_t { plus_x, minus_x, plus_y, minus_y, plus_z, minus_z };

/// The way round that a front face's corners go, as seen on the screen.
enum class Winding : std::uint8_t { counter_clockwise, clockwise };

/// How a host lays out its world. The defaults are Sinew's own.
struct Conventions {
    Handedness handedness = Handedness::right;
    Axis up = Axis::plus_y;
    Axis forward = Axis::plus_z;  ///< The way that a character faces before it is turned.
    double units_per_metre = 1.0;
    Winding winding = Winding::counter_clockwise;

    bool operator==(const Conventions&) const = default;
};

/// Valid conventions, and the conversions between them and Sinew's. A plain value that any thread may read.
class SINEW_API HostSpace {
public:
    /// Sinew's own, in which nothing is converted.
    HostSpace() noexcept = default;

    /// Fails if up and forward lie along one line, or if the unit is not between a micrometre and a kilometre.
    [[nodiscard]] static Result<HostSpace> create(const Conventions& conventions);

    [[nodiscard]] static HostSpace unity() noexcept;     ///< Left-handed, +Y up, +Z forward, metres, clockwise.
    [[nodiscard]] static HostSpace unreal() noexcept;    ///< Left-handed, +Z up, +X forward, centimetres.
    [[nodiscard]] static HostSpace godot() noexcept;     ///< Sinew's own, but clockwise.
    [[nodiscard]] static HostSpace three_js() noexcept;  ///< Sinew's own.

    [[nodiscard]] const Conventions& conventions() const noexcept { return conventions_; }
    /// Whether places and directions differ from Sinew's at all.
    [[nodiscard]] bool converts() const noexcept { return converts_; }
    /// From Sinew's space to the host's.
    [[nodiscard]] glm::mat4 matrix() const noexcept;

    /// A place, an offset or a velocity: turned and scaled.
    [[nodiscard]] glm::dvec3 place_to_host(const glm::dvec3& place) const noexcept;
    [[nodiscard]] glm::dvec3 place_from_host(const glm::dvec3& place) const noexcept;

    /// A normal or another direction, which keeps its length.
    [[nodiscard]] glm::vec3 direction_to_host(const glm::vec3& direction) const noexcept;
    [[nodiscard]] glm::vec3 direction_from_host(const glm::vec3& direction) const noexcept;

    [[nodiscard]] glm::quat rotation_to_host(const glm::quat& rotation) const noexcept;
    [[nodiscard]] glm::quat rotation_from_host(const glm::quat& rotation) const noexcept;

    /// A bone's or an anchor's frame, for what is modelled in the host's conventions. It gains no mirror or scale.
    [[nodiscard]] glm::mat4 frame_to_host(const glm::mat4& frame) const noexcept;
    [[nodiscard]] glm::mat4 frame_from_host(const glm::mat4& frame) const noexcept;

    /// Makes a palette take the model's own vertices to the host's model space. `Instance` does this itself.
    void fold_into(std::span<glm::mat4> palette) const noexcept;

    /// The mesh's index list in the host's winding. Sections keep their ranges.
    [[nodiscard]] std::vector<VertexIndex> indices(const Mesh& mesh) const;

private:
    explicit HostSpace(const Conventions& conventions) noexcept;

    Conventions conventions_{};
    bool converts_ = false;
};

}  // namespace sinew
