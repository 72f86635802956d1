#pragma once

#include <sinew/core/roles.hpp>
#include <sinew/core/transform.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sinew {

/// A named set of one piece's triangles: all that any of the lists picks.
struct Region {
    std::string name{};
    std::vector<std::string> sections{};
    std::vector<std::string> materials{};
    /// Picks the triangles whose three corners each give these bones at least `min_weight` in all.
    std::vector<std::string> bones{};
    bool with_descendants = false;  ///< Of `bones`.
    float min_weight = 0.5F;
    std::vector<std::uint32_t> triangles{};  ///< Counted through the source's whole index list.
};

/// What is ignored when the names of bones are compared. Names that are equal as they stand match first.
struct NameRules {
    std::vector<std::string> prefixes{};  ///< Such as "mixamorig:".
    std::vector<std::string> suffixes{};  ///< Such as ".001".
    std::string separators{};             ///< ASCII characters, such as "_-. ".
    bool any_case = false;                ///< Of ASCII letters.
};

/// How a garment that was bound to other bone matrices than the body's is made to fit.
enum class Rebind : std::uint8_t {
    never,  ///< It is refused.
    /// It keeps its place in each bone's frame. For skeletons of one kind that were bound in different poses.
    to_frames,
    /// It moves with each joint's place, and doesn't turn. For skeletons in one pose whose bones have other axes.
    to_joints,
    in_place,  ///< It stays where it was modelled.
};

/// Which of a part's bones become the body's. The rest stay its own.
struct BoneMapping {
    enum class By : std::uint8_t {
        name,
        role,   ///< Humanoid roles, which are guessed where a model has none.
        pairs,  ///< Only those listed.
    };
    struct Pair {
        std::string part{};
        std::string body{};  ///< Empty: the bone stays the part's own.
    };

    By by = By::name;
    NameRules names{};
    std::vector<Pair> pairs{};  ///< These come before any name or role.
    Rebind rebind = Rebind::never;
    /// Whether a bone that has another parent, inheritance or physics in the part may take the body's, with a
    /// warning. Otherwise it is refused.
    bool takes_body_rules = false;
};

/// Where a whole part hangs. Name one of the body's bones, roles or anchors.
struct Mount {
    std::string bone{};
    BoneRole role = BoneRole::none;
    std::string anchor{};
    /// Of the part's origin, along the axes of the bone or anchor. In metres, whatever their scale at rest.
    RigidTransform offset{};
    float scale = 1.0F;
};

struct MorphSetting {
    std::string morph{};
    float weight = 1.0F;
};

struct OutfitBody {
    std::string source{};                 ///< The key of a `Source`.
    std::vector<std::string> sections{};  ///< Those to keep. Empty: all.
    std::vector<Region> regions{};
};

/// A garment, or with a `mount` a rigid attachment.
struct Part {
    std::string source{};  ///< The key of a `Source`.
    /// Unique in the outfit. What clashes with an earlier piece's name is called "name/item". Empty: `source`.
    std::string name{};
    std::string slot{};                   ///< What a wardrobe changes at once. Parts may share one.
    std::vector<std::string> sections{};  ///< Those to keep. Empty: all.
    BoneMapping bones{};
    std::optional<Mount> mount{};  ///< If any, no bone is matched.
    std::vector<Region> regions{};
    /// Names of regions, or else of sections or materials, to remove from the body and from earlier parts.
    std::vector<std::string> hides{};
    std::vector<MorphSetting> body_morphs{};  ///< Default weights of the body's morphs while it is worn.
    bool joins_morphs = true;                 ///< Whether earlier pieces' morphs drive its own, by name or role.
    bool collides_with_body = true;           ///< Whether its springs and simulated bodies do.
};

struct AssemblySettings {
    float bind_tolerance = 1e-4F;  ///< The most that an element of a shared bone's inverse bind may differ.
    /// Joins sections of one piece and material where that draws the same. The first gives its name.
    bool merge_sections = true;
    bool weld_normals = false;       ///< Gives vertices of different pieces that meet one normal.
    float weld_distance = 1e-4F;     ///< Metres, at rest.
    float weld_angle = 1.30899694F;  ///< Normals more radians apart keep their edge. The default is 75 degrees.
};

/// How to dress a character: plain data, which names its models by key and holds none. The body and the parts
/// are its pieces.
struct Outfit {
    OutfitBody body{};
    std::vector<Part> parts{};  ///< From the innermost out, which is also their draw order.
    /// Names of regions, or else of sections or materials, to remove: the body's, or as "part/region" a part's.
    std::vector<std::string> hidden{};
    AssemblySettings settings{};
};

}  // namespace sinew
