#include <sinew/readers/gltf/gltf.hpp>

#include "readers/gltf/animations.hpp"
#include "readers/gltf/asset.hpp"
#include "readers/gltf/materials.hpp"
#include "readers/gltf/meshes.hpp"
#include "readers/gltf/vrm/vrm.hpp"
#include "readers/io/files.hpp"

namespace sinew {
namespace {

using namespace detail;
using namespace detail::gltf;

ModelBuilder read_parts(std::span<const std::byte> bytes, const ReadOptions& options, Report& report) {
    const Container container = split_container(bytes);
    const json::Document document{container.json, report, options.limits, container.bytes_after_json};
    const json::Value root = document.root();
    check_support(root);
    ModelBuilder model{.metadata = read_metadata(root, container.is_glb)};
    const std::string stem = file_stem(options.file_name);
    if (model.metadata.name.empty()) {
        model.metadata.name = stem;
    }

    // First everything is checked and measured, so that a file that asks for too much costs little.
    gltf::Budget budget{options.limits, bytes.size()};
    Buffers buffers{root, container, options, budget};
    Accessors accessors{root, buffers};
    const SceneTables tables{root};
    Scene scene = read_scene(root, tables, options.limits);
    const Textures textures{root, buffers, budget};
    const Table materials{root, "materials"};
    budget.claim_bytes(materials.size() * sizeof(Material), root["materials"]);
    const MeshPlan meshes = plan_meshes(tables, scene, materials, accessors, budget);
    model.morphs = name_morphs(meshes, tables.nodes, scene);
    const AnimationTargets targets{tables.nodes, scene, meshes.morphs_of_node, model.morphs};
    const std::vector<ClipPlan> plans = plan_clips(root["animations"], stem, targets, accessors, budget);

    read_meshes(model, meshes, tables, scene, accessors);
    model.textures = textures.read_images();
    const MapReader maps{textures, 1 + model.mesh.vertices.extra_uvs.size()};
    model.materials = read_materials(materials, maps);
    std::vector<ClipBuilder> clips;
    clips.reserve(plans.size());
    for (const ClipPlan& plan : plans) {
        clips.push_back(read_clip(plan, targets));
    }
    if (vrm::is_used(root)) {
        model.bones = scene.bones;
        vrm::read_extensions({root, tables, scene, meshes, materials, maps, budget}, model, clips, report);
    } else {
        model.bones = std::move(scene.bones);
    }
    for (ClipBuilder& clip : clips) {
        model.clips.push_back(report.take(std::move(clip).build()));
    }
    return model;
}

}  // namespace

Result<ModelPtr> read_gltf(std::span<const std::byte> bytes, const ReadOptions& options) {
    return guarded(Report{options.file_name, options.strict}, [&](Report& report) {
        check_limit(bytes.size(), options.limits.max_file_bytes, "bytes in the file", "max_file_bytes");
        return report.take(read_parts(bytes, options, report).build(options.limits));
    });
}

}  // namespace sinew
