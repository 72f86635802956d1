#pragma once

#include "bindings/c/call.hpp"

#include <sinew/core/conventions.hpp>
#include <sinew/runtime/frame_data.hpp>
#include <sinew/runtime/skinning.hpp>

#include <array>
#include <cstring>
#include <functional>
#include <span>

// Each of these checks what the caller passed, fails in the name of that `argument`, and gives it in C++'s terms.

namespace sinew::c {

template <class T>
[[nodiscard]] T& required(T* pointer, std::string_view argument) {
    if (pointer == nullptr) {
        fail_null(argument);
    }
    return *pointer;
}

[[nodiscard]] inline std::string_view text(const char* given, std::string_view argument) {
    return &required(given, argument);
}

[[nodiscard]] inline std::string_view text_or_empty(const char* given) noexcept {
    return given != nullptr ? given : "";
}

[[nodiscard]] std::span<const std::byte> bytes_at(const void* bytes, std::uint64_t count, std::string_view argument);

/// `what` is the plural of the list's items.
[[nodiscard]] std::size_t index_in(std::uint32_t index, std::size_t count, std::string_view what);

template <class List>
[[nodiscard]] const auto& item_of(const List& list, std::uint32_t index, std::string_view what) {
    return list[index_in(index, list.size(), what)];
}

/// One of `count` constants from 0.
[[nodiscard]] std::size_t constant_below(std::int32_t constant, std::size_t count, std::string_view argument);

/// For constants that are numbered as a C++ enumeration is, up to `last`.
template <class Enum>
[[nodiscard]] Enum constant_up_to(std::int32_t constant, Enum last, std::string_view argument) {
    return static_cast<Enum>(constant_below(constant, static_cast<std::size_t>(last) + 1, argument));
}

/// What a constant stands for, by a table in the constants' order.
template <class Meaning, std::size_t Count>
[[nodiscard]] const Meaning& meaning_of(std::int32_t constant, const std::array<Meaning, Count>& meanings,
                                        std::string_view argument) {
    return meanings[constant_below(constant, Count, argument)];
}

void check_flags(std::uint32_t flags, std::uint32_t known, std::string_view argument);

[[nodiscard]] double finite(double number, std::string_view argument);
/// Finite as a float too.
[[nodiscard]] float finite_float(double number, std::string_view argument);
[[nodiscard]] double not_negative(double number, std::string_view argument);

/// A time or a speed, and a place for an instance, within the bounds past which the runtime would ignore them.
[[nodiscard]] double usable_time(double seconds, std::string_view argument);
[[nodiscard]] double usable_duration(double seconds, std::string_view argument);
[[nodiscard]] glm::dvec3 usable_place(const sinew_dvec3& place, std::string_view argument);

[[nodiscard]] glm::vec3 from_c(const sinew_vec3& vector, std::string_view argument);
[[nodiscard]] glm::dvec3 from_c(const sinew_dvec3& place, std::string_view argument);
[[nodiscard]] glm::quat from_c(const sinew_quat& rotation, std::string_view argument);
[[nodiscard]] HostSpace from_c(const sinew_conventions& conventions);

[[nodiscard]] sinew_vec3 to_c(const glm::vec3& vector) noexcept;
[[nodiscard]] sinew_dvec3 to_c(const glm::dvec3& place) noexcept;
[[nodiscard]] sinew_quat to_c(const glm::quat& rotation) noexcept;
[[nodiscard]] sinew_mat4 to_c(const glm::mat4& matrix) noexcept;
[[nodiscard]] const sinew_mat4* to_c(std::span<const glm::mat4> matrices) noexcept;
[[nodiscard]] sinew_transform to_c(const Transform& transform) noexcept;
[[nodiscard]] sinew_placement to_c(const Placement& placement) noexcept;
[[nodiscard]] sinew_conventions to_c(const Conventions& conventions) noexcept;

template <class List>
[[nodiscard]] std::uint32_t count_of(const List& list) noexcept {
    return static_cast<std::uint32_t>(list.size());
}

// Sized structs. The caller's may be shorter than the library's, or longer.

struct Layout {
    std::size_t size = 0;
    std::size_t alignment = 0;
};

void read_sized(const void* given, void* own, Layout layout, std::string_view argument);
void write_sized(void* given, std::uint32_t size, const void* own, Layout layout, std::string_view argument);

/// The fields that the caller's struct has, over `defaults`. Null has none.
template <class Struct>
[[nodiscard]] Struct read_struct(const Struct* given, Struct defaults, std::string_view argument) {
    if (given != nullptr) {
        read_sized(given, &defaults, {sizeof(Struct), alignof(Struct)}, argument);
    }
    return defaults;
}

/// Fills the fields that the caller's struct has. Those that the library doesn't know become zeros.
template <class Struct>
void write_struct(Struct* given, std::string_view argument, const Struct& own) {
    if (given == nullptr) {
        fail_null(argument);
    }
    std::uint32_t size = 0;
    std::memcpy(&size, given, sizeof(size));
    write_sized(given, size, &own, {sizeof(Struct), alignof(Struct)}, argument);
}

/// The whole of each `_init` function.
template <class Options>
[[nodiscard]] sinew_status init_options(Options* options, std::uint32_t size, const Options& defaults) noexcept {
    return call(nullptr, [&] {
        write_sized(options, size, &defaults, {sizeof(Options), alignof(Options)}, "options");
    });
}

// The caller's buffers.

/// With room for `count` items of `item_size` bytes. The stride is never 0.
[[nodiscard]] VertexStream room_in(const sinew_buffer* buffer, std::size_t count, std::size_t item_size,
                                   std::string_view argument);

template <class Item>
void write_item(const VertexStream& stream, std::size_t index, const Item& item) noexcept {
    std::memcpy(static_cast<std::byte*>(stream.data) + index * stream.stride, &item, sizeof(Item));
}

/// Writes each of the list's items, as `convert` gives it.
template <class List, class Convert = std::identity>
void write_list(const sinew_buffer* buffer, std::string_view argument, const List& list, const Convert& convert = {}) {
    const VertexStream stream = room_in(buffer, list.size(), sizeof(convert(list[0])), argument);
    for (std::size_t index = 0; index < list.size(); ++index) {
        write_item(stream, index, convert(list[index]));
    }
}

}  // namespace sinew::c
