#include "readers/blockbench/java/game_models.hpp"

#include <algorithm>

namespace sinew::detail::blockbench::java {
namespace {

/// The variable of each face, in the order of `face_names`. An empty one has no face.
using Sides = std::array<std::string_view, 6>;

constexpr Sides all(std::string_view name) { return {name, name, name, name, name, name}; }
constexpr Sides upright(std::string_view up, std::string_view down) {
    return {"side", "side", "side", "side", up, down};
}
constexpr Sides across_x(std::string_view name) { return {name, "", name, "", "", ""}; }
constexpr Sides across_z(std::string_view name) { return {"", name, "", name, "", ""}; }

/// A box as wide and deep as the block.
struct Layer {
    std::string_view path{};
    Sides sides{};
    float bottom = 0.0F;
    float top = block_size;
};

constexpr std::array layers{
    Layer{"block/cube", face_names},
    Layer{"block/cube_all", all("all")},
    Layer{"block/leaves", all("all")},
    Layer{"block/cube_column", upright("end", "end")},
    Layer{"block/cube_column_horizontal", upright("end", "end")},
    Layer{"block/cube_top", upright("top", "side")},
    Layer{"block/cube_bottom_top", upright("top", "bottom")},
    Layer{"block/orientable", {"side", "front", "side", "side", "top", "top"}},
    Layer{"block/orientable_with_bottom", {"side", "front", "side", "side", "top", "bottom"}},
    Layer{"block/slab", upright("top", "bottom"), 0.0F, 8.0F},
    Layer{"block/slab_top", upright("top", "bottom"), 8.0F},
    Layer{"block/carpet", all("wool"), 0.0F, 1.0F},
};

Element box(const glm::vec3& from, const glm::vec3& to, const Sides& sides) {
    Element element;
    element.cube.from = from;
    element.cube.to = to;
    for (std::size_t face = 0; face < sides.size(); ++face) {
        if (!sides[face].empty()) {
            element.cube.faces[face] = CubeFace{default_uv(element.cube, face)};
            element.variables[face] = sides[face];
        }
    }
    return element;
}

/// A box with the whole image on each of its faces.
Element picture(const glm::vec3& from, const glm::vec3& to, const Sides& sides) {
    Element element = box(from, to, sides);
    for (std::optional<CubeFace>& face : element.cube.faces) {
        if (face) {
            face->uv = {0.0F, 0.0F, block_size, block_size};
        }
    }
    return element;
}

/// Two planes along the block's diagonals, as a flower has.
std::vector<Element> cross() {
    std::vector planes{picture({0.8F, 0, 8}, {15.2F, 16, 8}, across_z("cross")),
                       picture({8, 0, 0.8F}, {8, 16, 15.2F}, across_x("cross"))};
    for (Element& plane : planes) {
        plane.cube.origin = glm::vec3{8.0F};
        plane.cube.rotation.y = 45.0F;
        plane.cube.rescale = true;
    }
    return planes;
}

/// Four planes in a grid, sunk by a unit to stand on farmland.
std::vector<Element> crop() {
    std::vector<Element> planes;
    for (const float place : {4.0F, 12.0F}) {
        planes.push_back(picture({place, -1, 0}, {place, 15, 16}, across_x("crop")));
        planes.push_back(picture({0, -1, place}, {16, 15, place}, across_z("crop")));
    }
    return planes;
}

std::vector<Element> stairs() {
    const Sides sides = upright("top", "bottom");
    return {box({0, 0, 0}, {16, 8, 16}, sides), box({8, 8, 0}, {16, 16, 16}, upright("top", ""))};
}

std::vector<Element> elements_of(std::string_view path) {
    if (const auto layer = std::ranges::find(layers, path, &Layer::path); layer != layers.end()) {
        return {box({0, layer->bottom, 0}, {block_size, layer->top, block_size}, layer->sides)};
    }
    if (path == "block/cross" || path == "block/tinted_cross") {
        return cross();
    }
    if (path == "block/crop") {
        return crop();
    }
    return path == "block/stairs" ? stairs() : std::vector<Element>{};
}

}  // namespace

std::optional<ModelFile> find_game_model(std::string_view path) {
    ModelFile file;
    file.elements = elements_of(path);
    file.is_sprite = path == "builtin/generated" || path == "item/generated" || path.starts_with("item/handheld");
    // These two only say how a block is held and shown in menus.
    const bool is_known =
        file.is_sprite || !file.elements.empty() || path == "block/block" || path == "block/thin_block";
    return is_known ? std::optional{std::move(file)} : std::nullopt;
}

}  // namespace sinew::detail::blockbench::java
