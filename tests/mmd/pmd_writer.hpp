#pragma once

#include "tests/mmd/packing.hpp"

namespace sinew::test::pmd {

using Byte = std::uint8_t;
using Short = std::uint16_t;
using Records = std::vector<std::string>;

inline constexpr Short none = 0xFFFF;

inline std::string vertex(const glm::vec3& position, Short first, Short second, Byte weight, bool no_edge = false) {
    return pack(position, glm::vec3{0.6F, 0, 0.8F}, glm::vec2{0.25F, 1.5F}, first, second, weight, no_edge);
}

inline std::string material(const std::string& path, Byte toon = 255, float alpha = 1, int index_count = 3) {
    return pack(glm::vec4{1, 2, 3, alpha}, 4.0F, glm::vec3{5, 6, 7}, glm::vec3{8, 9, 10}, toon, alpha == 1, index_count,
                field(path));
}

inline std::string bone(const std::string& name, Short parent, const glm::vec3& position, Byte type = 0, Short tail = 0,
                        std::int16_t extra = 0) {
    return pack(field(name), parent, tail, type, extra, position);
}

template <class... Links>
std::string ik(Short goal, Short effector, Links... links) {
    return pack(goal, effector, Byte{sizeof...(links)}, Short{40}, 0.125F, static_cast<Short>(links)...);
}

template <class... Offsets>
std::string morph(const std::string& name, const Offsets&... offsets) {
    return pack(field(name), int{sizeof...(offsets)}, Byte{1}, offsets...);
}

inline std::string body(Short bone) {
    return pack(field("body"), bone, Byte{3}, Short{0xFF0F}, Byte{1}, glm::vec3{1, 2, 3}, glm::vec3{4, 5, 6},
                glm::vec3{0}, std::array{2.0F, 0.5F, 0.5F, 0.0F, 0.5F}, Byte{1});
}

inline std::string joint(int first, int second) {
    return pack(field("joint"), first, second, std::array<glm::vec3, 8>{glm::vec3{1, 2, 3}});
}

/// By default a leg with every kind of record and no defect. English names are "en" and their item's number.
struct File {
    Records vertices{vertex({1, 2, 3}, 1, 2, 25), vertex({0, 1, 0}, 3, none, 100, true), vertex({1, 0, 0}, 0, 2, 0)};
    Records indices{pack(Short{0}), pack(Short{1}), pack(Short{2})};
    Records materials{material("skin.bmp*env.spa", 2)};
    Records bones{bone("root", none, {0, 1, 0}),
                  bone("hip", 0, {1, 10, 2}),
                  bone("\x8D\xB6\x82\xD0\x82\xB4", 1, {1, 5, 1}),  // 左ひざ
                  bone("ankle", 2, {1, 1, 2}),
                  bone("goal", none, {1, 1, 2}, 2),
                  bone("follower", 0, {0, 0, 0}, 5, 0, 2),
                  bone("twist", 0, {1, 7, 6}, 8, 1),
                  bone("sharer", 0, {0, 0, 0}, 9, 6, -50)};
    Records chains{ik(4, 3, 2, 1)};
    Records morphs{morph("base", pack(2, glm::vec3{9}), pack(0, glm::vec3{9})),
                   morph("smile", pack(1, glm::vec3{1, 2, 3}))};
    Records shown_morphs{pack(Short{1})};
    Records shown_bones{pack(Short{4}, Byte{1})};
    bool has_english = true;
    Records toons{"toon01.bmp", "own.bmp", "TOON07.BMP", "", "toon00.bmp"};
    Records bodies{body(1), body(2)};
    Records joints{joint(0, 1)};
    std::size_t extensions = 4;  ///< How many of the last four sections it has.

    [[nodiscard]] std::string english() const {
        std::string text = pack(true, field("Leg"), field("About", 256));
        for (std::size_t item = 0; item + 1 < bones.size() + morphs.size(); ++item) {
            text += field("en" + std::to_string(item));
        }
        return has_english ? text + field("Goals\n", 50) : pack(false);
    }

    [[nodiscard]] std::string bytes() const {
        std::string toon_paths;
        for (std::size_t toon = 0; toon < 10; ++toon) {
            toon_paths += field(toon < toons.size() ? toons[toon] : "", 100);
        }
        const std::array last{english(), toon_paths, counted<int>(bodies), counted<int>(joints)};
        std::string file =
            "Pmd" + pack(1.0F, field("\x91\xAB"), field("about", 256), counted<int>(vertices), counted<int>(indices),
                         counted<int>(materials), counted<Short>(bones), counted<Short>(chains), counted<Short>(morphs),
                         counted<Byte>(shown_morphs), counted<Byte>({field("IK\n", 50)}), counted<int>(shown_bones));
        for (std::size_t section = 0; section < extensions; ++section) {
            file += last.at(section);
        }
        return file;
    }
};

}  // namespace sinew::test::pmd
