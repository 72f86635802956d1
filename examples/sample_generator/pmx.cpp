#include "bodies.hpp"
#include "bytes.hpp"
#include "image.hpp"
#include "mmd.hpp"
#include "skeleton.hpp"

// PMX 2.0 in UTF-16, which MMD itself requires, with two-byte vertex indices and one-byte others.

namespace sample {
namespace {

using Count = std::int32_t;
using Byte = std::uint8_t;
using Index = std::int8_t;
constexpr Index no_index = -1;

void put_text(Bytes& out, std::string_view ascii) {
    out.put_as<Count>(ascii.size() * 2);
    for (const char letter : ascii) {
        out.put(letter, '\0');
    }
}

/// The local name and the English one.
void put_names(Bytes& out, std::string_view name) {
    put_text(out, name);
    put_text(out, name);
}

void put_header(Bytes& out) {
    out.data = "PMX ";
    out.put(2.0F, Byte{8}, std::array<Byte, 8>{0, 0, 2, 1, 1, 1, 1, 1});
    put_names(out, character_name);
    put_names(out, character_terms);
}

/// Elbows and knees bend spherically, which keeps their volume.
bool is_spherical(const std::vector<Influence>& influences) {
    return influences.size() == 2 && skeleton()[influences[1].bone].name.starts_with("lower_");
}

void put_influences(Bytes& out, std::vector<Influence> influences) {
    enum Kind : Byte { one_bone, two_bones, four_bones, spherical };
    if (influences.size() == 1) {
        out.put(one_bone, static_cast<Index>(influences[0].bone));
    } else if (influences.size() == 2) {
        out.put(is_spherical(influences) ? spherical : two_bones, static_cast<Index>(influences[0].bone),
                static_cast<Index>(influences[1].bone), influences[0].weight);
        if (is_spherical(influences)) {
            const vec3 center = skeleton()[influences[1].bone].position;
            const vec3 reach = 0.02F * glm::normalize(rest_offset(influences[1].bone));
            out.put(mmd_position(center), mmd_position(center - reach), mmd_position(center + reach));
        }
    } else {
        influences.resize(4);
        out.put(four_bones);
        for (const Influence& influence : influences) {
            out.put_as<Index>(influence.bone);
        }
        for (const Influence& influence : influences) {
            out.put(influence.weight);
        }
    }
}

void put_mesh(Bytes& out, const Mesh& mesh) {
    out.put_as<Count>(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices) {
        out.put(mmd_position(vertex.position), mmd_direction(vertex.normal), vertex.uv);
        put_influences(out, vertex.influences);
        out.put(vertex.outline);
    }
    out.put_as<Count>(mesh.triangles.size() * 3);
    for (const auto& corners : mesh.triangles) {
        for (const std::size_t corner : {corners[0], corners[2], corners[1]}) {
            out.put_as<std::uint16_t>(corner);
        }
    }
}

struct Material {
    std::string_view name{};
    const Mesh* mesh = nullptr;
    Index ramp = 0;
    std::optional<Color> outline{};
};

void put_material(Bytes& out, const Material& material) {
    constexpr Byte shadows = 0x0E;
    constexpr Byte outlined = 0x10;
    put_names(out, material.name);
    // Under MMD's default light of 0.6, this diffuse and ambient show the texture as it is painted.
    out.put(Color{0.85F}, 1.0F, Color{0}, 5.0F, Color{0.5F});
    out.put_as<Byte>(material.outline ? shadows | outlined : 0);
    out.put(material.outline.value_or(Color{0}), 1.0F, material.outline ? 1.0F : 0.0F);
    out.put(Index{0}, no_index, Byte{0}, Byte{0}, material.ramp);  // The atlas, no sphere map, a ramp of its own.
    put_text(out, "");
    out.put_as<Count>(material.mesh->triangles.size() * 3);
}

constexpr unsigned turning_bone = 0x1A;  // Rotatable, visible and selectable.
constexpr unsigned moving_bone = turning_bone | 0x04U;
constexpr unsigned ik_bone = moving_bone | 0x20U;

void put_bone(Bytes& out, std::string_view name, const vec3& position, Index parent, unsigned flags) {
    put_names(out, name);
    out.put(mmd_position(position), parent, Count{0}, static_cast<std::uint16_t>(flags), vec3{0});
}

void put_ik(Bytes& out, const IkGoal& goal) {
    const std::size_t effector = bone(goal.effector);
    const std::size_t link = skeleton()[effector].parent;
    out.put_as<Index>(effector);
    if (goal.is_toe) {
        out.put(Count{3}, 4.0F, Count{1}, static_cast<Index>(link), Byte{0});
        return;
    }
    out.put(Count{40}, 2.0F, Count{2});  // Loops, the largest step and links.
    out.put(static_cast<Index>(link), Byte{1}, vec3{-pi, 0, 0}, vec3{glm::radians(-0.5F), 0, 0});
    out.put(static_cast<Index>(skeleton()[link].parent), Byte{0});
}

std::size_t bone_count() { return skeleton().size() + ik_goals.size(); }

void put_bones(Bytes& out) {
    out.put_as<Count>(bone_count());
    for (const Bone& item : skeleton()) {
        const bool is_root = item.name == "root";
        put_bone(out, item.name, item.position, is_root ? no_index : static_cast<Index>(item.parent),
                 is_root || item.name == "hips" ? moving_bone : turning_bone);
    }
    std::size_t previous = skeleton().size() - 1;
    for (const IkGoal& goal : ik_goals) {
        put_bone(out, goal.name, joint(goal.effector), static_cast<Index>(goal.is_toe ? previous : 0), ik_bone);
        put_ik(out, goal);
        ++previous;
    }
}

enum class Panel : Byte { eyes = 2, mouth, other };

void put_morph(Bytes& out, const Morph& morph, std::size_t first_vertex, Panel panel) {
    constexpr Byte vertex_morph = 1;
    Bytes offsets;
    Count count = 0;
    for (std::size_t vertex = 0; vertex < morph.offsets.size(); ++vertex) {
        if (morph.offsets[vertex] != vec3{0}) {
            offsets.put(static_cast<std::uint16_t>(first_vertex + vertex), mmd_position(morph.offsets[vertex]));
            ++count;
        }
    }
    put_names(out, morph.name);
    out.put(panel, vertex_morph, count);
    out.data += offsets.data;
}

/// The lists in which an editor shows bones and morphs. The first two are special.
void put_display_frames(Bytes& out, std::size_t morph_count) {
    const auto put_frame = [&](std::string_view name, bool is_special, bool of_morphs, std::size_t first,
                               std::size_t end) {
        put_names(out, name);
        out.put(static_cast<Byte>(is_special), static_cast<Count>(end - first));
        for (std::size_t index = first; index < end; ++index) {
            out.put(static_cast<Byte>(of_morphs), static_cast<Index>(index));
        }
    };
    out.put(Count{3});
    put_frame("Root", true, false, 0, 1);
    put_frame("Exp", true, true, 0, morph_count);
    put_frame("Body", false, false, 1, bone_count());
}

/// The angles, in MMD's order, that turn a capsule's Y axis along the body.
vec3 body_angles(const Body& body) {
    if (body.start == body.end) {
        return vec3{0};
    }
    const vec3 axis = glm::normalize(mmd_direction(body.start - body.end));
    return {std::atan2(axis.z, axis.y), 0, -std::asin(axis.x)};
}

void put_body(Bytes& out, const Body& body) {
    enum Shape : Byte { sphere = 0, capsule = 2 };
    const bool swings = body.hinge.has_value();
    const float length = glm::distance(body.start, body.end);
    put_names(out, body.bone);
    // Hair, in group 1, meets only the body, in group 0.
    out.put(static_cast<Index>(bone(body.bone)), static_cast<Byte>(swings), static_cast<std::uint16_t>(swings ? 1 : 2));
    out.put(length > 0 ? capsule : sphere, vec3{body.radius, length, 0} * mmd_units_per_metre);
    out.put(mmd_position(mix(body.start, body.end, 0.5F)), body_angles(body));
    out.put(body.mass, 0.8F, 0.95F, 0.0F, 0.0F, static_cast<Byte>(swings));  // Dampings, bounce, friction, mode.
}

void put_physics(Bytes& out) {
    const std::vector<Body> bodies = make_bodies();
    Bytes joints;
    Count joint_count = 0;
    out.put_as<Count>(bodies.size());
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const Body& body = bodies[index];
        put_body(out, body);
        if (body.hinge) {
            const vec3 limit = glm::radians(body.hinge->swing) * vec3{1, 0.3, 1};
            put_names(joints, body.bone);
            joints.put(Byte{0}, static_cast<Index>(body.hinge->parent), static_cast<Index>(index));
            joints.put(mmd_position(body.start), body_angles(body), vec3{0}, vec3{0}, -limit, limit);
            joints.put(vec3{0}, vec3{body.hinge->stiffness});
            ++joint_count;
        }
    }
    out.put(joint_count);
    out.data += joints.data;
}

}  // namespace

