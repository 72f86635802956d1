#include "assembly/steps.hpp"
#include "src/material_textures.hpp"

namespace sinew::detail {
namespace {

/// The body keeps every material, so that its indices hold. A part brings those that it draws with.
std::vector<bool> needed_materials(const Piece& piece) {
    std::vector<bool> is_needed(piece.model().materials().size(), piece.is_body());
    for (const Section& section : piece.model().mesh().sections) {
        is_needed[section.material] = is_needed[section.material] || piece.draws(section);
    }
    return is_needed;
}

}  // namespace

void add_materials(Piece& piece, Draft& draft) {
    const std::vector<Texture>& textures = piece.model().textures();
    // Pieces of one source share its textures.
    std::vector<TextureIndex>& places = draft.textures[piece.source];
    places.resize(textures.size());
    const auto bring = [&](TextureIndex texture) {
        if (!places[texture].valid()) {
            places[texture] = TextureIndex{draft.parts.textures.size()};
            draft.parts.textures.push_back(textures[texture]);
        }
        return places[texture];
    };
    // A whole model also brings those that no material names, for an instance's overrides.
    if (piece.is_body() || piece.sections.empty()) {
        for (std::size_t texture = 0; texture < textures.size(); ++texture) {
            bring(TextureIndex{texture});
        }
    }
    const std::vector<bool> is_needed = needed_materials(piece);
    piece.map.materials = carry_over<MaterialIndex>(
        piece, piece.model().materials(), draft.parts.materials, [&](Material& material, std::size_t index) {
            if (is_needed[index]) {
                for_each_texture(material,
                                 [&](TextureIndex& texture) { texture = texture.valid() ? bring(texture) : texture; });
            }
            return is_needed[index];
        });
    piece.map.textures = places;
}

}  // namespace sinew::detail
