#include "readers/mmd/item.hpp"
#include "readers/mmd/materials.hpp"
#include "readers/mmd/morph_vertices.hpp"
#include "readers/mmd/pmx_sections.hpp"

namespace sinew::detail::mmd {
namespace {

enum class MorphKind : std::uint8_t { group, vertex, bone, uv, last_extra_uv = 7, material, flip, impulse };

/// Decodes the records of a vertex morph, if they are as nearly all are: finite offsets for rising
/// vertices that exist. Otherwise the list ends before the first that is not.
template <class Stored>
std::vector<VertexOffset> decode_positions(const PmxInput& input, std::size_t count, std::size_t vertex_count) {
    std::vector<VertexOffset> offsets;
    offsets.reserve(count);
    const float metres_per_unit = input.metres_per_unit();
    const std::byte* record = input.rest().data();
    for (std::size_t least_vertex = 0; count > 0; --count) {
        const VertexIndex vertex = load<Stored>(record);
        const std::span<const std::byte> floats{record + sizeof(Stored), sizeof(glm::vec3)};
        if (vertex < least_vertex || vertex >= vertex_count || !are_finite(floats)) {
            break;
        }
        offsets.emplace_back() = {vertex, load_mirrored(floats.data(), metres_per_unit)};
        least_vertex = std::size_t{vertex} + 1;
        record += sizeof(Stored) + floats.size();
    }
    return offsets;
}

/// Reads the morph section into a model that has its vertices, materials and bones.
class MorphReader {
public:
    MorphReader(PmxInput& input, ModelBuilder& model)
        : input_(input), model_(model), vertices_(model.mesh.vertices.size()) {}

    void read() {
        input_.enter("morphs");
        model_.morphs.resize(input_.read_list_size(names_size + 6, sizeof(Morph), "morphs"));
        for (std::size_t index = 0; index < model_.morphs.size(); ++index) {
            read_morph(index, model_.morphs[index]);
        }
        drop_nested_groups();
        vertices_.warn(input_.report());
    }

private:
    void read_morph(std::size_t index, Morph& morph) {
        input_.enter("morph", index);
        input_.read_names(morph);
        input_.take(1);  // The editor's panel.
        const Item item{input_.report(), "morph", index, morph.name};
        const auto kind = kinds_.emplace_back(input_.read<MorphKind>());
        switch (kind) {
            case MorphKind::group: return read_shares(item, morph.group);
            case MorphKind::vertex: return read_positions(item, morph.positions);
            case MorphKind::bone: return read_bones(item, morph.bones);
            case MorphKind::material: return read_materials(item, morph.materials);
            case MorphKind::flip: return read_shares(item, morph.flip);
            case MorphKind::impulse: return read_impulses(morph.impulses);
            default: break;
        }
        if (kind > MorphKind::last_extra_uv) {
            input_.reject(1, Code::malformed, concat("morph kind ", static_cast<int>(kind), " is not one of 0 to 10"));
        }
        read_uvs(item, static_cast<std::uint8_t>(static_cast<int>(kind) - static_cast<int>(MorphKind::uv)), morph.uvs);
    }

    /// Reads a list of offsets, and keeps those for which `read_offset` returns true.
    template <class Offset, class Read>
    void read_offsets(std::size_t record_size, std::vector<Offset>& offsets, const Read& read_offset) {
        offsets.resize(input_.read_list_size(record_size, sizeof(Offset), "offsets"));
        fill_offsets(offsets, read_offset);
    }

    template <class Offset, class Read>
    static void fill_offsets(std::vector<Offset>& offsets, const Read& read_offset) {
        auto kept = offsets.begin();
        for (std::size_t left = offsets.size(); left > 0; --left) {
            kept += read_offset(*kept) ? 1 : 0;
        }
        offsets.erase(kept, offsets.end());
    }

    void read_positions(const Item& item, std::vector<VertexOffset>& offsets) {
        const std::size_t width = input_.header().vertex_width;
        const std::size_t record_size = width + sizeof(glm::vec3);
        const std::size_t count = input_.read_list_size(record_size, sizeof(VertexOffset), "offsets");
        const auto decode = width == 2   ? decode_positions<std::uint16_t>
                            : width == 4 ? decode_positions<std::uint32_t>
                                         : decode_positions<std::uint8_t>;
        offsets = decode(input_, count, model_.mesh.vertices.size());
        if (offsets.size() == count) {
            input_.take(count * record_size);
            return;
        }
        offsets.resize(count);
        fill_offsets(offsets, [&](VertexOffset& offset) {
            offset = {input_.read_vertex(), input_.read_position()};
            return vertices_.accept(item, offset.vertex);
        });
    }

