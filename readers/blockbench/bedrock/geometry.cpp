#include "readers/blockbench/bedrock/cubes.hpp"
#include "readers/blockbench/bedrock/pack_layout.hpp"
#include "readers/blockbench/hit_cubes.hpp"
#include "readers/blockbench/project.hpp"
#include "readers/io/files.hpp"
#include "readers/json/recognition.hpp"

#include <sinew/readers/blockbench/bedrock.hpp>

#include <map>

namespace sinew {
namespace detail::blockbench {
namespace {

glm::vec2 uv_size_of(std::span<const Geometry> lineage) {
    glm::vec2 size{lineage.back().is_legacy ? 64.0F : 16.0F};
    for (const Geometry& geometry : lineage) {
        size = read_uv_size(geometry.uv_width, geometry.uv_height, size);
    }
    return size;
}

Metadata read_metadata(const Geometry& geometry, const ReadOptions& options) {
    Metadata metadata{.name = std::string{short_name(geometry.name)}};
    metadata.format = geometry.is_legacy ? "Bedrock legacy geometry" : "Bedrock geometry";
    if (metadata.name.empty() || metadata.name == "unknown") {  // The editor's name for one that was given none.
        metadata.name = file_stem(file_stem(options.file_name));
    }
    metadata.records.push_back({"model_identifier", std::string{geometry.name}});
    return metadata;
}

FaceTexture add_texture(const std::string& path, const glm::vec2& uv_size, ModelWriter& writer) {
    if (path.empty()) {
        return std::nullopt;
    }
    writer.add_texture({.name = file_stem(path), .path = path}, uv_size);
    return 0;
}

/// A locator is a place, or an object with one. It replaces an inherited one of its name.
void add_locators(const StatedBone& bone, BoneIndex index, ModelWriter& writer) {
    std::map<std::string_view, Pivot> locators;
    for (const json::Value statement : bone.statements) {
        for (const auto [name, locator] : statement["locators"].members()) {
            locators[name] = locator.is_object() ? read_game_pivot(locator["offset"], locator["rotation"])
                                                 : read_game_pivot(locator, {});
        }
    }
    for (const auto& [name, pivot] : locators) {
        writer.add_locator(std::string{name}, index, pivot);
    }
}

void warn_of_unread_parts(const StatedBone& bone) {
    for (const std::string_view key : {"poly_mesh", "texture_meshes"}) {
        if (const json::Value mesh = bone.setting(key); mesh.size() != 0) {
            mesh.warn(Code::unsupported, "this kind of mesh is skipped");
        }
    }
    if (const json::Value binding = bone.setting("binding")) {
        binding.warn(Code::unsupported, "the bone is not bound to the entity that holds the model");
    }
}

void claim_cubes(std::span<const StatedBone> bones, Budget& budget) {
    for (const StatedBone& bone : bones) {
        for (const json::Value statement : bone.statements) {
            const json::Value cubes = statement["cubes"];
            budget.claim(cubes.size() * cube_cost, [&] { return cubes.path(); });
        }
    }
}

ModelPtr read_geometry(std::span<const std::byte> bytes, const ReadOptions& options, Report& report) {
    Budget budget{options.limits, bytes.size()};
    Catalogue catalogue{bytes, options, budget, report};
    const std::vector<Geometry> lineage = catalogue.lineage();
    const std::vector<StatedBone> bones = read_bones(lineage, options.limits);
    claim_cubes(bones, budget);
    const glm::vec2 uv_size = uv_size_of(lineage);

    ModelBuilder model{.metadata = read_metadata(lineage.back(), options)};
    ModelWriter writer{model, editor_space(options), uv_size, true, options.limits};
    const FaceTexture texture = add_texture(find_texture(options, lineage.back().name), uv_size, writer);
    for (const StatedBone& bone : bones) {
        writer.add_group(bone.setting("name").get<std::string>(), bone.parent,
                         read_game_pivot(bone.setting("pivot"), bone.setting("rotation")));
    }
    HitCubes hit_cubes{options, model.bones, budget};
    for (std::size_t index = 0; index < bones.size(); ++index) {
        const BoneIndex bone{index};
        BoneCubes cubes = read_bone_cubes(bones[bone], texture, hit_cubes.takes_all_of(bone), options.limits);
        writer.add_element(model.bones[bone].name, bone, cubes.polygons);
        for (const Box& box : cubes.boxes) {
            writer.add_hit_box(*hit_cubes.pick(std::nullopt, bone), bone, box);
        }
        add_locators(bones[bone], bone, writer);
        warn_of_unread_parts(bones[bone]);
    }
    hit_cubes.finish(report);
    return report.take(std::move(model).build(options.limits));
}

}  // namespace
}  // namespace detail::blockbench

bool is_bedrock_geometry(std::span<const std::byte> bytes) noexcept {
    using detail::json::Shape;
    return detail::json::has_any(bytes, {{"minecraft:geometry", Shape::array}, {"geometry.*", Shape::object}});
}

Result<ModelPtr> read_bedrock_geometry(std::span<const std::byte> bytes, const ReadOptions& options) {
    return detail::guarded(detail::Report{options.file_name, options.strict}, [&](detail::Report& report) {
        return detail::blockbench::read_geometry(bytes, options, report);
    });
}

}  // namespace sinew