std::string encode_pmx(const Character& character) {
    const auto cloth = [](std::string_view name, const Mesh& mesh) { return Material{name, &mesh, 2, colors::ink}; };
    const std::array materials{Material{"face", &character.face, 1},
                               Material{"skin", &character.skin, 1, rgb(0x7A4038)},
                               Material{"hair", &character.hair, 1, rgb(0x7A2E26)},
                               cloth("clothes", character.clothes),
                               cloth("bow", character.bow),
                               cloth("hem", character.hem),
                               cloth("tunic", character.tunic)};
    Mesh whole;
    for (const Material& material : materials) {
        whole.add(*material.mesh);
    }
    Bytes out;
    put_header(out);
    put_mesh(out, whole);
    out.put_as<Count>(pmx_textures.size());
    for (const std::string_view path : pmx_textures) {
        put_text(out, path);
    }
    out.put_as<Count>(materials.size());
    for (const Material& material : materials) {
        put_material(out, material);
    }
    put_bones(out);
    const std::size_t morph_count = character.face_morphs.size() + character.tunic_morphs.size();
    out.put_as<Count>(morph_count);
    // The face comes first in the mesh, and the tunic last.
    for (const Morph& morph : character.face_morphs) {
        put_morph(out, morph, 0, morph.name == "blink" || morph.name == "joy" ? Panel::eyes : Panel::mouth);
    }
    for (const Morph& morph : character.tunic_morphs) {
        put_morph(out, morph, whole.vertices.size() - character.tunic.vertices.size(), Panel::other);
    }
    put_display_frames(out, morph_count);
    put_physics(out);
    return out.data;
}

}  // namespace sample
