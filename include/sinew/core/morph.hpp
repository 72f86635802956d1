#pragma once

#include <sinew/core/index.hpp>
#include <sinew/core/material.hpp>
#include <sinew/core/roles.hpp>
#include <sinew/core/transform.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sinew {

/// Added to a vertex before skinning, in the mesh's space. A vertex listed twice gets both.
struct VertexOffset {
    VertexIndex vertex = 0;
    glm::vec3 offset{0.0F};
};

struct UvOffset {
    VertexIndex vertex = 0;
    glm::vec4 offset{0.0F};  ///< Set 0 takes x and y only.
    std::uint8_t uv_set = 0;
};

/// Moves a bone in its parent's frame, after its keys.
struct BoneOffset {
    BoneIndex bone{};
    glm::vec3 translation{0.0F};
    glm::quat rotation = no_rotation;
};

/// Over all morphs, a value is `base * product(lerp(1, factor, weight)) + sum(weight * term)`.
struct MaterialOffset {
    enum class Operation : std::uint8_t { multiply, add };

    MaterialIndex material{};  ///< None: every material.
    Operation operation = Operation::add;
    MaterialValues values = MaterialValues::filled(0.0F);
};

/// Another morph, with the weight that a group or a flip gives it.
struct MorphShare {
    MorphIndex morph{};
    float weight = 1.0F;
};

/// Pushes a simulated body by this much, times the morph's weight, in each thirtieth of a second.
/// With both vectors zero it holds the body still.
struct Impulse {
    BodyIndex body{};
    glm::vec3 velocity{0.0F};         ///< Metres a second.
    glm::vec3 angular_impulse{0.0F};  ///< Kilogram square metres a second.
    bool local = false;               ///< In the body's frame, not the model's.
};

/// How a morph takes the weight that a pose gives it.
enum class MorphResponse : std::uint8_t {
    linear,
    clamped,  ///< To 0 to 1.
    binary,   ///< 1 above a half, or else 0.
};

/// Fades another morph out while this one shows. The other's weight is scaled by 1 - min(1, s), where s
/// sums the weight of each morph that blends it out, and 1 for each that blocks it and is above 0.
/// A binary morph is off whenever s is above 0. This comes before flips and groups.
struct MorphOverride {
    enum class Mode : std::uint8_t { blend, block };

    MorphIndex morph{};
    Mode mode = Mode::blend;
};

/// A change to a model, scaled by a signed and unclamped weight. One morph may hold any mix of
/// kinds, or nothing. In a Model, the lists that name vertices are sorted by vertex.
struct Morph {
    std::string name{};  ///< May repeat: a clip's channel then drives them all.
    std::vector<VertexOffset> positions{};
    std::vector<VertexOffset> normals{};
    std::vector<VertexOffset> tangents{};
    std::vector<UvOffset> uvs{};
    std::vector<BoneOffset> bones{};
    std::vector<MaterialOffset> materials{};
    /// Each member gains its share of this morph's weight. Groups may nest, but not loop.
    std::vector<MorphShare> group{};
    /// At weight w, entry `floor((n + 1) * w) - 1` of these n (none below 0, at most the last) has
    /// its morph's weight set to its own, before groups are applied.
    std::vector<MorphShare> flip{};
    std::vector<Impulse> impulses{};
    float default_weight = 0.0F;
    MorphRole role = MorphRole::none;
    std::string second_name{};
    MorphResponse response = MorphResponse::linear;
    std::vector<MorphOverride> overrides{};
};

}  // namespace sinew
