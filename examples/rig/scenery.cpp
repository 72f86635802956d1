#include "scenery.hpp"

namespace {

/// The face that looks along an axis, or against it.
void add_face(const Block& block, int axis, bool is_high, sinew::Mesh& mesh) {
    const int across = (axis + (is_high ? 1 : 2)) % 3;
    const int up = 3 - axis - across;
    const auto first = static_cast<sinew::VertexIndex>(mesh.vertices.size());
    for (const int corner : {0, 1, 2, 3}) {
        glm::vec3 position = is_high ? block.high : block.low;
        position[across] = (corner % 2 == 0 ? block.low : block.high)[across];
        position[up] = (corner < 2 ? block.low : block.high)[up];
        mesh.vertices.positions.push_back(position);
        mesh.vertices.influences.push_back({{sinew::PaletteIndex{0}, 1.0F}});
    }
    mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 3, first, first + 3, first + 2});
}

}  // namespace

sinew::Result<sinew::ModelPtr> make_scenery(const std::vector<Block>& blocks) {
    sinew::ModelBuilder model;
    model.palette.emplace_back();
    for (const Block& block : blocks) {
        const auto first = static_cast<std::uint32_t>(model.mesh.indices.size());
        for (int face = 0; face < 6; ++face) {
            add_face(block, face / 2, face % 2 == 1, model.mesh);
        }
        model.mesh.sections.push_back({"block", sinew::MaterialIndex{model.materials.size()}, first,
                                       static_cast<std::uint32_t>(model.mesh.indices.size()) - first});
        model.materials.push_back({.values = {.base_color = block.color}});
    }
    return std::move(model).build();
}
