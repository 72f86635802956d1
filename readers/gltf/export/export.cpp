#include <sinew/readers/gltf/export.hpp>

#include "readers/gltf/export/animations.hpp"
#include "readers/gltf/export/materials.hpp"
#include "readers/gltf/export/nodes.hpp"
#include "readers/gltf/metadata_members.hpp"
#include "readers/io/output_file.hpp"

namespace sinew::detail::gltf_export {
namespace {

using tinygltf::Value;

void set_asset(const Metadata& metadata, tinygltf::Asset& asset) {
    asset.generator = "Sinew";
    asset.copyright = metadata.terms;
    Value::Object members;
    for (const auto& [key, text] : gltf::metadata_members) {
        if (!(metadata.*text).empty()) {
            members.emplace(key, Value{metadata.*text});
        }
    }
    Value::Array records;
    for (const auto& [key, value] : metadata.records) {
        if (key != "generator") {
            records.emplace_back(Value::Object{{"key", Value{key}}, {"value", Value{value}}});
        }
    }
    if (!records.empty()) {
        members.emplace("records", Value{std::move(records)});
    }
    if (!members.empty()) {
        asset.extras = Value{Value::Object{{"sinew", Value{std::move(members)}}}};
    }
}

Bytes write(const Model& model, const GltfOptions& options, GltfContainer container, Report& report) {
    Document document{options.limits};
    Losses losses;
    Images images{model.textures(), options, report};
    note_unwritten(model, losses);
    set_asset(model.metadata(), document.asset);
    const std::vector<std::uint32_t> joint_of_entry = add_nodes(document, model);
    const std::vector<MorphedNode> morphed_nodes = add_meshes(document, model, joint_of_entry, losses);
    add_materials(document, model, images, losses);
    add_animations(document, model, options.clips ? *options.clips : model.clips(), morphed_nodes, losses);
    losses.warn(report);
    return std::move(document).serialize(options.container.value_or(container));
}

}  // namespace
}  // namespace sinew::detail::gltf_export

namespace sinew {

using detail::Report;

Result<Bytes> write_gltf(const Model& model, const GltfOptions& options) {
    return detail::guarded(Report{}, [&](Report& report) {
        return detail::gltf_export::write(model, options, GltfContainer::binary, report);
    });
}

Status save_gltf(std::string_view path, const Model& model, const GltfOptions& options) {
    return detail::guarded(Report{path}, [&](Report& report) {
        const bool is_text = detail::ascii_lower(path).ends_with(".gltf");
        const GltfContainer container = is_text ? GltfContainer::text : GltfContainer::binary;
        detail::write_file(path, detail::gltf_export::write(model, options, container, report));
        return Done{};
    });
}

}  // namespace sinew
