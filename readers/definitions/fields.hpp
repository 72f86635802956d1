#pragma once

#include "readers/json/json.hpp"

#include <sinew/core/channel.hpp>

// What all JSON definitions share. People write these files by hand, so whatever isn't understood is an error.

namespace sinew::detail::definitions {

using json::Value;
using Names = std::span<const std::string_view>;

/// Checks "kind" and "version", before anything else can puzzle a reader of another kind or version.
void check_header(Value root, std::string_view kind, std::uint32_t newest_version);

/// Fails on a key that is repeated.
void check_unique_keys(Value object);

/// Fails on anything but an object, and on a key that is repeated or not `known`.
void check_keys(Value object, Names known);

/// As `Value::pick`, of an object that has no other keys.
template <class... Keys>
[[nodiscard]] std::array<Value, sizeof...(Keys)> fields(Value object, const Keys&... keys) {
    check_keys(object, std::array{std::string_view{keys}...});
    return object.pick(keys...);
}

/// Sets `field`, unless the value is absent or null.
template <class T>
void read_optional(Value value, T& field) {
    if (value) {
        field = value.as<T>();
    }
}

/// The value. If it is absent or null, fails saying what was `expected`.
[[nodiscard]] Value required(Value value, std::string_view expected);

/// What `read` makes of each element. An absent list is empty.
template <class Read>
[[nodiscard]] auto read_list(Value list, const Read& read) {
    std::vector<decltype(read(list))> items;
    for (const Value element : list.elements()) {
        items.push_back(read(element));
    }
    return items;
}

/// Where `name` stands in `names`. If it doesn't, fails at `place`, calling it a `kind`.
[[nodiscard]] std::size_t find_name(std::string_view name, Names names, std::string_view kind, Value place);

/// `names` are those of the enumeration's values, from 0 up.
template <class Enum>
[[nodiscard]] Enum read_enum(Value value, Names names, std::string_view kind) {
    return static_cast<Enum>(find_name(value.as<std::string_view>(), names, kind, value));
}

template <class Enum>
void read_optional(Value value, Names names, std::string_view kind, Enum& field) {
    if (value) {
        field = read_enum<Enum>(value, names, kind);
    }
}

[[nodiscard]] BoneRole find_bone_role(std::string_view name, Value place);
[[nodiscard]] MorphRole find_morph_role(std::string_view name, Value place);

/// A string that isn't empty.
[[nodiscard]] std::string read_name(Value value);

/// Each takes a name, or an object with a "role", a "name" or both.
[[nodiscard]] Target read_bone(Value value);
[[nodiscard]] Target read_morph(Value value);

}  // namespace sinew::detail::definitions
