#pragma once

#include <sinew/core/model.hpp>
#include <sinew/runtime/frame_data.hpp>
#include <sinew/runtime/stage/world.hpp>

#include <functional>
#include <memory>
#include <span>

namespace sinew {

struct MeshWorldOptions {
    /// The ground's height at x and z. It must not throw. Empty: there is no ground.
    std::function<double(double, double)> ground{};
    std::optional<double> water_level{};
};

/// A ready `World`, whose landmarks are triangle meshes. Each is queried in its own frame, so one far from the
/// origin is as exact as one beside it. Queries allocate nothing, and any threads may make them between changes.
class SINEW_API MeshWorld final : public World {
public:
    explicit MeshWorld(MeshWorldOptions options = {});
    MeshWorld(MeshWorld&& other) noexcept;
    MeshWorld& operator=(MeshWorld&& other) noexcept;
    ~MeshWorld() override;

    /// Adds a landmark, and copies its triangles. Fails on an index or a number that is not valid.
    Status add(std::span<const glm::vec3> positions, std::span<const VertexIndex> indices,
               const Placement& placement = {});
    /// Adds a model's mesh, as it is skinned at rest.
    Status add(const Model& model, const Placement& placement = {});

    [[nodiscard]] std::optional<WorldHit> cast(const Sweep& sweep) const noexcept override;
    [[nodiscard]] double ground_height(double x, double z) const noexcept override;
    [[nodiscard]] std::optional<double> water_level() const noexcept override;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace sinew
