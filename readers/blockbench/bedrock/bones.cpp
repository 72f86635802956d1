#include "readers/blockbench/bedrock/bones.hpp"

#include "src/cycles.hpp"

#include <unordered_map>

namespace sinew::detail::blockbench {
namespace {

constexpr std::size_t most_statements = 64;

/// Finds the first bone of a name. The game ignores case, and GeckoLib tells bones apart by it.
class BoneNames {
public:
    void add(std::string_view name, BoneIndex bone) {
        exact_.emplace(name, bone);
        any_case_.emplace(ascii_lower(name), bone);
    }

    [[nodiscard]] BoneIndex find(std::string_view name) const {
        if (const auto found = exact_.find(name); found != exact_.end()) {
            return found->second;
        }
        const auto found = any_case_.find(ascii_lower(name));
        return found != any_case_.end() ? found->second : BoneIndex{};
    }

private:
    std::unordered_map<std::string_view, BoneIndex> exact_;
    std::unordered_map<std::string, BoneIndex> any_case_;
};

/// A bone with the name of an inherited one restates that.
void add_bones(const Geometry& geometry, std::vector<StatedBone>& bones, BoneNames& names, const Limits& limits) {
    const std::size_t inherited = bones.size();
    for (const json::Value statement : geometry.whole["bones"].elements()) {
        const auto name = statement["name"].get<std::string_view>();
        BoneIndex bone = names.find(name);
        if (!bone.valid() || bone.value() >= inherited) {
            check_limit(bones.size() + 1, limits.max_bones, "bones", "max_bones");
            bone = BoneIndex{bones.size()};
            bones.emplace_back();
            names.add(name, bone);
        }
        if (bones[bone].statements.size() == most_statements) {
            statement.fail(Code::malformed, concat("the bone is restated more than ", most_statements, " times"));
        }
        bones[bone].statements.push_back(statement);
    }
}

void link_parents(std::span<StatedBone> bones, const BoneNames& names) {
    std::vector<BoneIndex> parents;
    for (StatedBone& bone : bones) {
        const json::Value parent = bone.setting("parent");
        const auto name = parent.get<std::string_view>();
        bone.parent = name.empty() ? BoneIndex{} : names.find(name);
        if (!name.empty() && !bone.parent.valid()) {
            parent.warn(Code::invalid_index, concat("no bone is named ", quote(name), "; its child becomes a root"));
        }
        parents.push_back(bone.parent);
    }
    for (const std::vector<BoneIndex>& cycle : find_cycles(parents)) {
        StatedBone& bone = bones[cycle.front()];
        bone.setting("parent").warn(Code::cycle, "the bone is its own ancestor; it becomes a root");
        bone.parent = {};
    }
}

std::vector<StatedBone> parents_first(std::vector<StatedBone> bones) {
    std::vector<StatedBone> ordered;
    std::vector<BoneIndex> places(bones.size());
    std::vector<BoneIndex> waiting;
    for (std::size_t index = 0; index < bones.size(); ++index) {
        for (BoneIndex bone{index}; bone.valid() && !places[bone].valid(); bone = bones[bone].parent) {
            waiting.push_back(bone);
        }
        for (; !waiting.empty(); waiting.pop_back()) {
            StatedBone& bone = bones[waiting.back()];
            places[waiting.back()] = BoneIndex{ordered.size()};
            ordered.push_back({std::move(bone.statements), bone.parent.valid() ? places[bone.parent] : BoneIndex{}});
        }
    }
    return ordered;
}

}  // namespace

json::Value StatedBone::setting(std::string_view key, std::size_t oldest) const {
    for (std::size_t end = statements.size(); end > oldest; --end) {
        if (const json::Value value = statements[end - 1][key]) {
            return value;
        }
    }
    return {};
}

std::vector<StatedBone> read_bones(std::span<const Geometry> lineage, const Limits& limits) {
    std::vector<StatedBone> bones;
    BoneNames names;
    for (const Geometry& geometry : lineage) {
        add_bones(geometry, bones, names, limits);
    }
    link_parents(bones, names);
    return parents_first(std::move(bones));
}

}  // namespace sinew::detail::blockbench
