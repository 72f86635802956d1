#pragma once

#include "src/text.hpp"
#include "tests/gltf/writer.hpp"

#include <array>

namespace sinew::test {

using detail::concat;

/// A small avatar. Its nodes are:
///
///     0 face    a triangle in two sections, with the targets "smile" and "blink"
///     1 hips    at height 1, with the children 2 and 3
///     2 head    at height 1.5
///     3 hair    at the hips, with 4 and then 5 each 0.5 further along x
///     6 eye     the left one, on the head
///
/// and then one for each other bone that a humanoid needs. Change the members, then read it.
struct Figure {
    GltfWriter writer = triangle_writer();
    std::array<std::string, 7> nodes{R"("name":"face","mesh":0)",
                                     R"("name":"hips","translation":[0,1,0],"children":[2,3])",
                                     R"("name":"head","translation":[0,0.5,0],"children":[6])",
                                     R"("name":"hair","children":[4])",
                                     R"("translation":[0.5,0,0],"children":[5])",
                                     R"("translation":[0.5,0,0])",
                                     R"("name":"eye")"};
    std::string materials = R"({"name":"skin"},{"name":"cloth"})";
    std::string more_bones{};    ///< Entries of `humanBones`, each after a comma.
    std::string more_members{};  ///< Of the file, each after a comma.

    /// `members` are those of the extension beside the humanoid, each after a comma.
    [[nodiscard]] std::string current(std::string_view members = "", std::string_view more_extensions = "") const {
        return file(concat(R"("VRMC_vrm":{"meta":{},)", humanoid(false), members, "}", more_extensions));
    }
    [[nodiscard]] std::string legacy(std::string_view members = "") const {
        return file(concat(R"("VRM":{"meta":{},)", humanoid(true), members, "}"));
    }
    [[nodiscard]] std::string motion(std::string_view members = "") const {
        return file(concat(R"("VRMC_vrm_animation":{)", humanoid(false), members, "}"));
    }

    [[nodiscard]] std::string file(std::string_view extensions) const {
        std::string list;
        for (std::size_t node = 0; node < nodes.size() + limbs.size(); ++node) {
            list += concat(node == 0 ? "{" : ",{", node < nodes.size() ? nodes[node] : "", "}");
        }
        constexpr std::string_view primitive =
            R"({"attributes":{"POSITION":0,"NORMAL":1},"targets":[{"POSITION":0},{"POSITION":1}],"material":)";
        return concat(R"("nodes":[)", list, R"(],"meshes":[{"extras":{"targetNames":["smile","blink"]},"primitives":[)",
                      primitive, "0},", primitive, R"(1}]}],"textures":[{"source":0},{"source":1}],)",
                      R"("images":[{"uri":"a.png"},{"uri":"b.png"}],"materials":[)", materials, R"(],"extensions":{)",
                      extensions, "}", more_members);
    }

private:
    static constexpr std::array limbs{"spine",         "leftUpperLeg",  "leftLowerLeg", "leftFoot",     "rightUpperLeg",
                                      "rightLowerLeg", "rightFoot",     "leftUpperArm", "leftLowerArm", "leftHand",
                                      "rightUpperArm", "rightLowerArm", "rightHand"};

    [[nodiscard]] std::string humanoid(bool is_legacy) const {
        const auto entry = [&](std::string_view role, std::size_t node) {
            return concat(is_legacy ? R"({"bone":")" : R"(")", role, is_legacy ? R"(",)" : R"(":{)", R"("node":)", node,
                          "}");
        };
        std::string bones = concat(entry("hips", 1), ",", entry("head", 2), ",", entry("leftEye", 6));
        for (std::size_t limb = 0; limb < limbs.size(); ++limb) {
            bones += concat(",", entry(limbs[limb], nodes.size() + limb));
        }
        return concat(R"("humanoid":{"humanBones":)", is_legacy ? "[" : "{", bones, more_bones,
                      is_legacy ? "]}" : "}}");
    }
};

}  // namespace sinew::test
