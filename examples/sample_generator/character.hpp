#pragma once

#include "mesh.hpp"
#include "textures.hpp"

#include <string>

namespace sample {

inline constexpr std::string_view character_name = "Wren";
inline constexpr std::string_view character_terms = "Wren, the sample character of Sinew. MIT licence.";

struct Morph {
    std::string name{};
    std::vector<vec3> offsets{};  ///< One for each vertex of its mesh.
};

/// The smooth character, with a mesh for each material.
struct Character {
    Mesh face{};  ///< Eyes, brows and mouth, which lie just off the skin.
    Mesh skin{};
    Mesh hair{};
    Mesh clothes{};  ///< But for the next three, which garments replace.
    Mesh bow{};
    Mesh hem{};
    Mesh tunic{};  ///< With its sleeves.
    std::vector<Morph> face_morphs{};
    std::vector<Morph> tunic_morphs{};
};

/// From the neck to the belt, and bound.
Mesh torso(Swatch swatch);

/// Puts a shape that hangs from the origin on the left arm, and binds it.
Mesh sleeve(const Mesh& hanging);

/// The body's shape "strong", which thickens the upper arms of any mesh.
Morph strong_arms(const Mesh& mesh);

void add_head(Character& character);
void add_hair(Character& character);
void add_body(Character& character);
void add_accessories(Character& character);

}  // namespace sample
