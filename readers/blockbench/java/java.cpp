#include <sinew/readers/blockbench/java.hpp>

#include "readers/blockbench/hit_cubes.hpp"
#include "readers/blockbench/java/images.hpp"
#include "readers/blockbench/java/parents.hpp"
#include "readers/blockbench/java/sprite.hpp"
#include "readers/blockbench/project.hpp"
#include "readers/io/files.hpp"
#include "readers/json/recognition.hpp"

namespace sinew {
namespace detail::blockbench::java {
namespace {

struct Part {
    std::string name{};
    std::vector<Polygon> polygons{};
};

Part element_part(const Element& element, Images& images) {
    Cube cube = element.cube;
    for (std::size_t face = 0; face < cube.faces.size(); ++face) {
        if (std::optional<CubeFace>& present = cube.faces[face]) {
            present->texture = images.find(element.variables[face]);
        }
    }
    return {element.name, cube_polygons(cube)};
}

std::vector<Part> make_parts(const ModelFile& file, Images& images, Budget& budget) {
    std::vector<Part> parts;
    parts.reserve(file.elements.size());
    for (const Element& element : file.elements) {
        parts.push_back(element_part(element, images));
    }
    constexpr int most_layers = 5;
    for (int layer = 0; file.is_sprite && layer < most_layers; ++layer) {
        const std::string variable = concat("layer", layer);
        if (!file.variables.contains(variable)) {
            break;
        }
        if (const FaceTexture texture = images.find(variable)) {
            const glm::uvec2 pixels = images.pixels_of(*texture);
            budget.claim(2 * polygon_cost * (pixels.x + pixels.y), [&] { return concat("texture ", quote(variable)); });
            Part& part = parts.emplace_back();
            part.name = variable;
            part.polygons = sprite_polygons(*texture, pixels);
        }
    }
    return parts;
}

/// A block keeps the world's directions, so this undoes the half turn that the writer will give it.
void turn_back(std::span<Polygon> polygons) {
    for (Polygon& polygon : polygons) {
        for (Corner& corner : polygon.corners) {
            corner.position *= EditorSpace::half_turn;
        }
    }
}

void add_hit_boxes(const ModelFile& file, const ReadOptions& options, Budget& budget, ModelWriter& writer,
                   Report& report) {
    HitCubes hit_cubes{options, {}, budget};
    for (const Element& element : file.elements) {
        if (std::optional<std::string> name = hit_cubes.pick(element.name, {})) {
            Box box = cube_box(element.cube);
            box.place = {box.place.position * EditorSpace::half_turn, EditorSpace::rotation(box.place.rotation)};
            writer.add_hit_box(std::move(*name), {}, box);
        }
    }
    hit_cubes.finish(report);
}

ModelPtr read(std::span<const std::byte> bytes, const ReadOptions& options, Report& report) {
    Budget budget{options.limits, bytes.size()};
    Assets assets{options, budget, report};
    ModelFile file =
        assets.parse(bytes, options.file_name, [&](json::Value root) { return read_model_file(root, budget); });
    inherit_from_parents(file, assets, report);

    ModelBuilder model;
    model.metadata.name = file_stem(options.file_name);
    model.metadata.format = "Minecraft Java model";
    model.metadata.credits = file.credit;
    ModelWriter writer{model, editor_space(options), glm::vec2{block_size}, false, options.limits};
    Images images{file, assets, writer, report};
    for (Part& part : make_parts(file, images, budget)) {
        turn_back(part.polygons);
        writer.add_element(part.name, {}, part.polygons);
    }
    add_hit_boxes(file, options, budget, writer, report);
    if (model.mesh.indices.empty()) {
        report.warn(Code::invalid_size, {}, "the model has no faces");
    }
    model.clips = images.clips();
    return report.take(std::move(model).build(options.limits));
}

}  // namespace
}  // namespace detail::blockbench::java

bool is_java_model(std::span<const std::byte> bytes) noexcept {
    using enum detail::json::Shape;
    using detail::json::has_any;
    // A project has elements too, and an advancement has a parent and a display.
    return has_any(bytes, {{"elements", array}, {"parent", string}, {"textures", object}, {"display", object}}) &&
           !has_any(bytes, {{"meta", object}, {"criteria", object}});
}

Result<ModelPtr> read_java_model(std::span<const std::byte> bytes, const ReadOptions& options) {
    return detail::guarded(detail::Report{options.file_name, options.strict}, [&](detail::Report& report) {
        return detail::blockbench::java::read(bytes, options, report);
    });
}

}  // namespace sinew
