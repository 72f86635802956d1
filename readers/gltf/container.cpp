#include "readers/gltf/container.hpp"

#include "readers/io/byte_cursor.hpp"
#include "readers/json/recognition.hpp"
#include "src/report.hpp"

#include <sinew/readers/gltf/gltf.hpp>

namespace sinew::detail::gltf {
namespace {

constexpr std::string_view glb_magic = "glTF";
constexpr std::size_t glb_header_size = 12;
constexpr std::size_t chunk_header_size = 8;

std::uint32_t number_at(std::span<const std::byte> bytes, std::size_t offset) {
    return load<std::uint32_t>(bytes.data() + offset);
}

void require_bytes(std::span<const std::byte> bytes, std::size_t offset, std::size_t size, std::string_view what) {
    if (size > bytes.size() - offset) {
        fail(Code::truncated, concat("byte ", offset),
             concat(what, " needs ", size, " bytes, but ", bytes.size() - offset, " remain"));
    }
}

/// The file without whatever follows the length in its header.
std::span<const std::byte> check_glb_header(std::span<const std::byte> bytes) {
    require_bytes(bytes, 0, glb_header_size, "the GLB header");
    if (const std::uint32_t version = number_at(bytes, 4); version != 2) {
        fail(Code::unsupported, "byte 4",
             concat("this is GLB version ", version, version == 1 ? ", of glTF 1.0" : "",
                    "; export it again as glTF 2.0"));
    }
    const std::size_t length = std::max<std::size_t>(number_at(bytes, 8), glb_header_size);
    require_bytes(bytes, 0, length, "the GLB");
    return bytes.first(length);
}

Container split_glb(std::span<const std::byte> bytes) {
    Container container{.is_glb = true};
    std::size_t offset = glb_header_size;
    // Returns the next chunk's type and data.
    const auto next_chunk = [&] {
        require_bytes(bytes, offset, chunk_header_size, "a chunk's header");
        const std::size_t start = offset + chunk_header_size;
        const std::size_t length = number_at(bytes, offset);
        require_bytes(bytes, start, length, "a chunk");
        offset = start + length;
        return std::pair{as_text(bytes.subspan(start - 4, 4)), bytes.subspan(start, length)};
    };

    const auto [first_type, json] = next_chunk();
    if (first_type != "JSON") {
        fail(Code::malformed, "byte 16", concat("the first chunk is ", quote(first_type), ", not JSON"));
    }
    container.json = json;
    container.bytes_after_json = bytes.size() - offset;
    while (!container.binary && bytes.size() - offset >= chunk_header_size) {
        if (const auto [type, data] = next_chunk(); type == std::string_view{"BIN\0", 4}) {
            container.binary = data;
        }
    }
    return container;
}

}  // namespace

Container split_container(std::span<const std::byte> bytes) {
    return as_text(bytes).starts_with(glb_magic) ? split_glb(check_glb_header(bytes)) : Container{.json = bytes};
}

}  // namespace sinew::detail::gltf

bool sinew::is_gltf(std::span<const std::byte> bytes) noexcept {
    using namespace detail::gltf;
    using enum detail::json::Shape;
    // Only `asset` is sure to be there, but it may come last, in the part of a file that was cut off.
    return detail::as_text(bytes).starts_with(glb_magic) ||
           detail::json::has_any(
               bytes, {{"asset", object}, {"accessors", array}, {"bufferViews", array}, {"extensionsUsed", array}});
}
