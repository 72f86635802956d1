#pragma once

#include <sinew/core/api.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

// Tells one kind of JSON file from another without parsing it:
//
//     json::has_any(bytes, {{"minecraft:geometry", json::Shape::array}, {"geometry.*", json::Shape::object}})

namespace sinew::detail::json {

enum class Shape : std::uint8_t { any, object, array, string };

/// A member that gives a kind of file away. A key that ends in `*` stands for all that begin so.
struct Sign {
    std::string_view key{};
    Shape shape = Shape::any;   ///< Of its value.
    std::string_view within{};  ///< The key of the top-level object that holds it. Empty: it is at the top level.
    std::string_view text{};    ///< The string that it must hold, if any.
};

/// Whether the bytes are a JSON object with one of the signs, written in any way that a Document
/// takes. It reads no further than the first sign, so a file that is cut or broken later has it too.
[[nodiscard]] SINEW_API bool has_any(std::span<const std::byte> bytes, std::initializer_list<Sign> signs) noexcept;

}  // namespace sinew::detail::json
