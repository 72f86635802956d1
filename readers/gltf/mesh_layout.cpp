#include "readers/gltf/mesh_layout.hpp"

#include "readers/gltf/draco_primitives.hpp"

#include <algorithm>
#include <charconv>
#include <map>

namespace sinew::detail::gltf {
namespace {

constexpr std::size_t max_influence_sets = 8;
/// What a primitive or a list of vertices claims even if it is empty, as each node that uses it pays for it again.
constexpr std::uint64_t step_cost = 256;

/// The n of a name such as "TEXCOORD_n", if it is below `limit`.
std::optional<std::size_t> set_number(std::string_view name, std::string_view prefix, std::size_t limit) {
    if (!name.starts_with(prefix)) {
        return std::nullopt;
    }
    std::size_t number = 0;
    const char* end = name.data() + name.size();
    const std::from_chars_result parsed = std::from_chars(name.data() + prefix.size(), end, number);
    return parsed.ec == std::errc{} && parsed.ptr == end && number < limit ? std::optional{number} : std::nullopt;
}

template <class Item>
Item& grown_to_hold(std::vector<Item>& list, std::size_t index) {
    list.resize(std::max(list.size(), index + 1));
    return list[index];
}

/// Where an attribute goes, and its shape. Null if it is not one that is read.
std::pair<const Accessor**, Shape> slot_for(std::string_view name, Attributes& attributes, bool is_target) {
    if (name == "POSITION" || name == "NORMAL") {
        return {name == "POSITION" ? &attributes.positions : &attributes.normals, shapes::vec3};
    }
    if (name == "TANGENT") {
        return {&attributes.tangents, is_target ? shapes::vec3 : shapes::vec4};
    }
    if (const std::optional<std::size_t> set = set_number(name, "TEXCOORD_", max_uv_sets)) {
        return {&grown_to_hold(attributes.uvs, *set), shapes::vec2};
    }
    if (is_target) {
        return {};
    }
    if (const std::optional<std::size_t> set = set_number(name, "JOINTS_", max_influence_sets)) {
        return {&grown_to_hold(attributes.influences, *set).joints, shapes::vec4};
    }
    if (const std::optional<std::size_t> set = set_number(name, "WEIGHTS_", max_influence_sets)) {
        return {&grown_to_hold(attributes.influences, *set).weights, shapes::vec4};
    }
    return {name == "COLOR_0" ? &attributes.colors : nullptr, shapes::color};
}

Attributes read_attributes(json::Value source, std::size_t vertex_count, bool is_target, Accessors& accessors) {
    Attributes attributes;
    for (const auto [name, reference] : source.members()) {
        // UniVRM writes -1 for an attribute that a target lacks.
        if (reference.try_as<int>() == -1) {
            reference.warn(Code::invalid_index, "accessor -1 is taken as absent");
            continue;
        }
        const auto [slot, shape] = slot_for(name, attributes, is_target);
        if (slot == nullptr) {
            reference.warn(Code::unsupported, "this attribute is not read");
            continue;
        }
        *slot = &accessors.get(reference, shape);
        if ((*slot)->size() != vertex_count) {
            reference.fail(Code::invalid_size, concat((*slot)->size(), " elements for ", vertex_count, " vertices"));
        }
    }
    const auto is_incomplete = [](const InfluenceSet& set) { return set.joints == nullptr || set.weights == nullptr; };
    if (std::erase_if(attributes.influences, is_incomplete) > 0) {
        source.warn(Code::invalid_weights, "a JOINTS_n or WEIGHTS_n lacks its partner; it is ignored");
    }
    return attributes;
}

/// Nothing for points and lines.
std::optional<Topology> read_topology(json::Value mode) {
    const int number = mode ? mode.as<int>() : static_cast<int>(Topology::triangles);
    if (number < 0 || number > static_cast<int>(Topology::fan)) {
        mode.fail(Code::malformed, concat(number, " is not a primitive mode"));
    }
    if (number < static_cast<int>(Topology::triangles)) {
        mode.warn(Code::unsupported, "points and lines are left out");
        return std::nullopt;
    }
    return static_cast<Topology>(number);
}

/// Target names are a convention, and extras may hold anything.
void read_target_names(json::Value extras, std::vector<std::string_view>& names) {
    const json::Value list = extras.is_object() ? extras["targetNames"] : json::Value{};
    if (!list.is_array()) {
        return;
    }
    std::size_t target = 0;
    for (const json::Value name : list.elements()) {
        if (target < names.size() && name.is_string()) {
            names[target] = name.as<std::string_view>();
        }
        ++target;
    }
}

class LayoutReader {
public:
    LayoutReader(const Table& materials, Accessors& accessors) : materials_(materials), accessors_(accessors) {}

