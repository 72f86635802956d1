#include "bench/generated_files.hpp"

#include "src/text.hpp"

#include <array>
#include <cstdint>

namespace sinew::bench {
namespace {

using detail::concat;

/// Writes PMX 2.0 in UTF-8, with indices of four bytes.
class PmxWriter {
public:
    [[nodiscard]] std::string write(const Model& model) && {
        put(2.0F, std::array<std::uint8_t, 9>{8, 1, 0, 4, 4, 4, 4, 4, 4},
            std::array<std::int32_t, 4>{});  // Four empty texts.
        put_vertices(model.mesh().vertices);
        const std::vector<VertexIndex>& indices = model.mesh().indices;
        put_size(indices);
        for (const VertexIndex index : indices) {
            put(index);
        }
        put(0, 1, 0, 0);  // No textures, and one material with no names.
        put(glm::vec4{1.0F}, std::array<float, 7>{}, std::uint8_t{0}, std::array<float, 5>{}, -1, -1, std::uint16_t{0},
            -1, 0);
        put_size(indices);
        put_bones(model.skeleton());
        put(0, 0, 0, 0);  // Morphs, display frames, bodies and joints.
        return std::move(bytes_);
    }

private:
    template <class... Values>
    void put(const Values&... values) {
        (bytes_.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
    }

    template <class List>
    void put_size(const List& list) {
        put(static_cast<std::int32_t>(list.size()));
    }

    void put_vertices(const Vertices& vertices) {
        constexpr std::uint8_t four_weights = 2;
        put_size(vertices);
        for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
            std::array<std::uint32_t, 4> bones{};
            std::array<float, 4> weights{};
            std::size_t slot = 0;
            for (const Influence& influence : vertices.influences[vertex]) {
                bones.at(slot) = influence.entry.value();
                weights.at(slot++) = influence.weight;
            }
            put(vertices.positions[vertex], vertices.normals[vertex], vertices.uvs[vertex], four_weights, bones,
                weights, 1.0F);
        }
    }

    void put_bones(const Skeleton& skeleton) {
        put_size(skeleton);
        for (std::size_t index = 0; index < skeleton.size(); ++index) {
            const Bone& bone = skeleton.bones()[index];
            put_size(bone.name);
            bytes_ += bone.name;
            put(0, glm::vec3{skeleton.rest_matrices()[index][3]}, bone.parent.value(), 0, std::uint16_t{0},
                glm::vec3{0.0F});
        }
    }

    std::string bytes_ = "PMX ";
};

}  // namespace

std::string generate_pmx(const Model& model) { return PmxWriter{}.write(model); }

std::string generate_bbmodel(std::size_t groups) {
    constexpr std::size_t limb_groups = 4;
    constexpr std::size_t group_cubes = 8;
    std::string faces;
    for (const char* const side : {"north", "east", "south", "west", "up", "down"}) {
        faces += concat(faces.empty() ? "\"" : ",\"", side, R"(":{"uv":[0,0,1,1]})");
    }
    std::string cubes;
    std::string outliner;
    for (std::size_t group = 0; group < groups; ++group) {
        outliner += concat(group == 0 ? "" : ",", R"({"name":"bone )", group, R"(","origin":[0,)", group,
                           R"(,0],"children":[)");
        for (std::size_t cube = 0; cube < group_cubes; ++cube) {
            const std::string uuid = concat('"', group, '-', cube, '"');
            outliner += concat(cube == 0 ? "" : ",", uuid);
            cubes += concat(cubes.empty() ? "" : ",", R"({"uuid":)", uuid, R"(,"from":[)", cube, ',', group,
                            R"(,0],"to":[)", cube + 1, ',', group + 1, R"(,1],"faces":{)", faces, "}}");
        }
        const bool ends_limb = (group + 1) % limb_groups == 0 || group + 1 == groups;
        for (std::size_t open = 0; ends_limb && open <= group % limb_groups; ++open) {
            outliner += "]}";
        }
    }
    return concat(R"({"meta":{"format_version":"4.10","model_format":"free"},"elements":[)", cubes, R"(],"outliner":[)",
                  outliner, "]}");
}

}  // namespace sinew::bench
