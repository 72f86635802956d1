// A model's names, bones and mesh.

#include "bindings/c/definitions.hpp"
#include "src/lookup.hpp"

#include <sinew/core/gpu_influences.hpp>
#include <sinew/runtime/roles.hpp>

#include <algorithm>

namespace sinew::c {
namespace {

/// One of a model's lists of named items.
struct ItemKind {
    std::string_view one;
    std::string_view many;
    std::size_t (*count)(const Model&);
    const std::string& (*name)(const Model&, std::size_t);
};

const std::string& name_of(const std::string& number) noexcept { return number; }

template <class Item>
const std::string& name_of(const Item& item) noexcept {
    return item.name;
}

template <class List>
constexpr ItemKind kind_of(std::string_view one, std::string_view many, List /*list*/) {
    return {
        one, many, [](const Model& model) { return List{}(model)->size(); },
        [](const Model& model, std::size_t index) -> const std::string& { return name_of((*List{}(model))[index]); }};
}

/// In the order of the `SINEW_ITEM_` constants.
constexpr std::array item_kinds{
    kind_of("bone", "bones", [](const Model& model) { return &model.skeleton().bones(); }),
    kind_of("morph", "morphs", [](const Model& model) { return &model.morphs(); }),
    kind_of("section", "sections", [](const Model& model) { return &model.mesh().sections; }),
    kind_of("material", "materials", [](const Model& model) { return &model.materials(); }),
    kind_of("texture", "textures", [](const Model& model) { return &model.textures(); }),
    kind_of("IK chain", "IK chains", [](const Model& model) { return &model.rig().ik_chains; }),
    kind_of("anchor", "anchors", [](const Model& model) { return &model.rig().anchors; }),
    kind_of("number", "numbers", [](const Model& model) { return &model.numbers(); }),
};

std::uint32_t require_among(const std::vector<std::string_view>& names, std::string_view name, std::string_view kind) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        detail::fail_unknown({}, kind, name, names);
    }
    return static_cast<std::uint32_t>(found - names.begin());
}

template <class Role>
std::uint32_t require_role(const std::vector<Role>& roles, std::string_view role, std::string_view kind) {
    if (role.empty()) {
        fail(Code::unknown_name, "role", "it is empty");
    }
    std::vector<std::string_view> names(roles.size());
    std::ranges::transform(roles, names.begin(), [](Role one) { return one != Role::none ? to_string(one) : ""; });
    return require_among(names, role, kind);
}

/// Null if there are none.
template <class Item>
const float* floats_of(const std::vector<Item>& items) noexcept {
    return items.empty() ? nullptr : reinterpret_cast<const float*>(items.data());
}

const sinew_vertex_offset* offsets_of(const std::vector<VertexOffset>& offsets) noexcept {
    static_assert(sizeof(VertexOffset) == sizeof(sinew_vertex_offset) &&
                  offsetof(VertexOffset, offset) == offsetof(sinew_vertex_offset, offset));
    return reinterpret_cast<const sinew_vertex_offset*>(offsets.data());
}

}  // namespace

std::size_t item_index(const Model& model, std::int32_t kind, std::uint32_t index) {
    const ItemKind& items = meaning_of(kind, item_kinds, "kind");
    return index_in(index, items.count(model), items.many);
}

}  // namespace sinew::c

using namespace sinew;
using namespace sinew::c;

sinew_status sinew_model_count(const sinew_model* model, int32_t kind, uint32_t* count, sinew_report* report) {
    return call(report, [&] {
        required(count, "count") = static_cast<uint32_t>(meaning_of(kind, item_kinds, "kind").count(model_of(model)));
    });
}

sinew_status sinew_model_get_name(const sinew_model* model, int32_t kind, uint32_t index, const char** name,
                                  sinew_report* report) {
    return call(report, [&] {
        const Model& held = model_of(model);
        required(name, "name") = meaning_of(kind, item_kinds, "kind").name(held, item_index(held, kind, index)).c_str();
    });
}

sinew_status sinew_model_find(const sinew_model* model, int32_t kind, const char* name, uint32_t* index,
                              sinew_report* report) {
    return call(report, [&] {
        uint32_t& found = required(index, "index") = SINEW_NONE;
        const Model& held = model_of(model);
        const ItemKind& items = meaning_of(kind, item_kinds, "kind");
        std::vector<std::string_view> names(items.count(held));
        for (std::size_t item = 0; item < names.size(); ++item) {
            names[item] = items.name(held, item);
        }
        found = require_among(names, text(name, "name"), items.one);
    });
}

sinew_status sinew_model_find_role(const sinew_model* model, int32_t kind, const char* role, uint32_t* index,
                                   sinew_report* report) {
    return call(report, [&](Report& warnings) {
        uint32_t& found = required(index, "index") = SINEW_NONE;
        const Model& held = model_of(model);
        const std::string_view wanted = text(role, "role");
        found = constant_below(kind, SINEW_ITEM_MORPH + 1, "kind") == SINEW_ITEM_BONE
                    ? require_role(warnings.take(find_bone_roles(held)), wanted, "bone with the role")
                    : require_role(find_morph_roles(held), wanted, "morph with the role");
    });
}