    MeshLayout read(json::Value mesh) && {
        const auto [name, primitives, weights, extras] = mesh.pick("name", "primitives", "weights", "extras");
        layout_.name = name.get<std::string_view>();
        layout_.weights = weights;
        for (const json::Value primitive : primitives.elements()) {
            add_primitive(primitive);
        }
        read_target_names(extras, layout_.target_names);
        return std::move(layout_);
    }

private:
    void add_primitive(json::Value source) {
        const auto [attributes, material, mode, targets, extras] =
            source.pick("attributes", "material", "mode", "targets", "extras");
        layout_.target_names.resize(std::max(layout_.target_names.size(), targets.size()));
        read_target_names(extras, layout_.target_names);
        const std::optional<Topology> topology = read_topology(mode);
        const json::Value positions = attributes["POSITION"];
        if (topology && !positions) {
            source.warn(Code::malformed, "the primitive has no POSITION; it is left out");
        }
        if (!topology || !positions) {
            return;
        }

        Primitive primitive = read_faces(source, *topology);
        const std::size_t vertex_count = accessors_.get(positions, shapes::vec3).size();
        VertexSet set{.attributes = read_attributes(attributes, vertex_count, false, accessors_), .source = source};
        for (const json::Value target : targets.elements()) {
            set.targets.push_back(read_attributes(target, vertex_count, true, accessors_));
        }
        if (const std::optional<std::uint32_t> index = materials_.find(material)) {
            primitive.material = MaterialIndex{*index};
        }
        const std::uint64_t listed = primitive.indices != nullptr ? primitive.indices->size() : vertex_count;
        const std::uint64_t corners =
            primitive.topology == Topology::triangles ? listed : 3 * (std::max(listed, std::uint64_t{2}) - 2);
        layout_.cost.indices += corners;
        layout_.cost.bytes += step_cost + (listed + corners) * sizeof(VertexIndex);
        primitive.vertex_set = share_or_add(std::move(set), corners);
        layout_.primitives.push_back(primitive);
    }

    /// This comes before the attributes are read, as a Draco stream holds them too.
    Primitive read_faces(json::Value source, Topology topology) {
        const auto [attributes, indices, extensions] = source.pick("attributes", "indices", "extensions");
        const json::Value draco = extensions[draco_extension];
        if (const Accessor* triangles = draco ? decode_draco(draco, attributes, accessors_) : nullptr) {
            return {.indices = triangles, .source = source};
        }
        const Accessor* listed = indices ? &accessors_.get(indices, shapes::scalar) : nullptr;
        return {.indices = listed, .topology = topology, .source = source};
    }

    /// Exporters often give each primitive of a mesh the same accessors, and only other indices.
    std::size_t share_or_add(VertexSet set, std::uint64_t corners) {
        if (!set.is_flat()) {
            std::vector<std::vector<const Accessor*>> key{set.attributes.list()};
            for (const Attributes& target : set.targets) {
                key.push_back(target.list());
            }
            if (const auto [known, is_new] = known_sets_.emplace(key, layout_.vertex_sets.size()); !is_new) {
                return known->second;
            }
        }
        add_cost(set, corners);
        layout_.vertex_sets.push_back(std::move(set));
        return layout_.vertex_sets.size() - 1;
    }

    void add_cost(const VertexSet& set, std::uint64_t corners) {
        const std::uint64_t stored = set.attributes.positions->size();
        const std::uint64_t flat = set.is_flat() ? corners : 0;
        MeshCost& cost = layout_.cost;
        cost.vertices += set.is_flat() ? corners : stored;
        for (const Accessor* accessor : set.attributes.list()) {
            cost.bytes += accessor != nullptr ? step_cost + (stored + flat) * sizeof(glm::vec4) : 0;
        }
        for (const Attributes& target : set.targets) {
            cost.bytes += sizeof(Attributes);
            for (const Accessor* accessor : target.list()) {
                // Flat shading spreads offsets over the corners, and adds some for their normals.
                const std::uint64_t spread = set.is_flat() ? stored + 2 * flat : 0;
                cost.bytes += accessor != nullptr ? (accessor->stored_size() + spread) * sizeof(UvOffset) : 0;
            }
        }
    }

    const Table& materials_;
    Accessors& accessors_;
    MeshLayout layout_;
    std::map<std::vector<std::vector<const Accessor*>>, std::size_t> known_sets_;
};

}  // namespace

std::vector<const Accessor*> Attributes::list() const {
    std::vector<const Accessor*> all{positions, normals, tangents, colors};
    all.insert(all.end(), uvs.begin(), uvs.end());
    for (const InfluenceSet& set : influences) {
        all.insert(all.end(), {set.joints, set.weights});
    }
    return all;
}

MeshLayout read_mesh_layout(json::Value mesh, const Table& materials, Accessors& accessors) {
    return LayoutReader{materials, accessors}.read(mesh);
}

}  // namespace sinew::detail::gltf
