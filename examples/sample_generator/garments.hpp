#pragma once

#include "character.hpp"
#include "skeleton.hpp"

namespace sample {

/// Keeps a garment's springs out of a limb. It reaches from one of the character's joints to the next.
struct Capsule {
    std::string bone{};
    std::string end{};
    float radius = 0;
    vec3 offset{0};  ///< From the joints.
};

struct Spring {
    std::vector<std::size_t> bones{};      ///< A chain, of which the last is only a tip.
    std::vector<std::size_t> colliders{};  ///< Of the garment's.
};

/// Something for the character to wear or, if its mesh is bound to nothing, to hold.
struct Garment {
    std::string name{};
    Mesh mesh{};
    std::vector<Morph> morphs{};
    std::vector<Bone> own_bones{};  ///< Numbered on from the character's.
    std::vector<Spring> springs{};
    std::vector<Capsule> colliders{};
};

/// Down to the knees, on springs. It replaces the tunic's hem.
Garment make_skirt();

/// It replaces the tunic, and has the same morph.
Garment make_jacket();

/// Upright, with the origin in its grip.
Garment make_wand();

}  // namespace sample
