#include "src/check.hpp"
#include "src/repair/steps.hpp"

namespace sinew {

Result<ModelPtr> repair_mesh(const Model& model, const RepairOptions& options) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        const detail::ItemCheck check{"repair options"};
        check.not_negative(options.weld_distance, "weld_distance");
        check.not_negative(options.weld_angle, "weld_angle");

        ModelBuilder parts = model.edit();
        if (options.weld_normals) {
            parts.mesh.vertices.normals = detail::welded_normals(model, options);
        }
        if (options.make_tangents) {
            detail::make_tangents(parts);
        }
        return report.take(std::move(parts).build(options.limits));
    });
}

}  // namespace sinew
