#pragma once

#include "readers/baked/fields.hpp"
#include "readers/io/byte_cursor.hpp"  // Insists on a little-endian host.

#include <cstdint>
#include <limits>

// What the reader and the writer agree on about the bytes of a value.

namespace sinew::detail::baked {

static_assert(std::numeric_limits<float>::is_iec559 && std::numeric_limits<double>::is_iec559);
static_assert(sizeof(glm::vec3) == 3 * sizeof(float), "glm's types must be packed");

using Count = std::uint32_t;
using ImagePtr = std::shared_ptr<const Bytes>;
using ChannelSource = decltype(Channel::source);

/// An entry of the section of images or of formulas, or none.
using SharedIndex = Index<struct SharedTag>;

enum class SourceKind : std::uint8_t { curve, keyframes };

template <class T>
concept HasFields = requires(T& value) {
    fields(value);
};

template <HasFields T>
using FieldsOf = decltype(fields(std::declval<T&>()));

template <class T, class... Types>
concept OneOf = (std::same_as<T, Types> || ...);

/// Whether a value has the same bytes in memory as in a file, whatever they are. A list of such is one copy.
template <class T>
inline constexpr bool is_plain =
    OneOf<T, std::uint8_t, std::int32_t, std::uint32_t, float, double, glm::vec2, glm::vec3, glm::vec4, glm::mat4> ||
    (std::is_enum_v<T> && sizeof(T) == 1);
template <class Tag>
inline constexpr bool is_plain<Index<Tag>> = sizeof(Index<Tag>) == sizeof(std::uint32_t);
template <class... Fields>
inline constexpr bool is_plain<std::tuple<Fields&...>> = std::conjunction_v<std::bool_constant<is_plain<Fields>>...>;

/// The fewest bytes that a value takes, by which a count is checked against what remains. Unless said otherwise
/// below, one that is not plain starts with a count or an index.
template <class T>
inline constexpr std::size_t least_size = is_plain<T> ? sizeof(T) : sizeof(Count);
template <>
inline constexpr std::size_t least_size<bool> = 1;
template <class T>
inline constexpr std::size_t least_size<std::optional<T>> = 1;
template <class... Fields>
inline constexpr std::size_t least_size<std::tuple<Fields&...>> = (least_size<Fields> + ...);
template <HasFields T>
inline constexpr std::size_t least_size<T> = least_size<FieldsOf<T>>;

/// A struct is plain if its fields are, and fill it.
template <HasFields T>
inline constexpr bool is_plain<T> = is_plain<FieldsOf<T>>&& least_size<T> == sizeof(T) && !std::same_as<T, glm::quat>;

static_assert(is_plain<Influence> && is_plain<VertexOffset> && is_plain<BezierEase>, "long lists must load quickly");

}  // namespace sinew::detail::baked