    void read_uvs(const Item& item, std::uint8_t set, std::vector<UvOffset>& offsets) {
        read_offsets(input_.header().vertex_width + sizeof(glm::vec4), offsets, [&](UvOffset& offset) {
            offset = {input_.read_vertex(), input_.read_finite<glm::vec4>(), set};
            return vertices_.accept(item, offset.vertex);
        });
        if (set > input_.header().extra_uv_sets && !offsets.empty()) {
            item.warn(Code::invalid_index,
                      concat("it moves extra UV set ", set, ", which the model lacks; left empty"));
            offsets.clear();
        }
    }

    void read_bones(const Item& item, std::vector<BoneOffset>& offsets) {
        read_offsets(input_.header().bone_width + 7 * sizeof(float), offsets, [&](BoneOffset& offset) {
            offset = {input_.read_bone(), input_.read_position(), input_.read_rotation()};
            return item.has("bone", offset.bone, model_.bones.size());
        });
    }

    void read_materials(const Item& item, std::vector<MaterialOffset>& offsets) {
        read_offsets(input_.header().material_width + 1 + 28 * sizeof(float), offsets, [&](MaterialOffset& offset) {
            offset.material = input_.read_material();
            const bool multiplies = input_.read_byte() == 0;
            offset.operation = multiplies ? MaterialOffset::Operation::multiply : MaterialOffset::Operation::add;
            MaterialValues& values = offset.values = MaterialValues::filled(multiplies ? 1.0F : 0.0F);
            read_surface_values(input_, values);
            values.outline_color = input_.read_finite<glm::vec4>();
            const float edge_size = input_.read_finite();
            values.outline_width = multiplies ? edge_size : outline_width(edge_size, input_);
            values.base_map_tint = input_.read_finite<glm::vec4>();
            values.sphere_map_tint = input_.read_finite<glm::vec4>();
            values.ramp_tint = input_.read_finite<glm::vec4>();
            return !offset.material.valid() || item.has("material", offset.material, model_.materials.size());
        });
    }

    void read_shares(const Item& item, std::vector<MorphShare>& shares) {
        read_offsets(input_.header().morph_width + sizeof(float), shares, [&](MorphShare& share) {
            share = {input_.read_morph(), input_.read_finite()};
            return item.has("member", share.morph, model_.morphs.size());
        });
    }

    void read_impulses(std::vector<Impulse>& impulses) {
        const float unit = input_.metres_per_unit();
        read_offsets(input_.header().body_width + 1 + 2 * sizeof(glm::vec3), impulses, [&](Impulse& impulse) {
            impulse.body = input_.read_body();
            impulse.local = input_.read_byte() != 0;
            impulse.velocity = input_.read_position();
            impulse.angular_impulse = mirror_angular(input_.read_finite<glm::vec3>()) * (unit * unit);
            return true;
        });
    }

    /// MMD ignores a group inside a group, which also rules out loops. Sinew's flips come before
    /// its groups, so a group can't drive one.
    void drop_nested_groups() {
        for (std::size_t index = 0; index < model_.morphs.size(); ++index) {
            const Item item{input_.report(), "morph", index, model_.morphs[index].name};
            std::erase_if(model_.morphs[index].group, [&](const MorphShare& share) {
                const MorphKind kind = kinds_[share.morph];
                if (kind != MorphKind::group && kind != MorphKind::flip) {
                    return false;
                }
                item.warn(Code::unsupported, concat("its member ", quote(model_.morphs[share.morph].name), " is a ",
                                                    kind == MorphKind::group ? "group too" : "flip", "; left out"));
                return true;
            });
        }
    }

    PmxInput& input_;
    ModelBuilder& model_;
    std::vector<MorphKind> kinds_;
    MorphVertices vertices_;
};

}  // namespace

void read_morphs(PmxInput& input, ModelBuilder& model) { MorphReader{input, model}.read(); }

void bind_impulses(ModelBuilder& model, Report& report) {
    const std::vector<RigidBody>& bodies = model.rig.bodies;
    for (std::size_t index = 0; index < model.morphs.size(); ++index) {
        Morph& morph = model.morphs[index];
        const Item item{report, "morph", index, morph.name};
        std::erase_if(morph.impulses, [&](const Impulse& push) { return !item.has("body", push.body, bodies.size()); });
        // The file calls it a velocity, but its specification applies it as an impulse.
        for (Impulse& push : morph.impulses) {
            if (const float mass = bodies[push.body].mass; mass > 0.0F) {
                push.velocity /= mass;
            }
        }
    }
}

}  // namespace sinew::detail::mmd
