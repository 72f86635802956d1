#include "bindings/c/arguments.hpp"

#include "runtime/host_numbers.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace sinew::c {
namespace {

constexpr std::size_t size_field = sizeof(std::uint32_t);

[[noreturn]] void refuse(Code code, std::string_view argument, std::string cause) {
    fail(code, std::string{argument}, std::move(cause));
}

/// No version of a struct ends inside a field or is vast, so this also catches most sizes that were never set.
void check_size(std::uint32_t size, Layout layout, std::string_view argument) {
    constexpr std::uint32_t largest = 4096;
    if (size <= size_field || size > largest || size % layout.alignment != 0) {
        refuse(Code::invalid_size, argument,
               concat("its size is ", size, "; set that to the struct's sizeof, which in this version is ", layout.size,
                      ", or to a multiple of 8"));
    }
}

}  // namespace

std::span<const std::byte> bytes_at(const void* bytes, std::uint64_t count, std::string_view argument) {
    if (bytes == nullptr) {
        fail_null(argument);
    }
    if (count > static_cast<std::uint64_t>(std::numeric_limits<std::ptrdiff_t>::max())) {
        refuse(Code::invalid_size, argument, concat("no memory holds ", count, " bytes"));
    }
    return {static_cast<const std::byte*>(bytes), static_cast<std::size_t>(count)};
}

std::size_t index_in(std::uint32_t index, std::size_t count, std::string_view what) {
    if (index >= count) {
        fail(Code::invalid_index, {}, concat("index ", index, " is out of range; the count of ", what, " is ", count));
    }
    return index;
}

std::size_t constant_below(std::int32_t constant, std::size_t count, std::string_view argument) {
    if (constant < 0 || static_cast<std::size_t>(constant) >= count) {
        refuse(Code::invalid_argument, argument, concat(constant, " is none of its constants, 0 to ", count - 1));
    }
    return static_cast<std::size_t>(constant);
}

void check_flags(std::uint32_t flags, std::uint32_t known, std::string_view argument) {
    if ((flags & ~known) != 0) {
        refuse(Code::invalid_argument, argument, concat(flags, " is no sum of its constants"));
    }
}

double finite(double number, std::string_view argument) {
    if (!std::isfinite(number)) {
        refuse(Code::invalid_number, argument, concat(number, " is not finite"));
    }
    return number;
}

float finite_float(double number, std::string_view argument) {
    if (std::abs(finite(number, argument)) > std::numeric_limits<float>::max()) {
        refuse(Code::invalid_number, argument, concat(number, " is too large"));
    }
    return static_cast<float>(number);
}

double not_negative(double number, std::string_view argument) {
    if (finite(number, argument) < 0.0) {
        refuse(Code::invalid_number, argument, concat(number, " is negative"));
    }
    return number;
}

double usable_time(double seconds, std::string_view argument) {
    if (!detail::is_usable_time(finite(seconds, argument))) {
        refuse(Code::invalid_number, argument, concat(seconds, " is beyond ", max_seconds));
    }
    return seconds;
}

double usable_duration(double seconds, std::string_view argument) {
    return usable_time(not_negative(seconds, argument), argument);
}

glm::dvec3 usable_place(const sinew_dvec3& place, std::string_view argument) {
    const glm::dvec3 own = from_c(place, argument);
    if (!detail::is_usable_place(own)) {
        refuse(Code::invalid_number, argument, concat("it is beyond ", detail::furthest_place));
    }
    return own;
}

glm::vec3 from_c(const sinew_vec3& vector, std::string_view argument) {
    return from_c(sinew_dvec3{vector.x, vector.y, vector.z}, argument);
}

glm::dvec3 from_c(const sinew_dvec3& place, std::string_view argument) {
    return {finite(place.x, argument), finite(place.y, argument), finite(place.z, argument)};
}

glm::quat from_c(const sinew_quat& rotation, std::string_view argument) {
    const glm::dvec4 parts{rotation.x, rotation.y, rotation.z, rotation.w};
    const double length = finite(glm::length(parts), argument);
    if (length == 0.0) {
        refuse(Code::invalid_number, argument, "it is all zeros; the rotation that turns nothing has w = 1");
    }
    const glm::vec4 unit{parts / length};
    return {unit.w, unit.x, unit.y, unit.z};
}