sinew_status sinew_model_get_info(const sinew_model* model, sinew_model_info* info, sinew_report* report) {
    return call(report, [&] {
        const Model& held = model_of(model);
        const Metadata& metadata = held.metadata();
        write_struct(info, "info",
                     {.size = 0,
                      .palette_count = count_of(held.palette()),
                      .name = metadata.name.c_str(),
                      .format = metadata.format.c_str(),
                      .comment = metadata.comment.c_str(),
                      .credits = metadata.credits.c_str(),
                      .terms = metadata.terms.c_str()});
    });
}

sinew_status sinew_model_get_bone(const sinew_model* model, uint32_t index, sinew_bone* bone, sinew_report* report) {
    return call(report, [&] {
        const Skeleton& skeleton = model_of(model).skeleton();
        const Bone& own = item_of(skeleton.bones(), index, "bones");
        write_struct(bone, "bone",
                     {.size = 0,
                      .parent = own.parent.value(),
                      .rest = to_c(own.rest),
                      .rest_matrix = to_c(skeleton.rest_matrices()[index])});
    });
}

sinew_status sinew_model_get_palette_entry(const sinew_model* model, uint32_t index, sinew_palette_entry* entry,
                                           sinew_report* report) {
    return call(report, [&] {
        const PaletteEntry& own = item_of(model_of(model).palette(), index, "palette entries");
        write_struct(entry, "entry", {.size = 0, .bone = own.bone.value(), .inverse_bind = to_c(own.inverse_bind)});
    });
}

sinew_status sinew_model_get_mesh(const sinew_model* model, sinew_mesh* mesh, sinew_report* report) {
    return call(report, [&] {
        const Mesh& own = model_of(model).mesh();
        const Vertices& vertices = own.vertices;
        write_struct(mesh, "mesh",
                     {.size = 0,
                      .vertex_count = count_of(vertices),
                      .index_count = count_of(own.indices),
                      .extra_uv_set_count = count_of(vertices.extra_uvs),
                      .positions = floats_of(vertices.positions),
                      .normals = floats_of(vertices.normals),
                      .tangents = floats_of(vertices.tangents),
                      .uvs = floats_of(vertices.uvs),
                      .colors = floats_of(vertices.colors),
                      .outline_scales = floats_of(vertices.outline_scales)});
    });
}

sinew_status sinew_model_get_extra_uvs(const sinew_model* model, uint32_t uv_set, const float** uvs,
                                       sinew_report* report) {
    return call(report, [&] {
        const auto& sets = model_of(model).mesh().vertices.extra_uvs;
        if (uv_set == 0 || uv_set > sets.size()) {
            fail(Code::invalid_index, "uv_set",
                 concat(uv_set, " is not among the ", sets.size(), " extra sets, from 1"));
        }
        required(uvs, "uvs") = floats_of(sets[uv_set - 1]);
    });
}

sinew_status sinew_model_copy_indices(const sinew_model* model, const sinew_conventions* conventions,
                                      const sinew_buffer* indices, sinew_report* report) {
    return call(report, [&] {
        const HostSpace space = conventions != nullptr ? from_c(*conventions) : HostSpace{};
        write_list(indices, "indices", space.indices(model_of(model).mesh()));
    });
}

sinew_status sinew_model_copy_influences(const sinew_model* model, const sinew_buffer* entries,
                                         const sinew_buffer* weights, sinew_report* report) {
    return call(report, [&] {
        const std::vector<FourInfluences> all = four_influences(model_of(model));
        const VertexStream to_entries = room_in(entries, all.size(), sizeof(FourInfluences::entries), "entries");
        const VertexStream to_weights = room_in(weights, all.size(), sizeof(FourInfluences::weights), "weights");
        for (std::size_t vertex = 0; vertex < all.size(); ++vertex) {
            write_item(to_entries, vertex, all[vertex].entries);
            write_item(to_weights, vertex, all[vertex].weights);
        }
    });
}

sinew_status sinew_model_get_section(const sinew_model* model, uint32_t index, sinew_section* section,
                                     sinew_report* report) {
    return call(report, [&] {
        const Section& own = item_of(model_of(model).mesh().sections, index, "sections");
        write_struct(section, "section",
                     {.size = 0,
                      .material = own.material.value(),
                      .first_index = own.first_index,
                      .index_count = own.index_count});
    });
}

sinew_status sinew_model_get_morph(const sinew_model* model, uint32_t index, sinew_morph* morph, sinew_report* report) {
    return call(report, [&] {
        const Morph& own = item_of(model_of(model).morphs(), index, "morphs");
        write_struct(morph, "morph",
                     {.size = 0,
                      .default_weight = own.default_weight,
                      .position_count = count_of(own.positions),
                      .normal_count = count_of(own.normals),
                      .positions = offsets_of(own.positions),
                      .normals = offsets_of(own.normals)});
    });
}
