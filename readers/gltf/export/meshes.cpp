#include "readers/gltf/export/meshes.hpp"

#include "readers/gltf/export/morph_targets.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace sinew::detail::gltf_export {
namespace {

using Attributes = std::map<std::string, int>;

/// An attribute that morphs move.
struct Movable {
    const char* name = nullptr;
    std::vector<VertexOffset> Morph::*offsets = nullptr;
};

constexpr std::array<Movable, 3> movables{
    {{"POSITION", &Morph::positions}, {"NORMAL", &Morph::normals}, {"TANGENT", &Morph::tangents}}};

bool has_direction(const glm::vec4& tangent) { return std::isnormal(glm::length(glm::vec3{tangent})); }

/// glTF wants a unit vector and a sign.
glm::vec4 valid_tangent(const glm::vec4& tangent, const glm::vec3& normal) {
    const glm::vec3 across = std::abs(normal.x) < 0.5F ? glm::vec3{1.0F, 0.0F, 0.0F} : glm::vec3{0.0F, 1.0F, 0.0F};
    const glm::vec3 direction = has_direction(tangent) ? glm::vec3{tangent} : glm::cross(normal, across);
    return {glm::normalize(direction), tangent.w < 0.0F ? -1.0F : 1.0F};
}

struct JointWeight {
    std::uint32_t joint = 0;
    double weight = 0.0;
};

/// Each joint once, and the largest first, for viewers that read only four. Unused slots are zeros.
std::array<JointWeight, max_influences> weigh_joints(std::span<const Influence> influences,
                                                     std::span<const std::uint32_t> joint_of_entry) {
    double sum = 0.0;
    for (const Influence& influence : influences) {
        sum += influence.weight;
    }
    std::array<JointWeight, max_influences> slots{};
    for (const Influence& influence : influences) {
        const std::uint32_t joint = joint_of_entry[influence.entry];
        JointWeight& slot = *std::ranges::find_if(
            slots, [joint](const JointWeight& taken) { return taken.joint == joint || taken.weight == 0.0; });
        slot = {joint, slot.weight + influence.weight / sum};
    }
    std::ranges::sort(slots, std::greater{}, [](const JointWeight& slot) {
        return std::pair{slot.weight, slot.joint};
    });
    return slots;
}

class MeshWriter {
public:
    MeshWriter(Document& document, const Model& model, std::span<const std::uint32_t> joint_of_entry, Losses& losses)
        : document_(document),
          model_(model),
          joint_of_entry_(joint_of_entry),
          losses_(losses),
          targets_(plan_targets(model.morphs(), document, losses)),
          place_of_vertex_(model.mesh().vertices.size(), absent) {}

    MorphedNode add_section(const Section& section, const std::string& place) {
        tinygltf::Mesh mesh;
        mesh.name = section.name;
        tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = static_cast<int>(section.material.value());
        primitive.indices = document_.add_integers(choose_vertices(section), 1, Use::indices);
        primitive.attributes = add_attributes(model_.mesh().vertices.select(chosen_), place);
        MorphedNode morphed = add_targets(mesh);

        tinygltf::Node node;
        node.name = section.name;
        node.mesh = append(document_.meshes, std::move(mesh));
        node.skin = 0;
        morphed.node = append(document_.nodes, std::move(node));
        document_.scenes.front().nodes.push_back(morphed.node);
        return morphed;
    }

private:
    static constexpr VertexIndex absent = UINT32_MAX;

    /// Makes the section the present one, and returns its triangles as places in `chosen_`.
    std::vector<VertexIndex> choose_vertices(const Section& section) {
        for (const VertexIndex vertex : std::exchange(chosen_, {})) {
            place_of_vertex_[vertex] = absent;
        }
        std::vector<VertexIndex> corners;
        corners.reserve(section.index_count);
        for (const VertexIndex vertex :
             std::span{model_.mesh().indices}.subspan(section.first_index, section.index_count)) {
            if (place_of_vertex_[vertex] == absent) {
                place_of_vertex_[vertex] = static_cast<VertexIndex>(chosen_.size());
                chosen_.push_back(vertex);
            }
            corners.push_back(place_of_vertex_[vertex]);
        }
        return corners;
    }

    Attributes add_attributes(Vertices vertices, const std::string& place) {
        Attributes attributes;
        const auto add = [&](const std::string& name, const auto& list) {
            attributes[name] = document_.add_vectors(list, Use::attribute);
        };
        add("POSITION", vertices.positions);
        document_.bound_last_accessor(Document::floats_of(vertices.positions), 3);
        add("NORMAL", vertices.normals);
        if (std::ranges::any_of(vertices.tangents, has_direction)) {
            if (!std::ranges::all_of(vertices.tangents, has_direction)) {
                losses_.note(place, "tangents of length zero get an arbitrary direction");
            }
            std::ranges::transform(vertices.tangents, vertices.normals, vertices.tangents.begin(), valid_tangent);
            add("TANGENT", vertices.tangents);
        }
        add("TEXCOORD_0", vertices.uvs);
        for (std::size_t set = 0; set < vertices.extra_uvs.size(); ++set) {
            const std::vector<glm::vec4>& uvs = vertices.extra_uvs[set];
            add(concat("TEXCOORD_", set + 1), std::vector<glm::vec2>(uvs.begin(), uvs.end()));
        }
        if (std::ranges::any_of(vertices.colors, [](const glm::vec4& color) { return color != glm::vec4{1.0F}; })) {
            add("COLOR_0", clamp_colors(vertices.colors, place));
        }
        add_influences(vertices.influences, attributes);
        return attributes;
    }