HostSpace from_c(const sinew_conventions& conventions) {
    return Report{}.take(HostSpace::create({
        .handedness = constant_up_to(conventions.handedness, Handedness::left, "handedness"),
        .up = constant_up_to(conventions.up, Axis::minus_z, "up"),
        .forward = constant_up_to(conventions.forward, Axis::minus_z, "forward"),
        .units_per_metre = conventions.units_per_metre,
        .winding = constant_up_to(conventions.winding, Winding::clockwise, "winding"),
    }));
}

sinew_vec3 to_c(const glm::vec3& vector) noexcept { return {vector.x, vector.y, vector.z}; }

sinew_dvec3 to_c(const glm::dvec3& place) noexcept { return {place.x, place.y, place.z}; }

sinew_quat to_c(const glm::quat& rotation) noexcept { return {rotation.x, rotation.y, rotation.z, rotation.w}; }

sinew_mat4 to_c(const glm::mat4& matrix) noexcept { return std::bit_cast<sinew_mat4>(matrix); }

const sinew_mat4* to_c(std::span<const glm::mat4> matrices) noexcept {
    return reinterpret_cast<const sinew_mat4*>(matrices.data());
}

sinew_transform to_c(const Transform& transform) noexcept {
    return {to_c(transform.translation), to_c(transform.rotation), to_c(transform.scale)};
}

sinew_placement to_c(const Placement& placement) noexcept {
    return {to_c(placement.position), to_c(placement.rotation), placement.scale};
}

sinew_conventions to_c(const Conventions& conventions) noexcept {
    return {.handedness = static_cast<std::int32_t>(conventions.handedness),
            .up = static_cast<std::int32_t>(conventions.up),
            .forward = static_cast<std::int32_t>(conventions.forward),
            .winding = static_cast<std::int32_t>(conventions.winding),
            .units_per_metre = conventions.units_per_metre};
}

void read_sized(const void* given, void* own, Layout layout, std::string_view argument) {
    std::uint32_t size = 0;
    std::memcpy(&size, given, size_field);
    check_size(size, layout, argument);
    const std::size_t known = std::min<std::size_t>(size, layout.size);
    const auto is_set = [](std::byte byte) { return byte != std::byte{0}; };
    if (std::ranges::any_of(bytes_at(given, size, argument).subspan(known), is_set)) {
        refuse(Code::unsupported, argument, "it sets a field of a later version of Sinew");
    }
    std::memcpy(own, given, known);
}

void write_sized(void* given, std::uint32_t size, const void* own, Layout layout, std::string_view argument) {
    if (given == nullptr) {
        fail_null(argument);
    }
    check_size(size, layout, argument);
    std::memset(given, 0, size);
    std::memcpy(given, own, std::min<std::size_t>(size, layout.size));
    std::memcpy(given, &size, size_field);
}

VertexStream room_in(const sinew_buffer* buffer, std::size_t count, std::size_t item_size, std::string_view argument) {
    const sinew_buffer& given = required(buffer, argument);
    if (count == 0) {
        return {given.data, item_size};
    }
    const std::size_t room = bytes_at(given.data, given.bytes, argument).size();
    const std::uint64_t stride = given.stride != 0 ? given.stride : item_size;
    if (reinterpret_cast<std::uintptr_t>(given.data) % alignof(float) != 0 || stride % alignof(float) != 0) {
        refuse(Code::invalid_argument, argument, "its address and its stride must be multiples of 4");
    }
    if (stride < item_size) {
        refuse(Code::invalid_size, argument,
               concat("its stride is ", stride, ", but an item has ", item_size, " bytes"));
    }
    if (room < item_size || (room - item_size) / stride < count - 1) {
        refuse(Code::invalid_size, argument,
               concat("it has ", room, " bytes, too few for ", count, " items of ", item_size, " at a stride of ",
                      stride));
    }
    return {given.data, static_cast<std::size_t>(stride)};
}

}  // namespace sinew::c
