#include "readers/definitions/fields.hpp"

#include "src/lookup.hpp"

#include <algorithm>
#include <set>

namespace sinew::detail::definitions {
namespace {

/// Of all roles but `none`.
template <class Role, std::size_t Count>
Role find_role(std::string_view name, std::string_view kind, Value place) {
    std::array<std::string_view, Count - 1> names{};
    for (std::size_t index = 0; index < names.size(); ++index) {
        names[index] = to_string(static_cast<Role>(index + 1));
    }
    return static_cast<Role>(find_name(name, names, kind, place) + 1);
}

/// Sets the target's name, if it has one, and returns its role, if it has one.
Value read_name_and_role(Value value, Target& target) {
    if (!value.is_object()) {
        target.name = read_name(value);
        return {};
    }
    const auto [name, role] = fields(value, "name", "role");
    if (name) {
        target.name = read_name(name);
    } else if (!role) {
        value.fail(Code::malformed, R"(expected a "name" or a "role")");
    }
    return role;
}

}  // namespace

void check_header(Value root, std::string_view kind, std::uint32_t newest_version) {
    const Value named_kind = root.is_object() ? root["kind"] : root;
    const std::optional<std::string_view> found = named_kind.try_as<std::string_view>();
    if (!root.is_object() || found != kind) {
        named_kind.fail(Code::unknown_format, concat(R"(expected an object whose "kind" is )", quote(kind),
                                                     found ? ", but found " + quote(*found) : ""));
    }
    const Value version = root["version"];
    const auto number = version.as<std::uint32_t>();
    if (number == 0) {
        version.fail(Code::malformed, "versions start at 1");
    }
    if (number > newest_version) {
        version.fail(Code::unsupported, concat("the file is of version ", number,
                                               ", but this Sinew reads up to version ", newest_version));
    }
}

void check_unique_keys(Value object) {
    std::set<std::string_view> seen;
    for (const json::Member member : object.members()) {
        if (!seen.insert(member.key).second) {
            member.value.fail(Code::malformed, "the key is repeated");
        }
    }
}

void check_keys(Value object, Names known) {
    for (const json::Member member : required(object, "an object").members()) {
        static_cast<void>(find_name(member.key, known, "key", member.value));
    }
    check_unique_keys(object);
}

Value required(Value value, std::string_view expected) {
    if (!value) {
        value.fail(Code::malformed, concat("expected ", expected));
    }
    return value;
}

std::size_t find_name(std::string_view name, Names names, std::string_view kind, Value place) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
        fail_unknown(place.path(), kind, name, names);
    }
    return static_cast<std::size_t>(found - names.begin());
}

BoneRole find_bone_role(std::string_view name, Value place) {
    return find_role<BoneRole, bone_role_count>(name, "bone role", place);
}

MorphRole find_morph_role(std::string_view name, Value place) {
    return find_role<MorphRole, morph_role_count>(name, "morph role", place);
}

std::string read_name(Value value) {
    auto name = value.as<std::string>();
    if (name.empty()) {
        value.fail(Code::malformed, "the name is empty");
    }
    return name;
}

Target read_bone(Value value) {
    Target target;
    if (const Value role = read_name_and_role(value, target)) {
        target.bone_role = find_bone_role(role.as<std::string_view>(), role);
    }
    return target;
}

Target read_morph(Value value) {
    Target target;
    if (const Value role = read_name_and_role(value, target)) {
        target.morph_role = find_morph_role(role.as<std::string_view>(), role);
    }
    return target;
}

}  // namespace sinew::detail::definitions