    std::vector<glm::vec4> clamp_colors(const std::vector<glm::vec4>& colors, const std::string& place) {
        std::vector<glm::vec4> clamped = colors;
        for (glm::vec4& color : clamped) {
            color = glm::clamp(color, 0.0F, 1.0F);
        }
        if (clamped != colors) {
            losses_.note(place, "vertex colours are clamped to 0 to 1");
        }
        return clamped;
    }

    void add_influences(const InfluenceTable& table, Attributes& attributes) {
        struct Set {
            std::vector<std::uint32_t> joints{};
            std::vector<float> weights{};
        };
        std::array<Set, max_influences / 4> sets{};
        for (std::size_t vertex = 0; vertex < table.size(); ++vertex) {
            const auto slots = weigh_joints(table[vertex], joint_of_entry_);
            for (std::size_t slot = 0; slot < slots.size(); ++slot) {
                sets[slot / 4].joints.push_back(slots[slot].joint);
                sets[slot / 4].weights.push_back(static_cast<float>(slots[slot].weight));
            }
        }
        for (std::size_t set = 0; set < sets.size() && std::ranges::max(sets[set].weights) > 0.0F; ++set) {
            attributes[concat("JOINTS_", set)] = document_.add_integers(sets[set].joints, 4, Use::attribute);
            attributes[concat("WEIGHTS_", set)] = document_.add_floats(sets[set].weights, 4, Use::attribute);
        }
    }

    [[nodiscard]] bool moves(const MorphTarget& target, const Movable& movable) const {
        const auto is_chosen = [this](const VertexOffset& entry) { return place_of_vertex_[entry.vertex] != absent; };
        return std::ranges::any_of(target.parts, [&](const MorphShare& part) {
            return std::ranges::any_of(model_.morphs()[part.morph].*movable.offsets, is_chosen);
        });
    }

    int add_offsets(const MorphTarget& target, const Movable& movable) {
        constexpr std::size_t bytes_of_accessor = 1024;
        document_.spend(bytes_of_accessor + chosen_.size() * sizeof(glm::vec3));
        std::vector<glm::vec3> offsets(chosen_.size(), glm::vec3{0.0F});
        for (const MorphShare& part : target.parts) {
            for (const auto& [vertex, offset] : model_.morphs()[part.morph].*movable.offsets) {
                if (place_of_vertex_[vertex] != absent) {
                    offsets[place_of_vertex_[vertex]] += part.weight * offset;
                }
            }
        }
        const int accessor = document_.add_mostly_zeros(Document::floats_of(offsets), 3, Use::attribute);
        if (movable.offsets == &Morph::positions) {
            document_.bound_last_accessor(Document::floats_of(offsets), 3);
        }
        return accessor;
    }

    /// How many morphs and offsets each section has to look through.
    [[nodiscard]] std::uint64_t count_offsets() const {
        std::uint64_t count = targets_.size();
        for (const MorphTarget& target : targets_) {
            for (const MorphShare& part : target.parts) {
                const Morph& morph = model_.morphs()[part.morph];
                count += morph.positions.size() + morph.normals.size() + morph.tangents.size();
            }
        }
        return count;
    }

    MorphedNode add_targets(tinygltf::Mesh& mesh) {
        document_.spend(offset_count_);
        tinygltf::Primitive& primitive = mesh.primitives.front();
        // All of a mesh's targets get the same attributes, as three.js misreads one that lacks any.
        std::vector<Movable> moved;
        std::ranges::copy_if(movables, std::back_inserter(moved), [&](const Movable& movable) {
            return primitive.attributes.contains(movable.name) &&
                   std::ranges::any_of(targets_, [&](const MorphTarget& target) { return moves(target, movable); });
        });
        MorphedNode morphed;
        tinygltf::Value::Array names;
        for (const MorphTarget& target : targets_) {
            if (std::ranges::none_of(moved, [&](const Movable& movable) { return moves(target, movable); })) {
                continue;
            }
            Attributes& offsets = primitive.targets.emplace_back();
            for (const Movable& movable : moved) {
                offsets[movable.name] = add_offsets(target, movable);
            }
            names.emplace_back(model_.morphs()[target.morph].name);
            mesh.weights.push_back(target.default_weight);
            morphed.morphs.push_back(target.morph);
            morphed.default_weights.push_back(target.default_weight);
        }
        if (!names.empty()) {
            mesh.extras = tinygltf::Value{tinygltf::Value::Object{{"targetNames", tinygltf::Value{std::move(names)}}}};
        }
        return morphed;
    }

    Document& document_;
    const Model& model_;
    std::span<const std::uint32_t> joint_of_entry_;
    Losses& losses_;
    std::vector<MorphTarget> targets_;
    std::uint64_t offset_count_ = count_offsets();
    std::vector<VertexIndex> chosen_;           // The vertices of the present section.
    std::vector<VertexIndex> place_of_vertex_;  // In `chosen_`.
};

}  // namespace

std::vector<MorphedNode> add_meshes(Document& document, const Model& model,
                                    std::span<const std::uint32_t> joint_of_entry, Losses& losses) {
    MeshWriter writer{document, model, joint_of_entry, losses};
    std::vector<MorphedNode> morphed_nodes;
    for (std::size_t index = 0; index < model.mesh().sections.size(); ++index) {
        if (const Section& section = model.mesh().sections[index]; section.index_count > 0) {
            morphed_nodes.push_back(writer.add_section(section, item_place("section", index, section.name)));
        }
    }
    std::erase_if(morphed_nodes, [](const MorphedNode& node) { return node.morphs.empty(); });
    return morphed_nodes;
}

}  // namespace sinew::detail::gltf_export
