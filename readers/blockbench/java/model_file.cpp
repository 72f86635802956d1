#include "readers/blockbench/java/model_file.hpp"

#include <algorithm>

namespace sinew::detail::blockbench::java {
namespace {

void read_rotation(json::Value rotation, Cube& cube) {
    const auto [origin, axis, angle, x, y, z, rescale] =
        rotation.pick("origin", "axis", "angle", "x", "y", "z", "rescale");
    cube.origin = origin.get(glm::vec3{block_size / 2.0F});
    cube.rescale = rescale.get(false);
    cube.rotation = {read_number(x), read_number(y), read_number(z)};
    if (!axis && !angle) {
        return;
    }
    const std::string name = ascii_lower(axis.get<std::string_view>());
    if (name == "x" || name == "y" || name == "z") {
        cube.rotation[name.front() - 'x'] = read_number(angle);
    } else {
        axis.warn(Code::malformed, concat(quote(name), " is not x, y or z; the element is not rotated"));
    }
}

int read_face_rotation(json::Value rotation) {
    const int degrees = rotation.get(0);
    if (degrees % 90 != 0) {
        rotation.warn(Code::invalid_number, concat(degrees, " is no multiple of 90; it is rounded towards 0"));
    }
    return degrees;
}

void read_faces(json::Value faces, Element& element) {
    for (const auto [name, face] : faces.members()) {
        const auto side = static_cast<std::size_t>(std::ranges::find(face_names, name) - face_names.begin());
        if (side == face_names.size()) {
            face.warn(Code::malformed, "this is no side of a block; it is left out");
        } else if (face) {
            const auto [uv, rotation, texture] = face.pick("uv", "rotation", "texture");
            element.cube.faces[side] = CubeFace{uv.get(default_uv(element.cube, side)), read_face_rotation(rotation)};
            const auto variable = texture.get<std::string_view>();
            element.variables[side] = variable.substr(variable.starts_with('#') ? 1 : 0);
        }
    }
}

Element read_element(json::Value source) {
    const auto [name, from, to, rotation, faces] = source.pick("name", "from", "to", "rotation", "faces");
    Element element{.name = name.get<std::string>()};
    element.cube.from = from.as<glm::vec3>();
    element.cube.to = to.as<glm::vec3>();
    read_rotation(rotation, element.cube);
    read_faces(faces, element);
    return element;
}

Variables read_variables(json::Value textures) {
    Variables variables;
    for (const auto [name, value] : textures.members()) {
        variables[std::string{name}] = (value.is_object() ? value["sprite"] : value).get<std::string>();
    }
    return variables;
}

}  // namespace

glm::vec4 default_uv(const Cube& cube, std::size_t face) {
    const glm::vec3 from{cube.from};
    const glm::vec3 to{cube.to};
    // The same corners, measured from the opposite side of the block.
    const glm::vec3 low = block_size - to;
    const glm::vec3 high = block_size - from;
    const std::array<glm::vec4, 6> rectangles{{
        {low.z, low.y, high.z, high.y},
        {low.x, low.y, high.x, high.y},
        {from.z, low.y, to.z, high.y},
        {from.x, low.y, to.x, high.y},
        {from.x, from.z, to.x, to.z},
        {from.x, low.z, to.x, high.z},
    }};
    return rectangles[face];
}

ModelFile read_model_file(json::Value root, Budget& budget) {
    const auto [parent, textures, elements, render_type, credit, loader, overrides] =
        root.pick("parent", "textures", "elements", "render_type", "credit", "loader", "overrides");
    ModelFile file;
    file.parent = parent.get<std::string>();
    file.variables = read_variables(textures);
    file.render_type = render_type.get<std::string>();
    file.credit = credit.get<std::string>();
    budget.claim(elements.size() * (sizeof(Element) + cube_cost), [&root] { return root["elements"].path(); });
    for (const json::Value element : elements.elements()) {
        file.elements.push_back(read_element(element));
    }
    if (loader) {
        loader.warn(Code::unsupported,
                    concat("what the mod's loader ", quote(loader.get<std::string_view>()), " would add is not read"));
    }
    if (overrides.size() > 0) {
        overrides.warn(Code::unsupported, "the models that replace this one in some states are not read");
    }
    return file;
}

}  // namespace sinew::detail::blockbench::java
