#include "readers/blockbench/elements.hpp"

#include "readers/blockbench/cube.hpp"
#include "readers/blockbench/mesh_element.hpp"

#include <tuple>

namespace sinew::detail::blockbench {
namespace {

/// Nothing for a face whose texture is null. One that is absent is drawn.
std::optional<CubeFace> read_face(json::Value face, const TextureList& textures) {
    const auto [uv, rotation, texture] = face.pick("uv", "rotation", "texture");
    if (!texture && !texture.is_absent()) {
        return std::nullopt;
    }
    return CubeFace{uv.get(glm::vec4{0.0F}), rotation.get(0), textures.find(texture)};
}

std::optional<BoxUv> read_box_uv(json::Value element, const Project& project) {
    const auto [box_uv, offset, mirror, shade] = element.pick("box_uv", "uv_offset", "mirror_uv", "shade");
    if (!box_uv.get(project.box_uv)) {
        return std::nullopt;
    }
    const bool is_mirrored_by_shade = project.version < Version{4, 5} && project.box_uv && !shade.get(true);
    return BoxUv{offset.get(glm::vec2{0.0F}), mirror.get(false) || is_mirrored_by_shade, project.format.whole_box_uv};
}

/// A cube without its faces.
Cube read_shape(json::Value element) {
    const auto [from, to, origin, rotation, inflate, stretch, rescale] =
        element.pick("from", "to", "origin", "rotation", "inflate", "stretch", "rescale");
    return {.from = read_corner(from),
            .to = read_corner(to),
            .origin = origin.get(glm::vec3{0.0F}),
            .rotation = rotation.get(glm::vec3{0.0F}),
            .inflate = read_number(inflate),
            .stretch = stretch.get(glm::vec3{1.0F}),
            .rescale = rescale.get(false)};
}

Cube read_cube(json::Value element, const Project& project, const TextureList& textures) {
    Cube cube = read_shape(element);
    cube.box_uv = read_box_uv(element, project);
    const auto stored =
        std::apply([list = element["faces"]](auto... names) { return list.pick(names...); }, face_names);
    for (std::size_t face = 0; face < stored.size(); ++face) {
        cube.faces[face] = read_face(stored[face], textures);
    }
    return cube;
}

/// A locator that is the tip of an IK chain rides its own bone, which is turned already.
Pivot locator_pivot(const Outliner::Node& locator) {
    const Pivot pivot = read_point(locator.properties);
    return locator.is_bone ? Pivot{pivot.origin} : pivot;
}

}  // namespace

void read_elements(Project& project, const Outliner& outliner, const TextureList& textures, HitCubes& hit_cubes,
                   ModelWriter& writer) {
    const ArmatureWeights weights{project, outliner};
    for (const Outliner::Node& node : outliner.nodes()) {
        if (node.is_group || !node.is_exported) {
            continue;
        }
        const json::Value element = node.properties;
        const auto [name, stated_type, visibility] = element.pick("name", "type", "visibility");
        const auto type = stated_type.get<std::string_view>("cube");
        if (type == "armature" || type == "null_object") {
            continue;  // The outliner has made their bones.
        }
        if (auto picked = type == "cube" ? hit_cubes.pick(name.try_as<std::string_view>(), node.bone) : std::nullopt) {
            writer.add_hit_box(std::move(*picked), node.bone, cube_box(read_shape(element)));
        }
        if (type == "locator") {
            writer.add_locator(name.get<std::string>(), node.bone, locator_pivot(node));
        } else if (type != "cube" && type != "mesh") {
            element.warn(Code::unsupported, concat("elements of type ", quote(type), " are skipped"));
        } else if (visibility.get(true)) {
            std::vector<Polygon> polygons = type == "cube" ? cube_polygons(read_cube(element, project, textures))
                                                           : mesh_polygons(node, textures, weights, project.budget);
            const auto section_name = name.get<std::string_view>();
            project.budget.claim(section_name.size() * polygons.size());  // At worst each starts a section.
            writer.add_element(section_name, node.bone, polygons);
        }
    }
}

}  // namespace sinew::detail::blockbench
