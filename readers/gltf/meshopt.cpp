#include "readers/gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace sinew::detail::gltf {
namespace {

/// The sizes of element that a mode or a filter takes. The library asserts on any other.
struct Strides {
    std::uint32_t least = 4;
    std::uint32_t most = 256;
    std::uint32_t step = 4;
};

struct Mode {
    std::string_view name{};
    Strides strides{};
    std::uint32_t group = 1;  ///< Elements come in multiples of this.
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = nullptr;
};

struct Filter {
    std::string_view name{};
    Strides strides{};
    void (*undo)(void*, std::size_t, std::size_t) = nullptr;
};

constexpr std::array modes{Mode{"ATTRIBUTES", {}, 1, meshopt_decodeVertexBuffer},
                           Mode{"TRIANGLES", {2, 4, 2}, 3, meshopt_decodeIndexBuffer},
                           Mode{"INDICES", {2, 4, 2}, 1, meshopt_decodeIndexSequence}};

constexpr std::array filters{Filter{"OCTAHEDRAL", {4, 8}, meshopt_decodeFilterOct},
                             Filter{"QUATERNION", {8, 8}, meshopt_decodeFilterQuat},
                             Filter{"EXPONENTIAL", {}, meshopt_decodeFilterExp}};

/// Of KHR_meshopt_compression only.
constexpr std::string_view newer_filter = "COLOR";
constexpr std::byte newer_header{0xA1};

/// No stream holds more than this many bytes for each of its own.
constexpr std::uint64_t greatest_ratio = 1024;

/// The mode or filter that `name` names, which must take elements of `stride` bytes.
template <class Step, std::size_t Size>
const Step& choose(const std::array<Step, Size>& steps, json::Value name, std::uint32_t stride) {
    const auto text = name.as<std::string_view>();
    const auto found = std::ranges::find(steps, text, &Step::name);
    if (found == steps.end()) {
        name.fail(Code::malformed, concat(quote(text), " is not known to meshopt compression"));
    }
    if (const Strides& strides = found->strides;
        stride < strides.least || stride > strides.most || stride % strides.step != 0) {
        name.fail(Code::malformed, concat(text, " can't have a byteStride of ", stride));
    }
    return *found;
}

}  // namespace

json::Value find_meshopt(json::Value owner) {
    const auto [older, newer] = owner["extensions"].pick(meshopt_extensions[0], meshopt_extensions[1]);
    return older ? older : newer;
}

std::optional<Bytes> decode_meshopt(json::Value extension, std::span<const std::byte> stream, Budget& budget) {
    const auto [stated_count, stated_stride, stated_mode, stated_filter] =
        extension.pick("count", "byteStride", "mode", "filter");
    const auto count = stated_count.as<std::uint32_t>();
    const auto stride = stated_stride.as<std::uint32_t>();
    const Mode& mode = choose(modes, stated_mode, stride);
    if (count % mode.group != 0) {
        stated_count.fail(Code::invalid_size, concat(count, " indices make no whole number of triangles"));
    }
    const auto filter_name = stated_filter ? stated_filter.as<std::string_view>() : "NONE";
    if (filter_name == newer_filter) {
        return std::nullopt;
    }
    const Filter* filter = filter_name == "NONE" ? nullptr : &choose(filters, stated_filter, stride);

    const std::uint64_t size = std::uint64_t{count} * stride;
    if (size / greatest_ratio > stream.size()) {
        stated_count.fail(Code::truncated, concat(stream.size(), " bytes can't hold ", count, " elements"));
    }
    budget.claim_bytes(size, extension);
    // The library promises that its decoders are safe on any bytes, though they may give wrong indices, which the
    // mesh's reader checks. They need no padding or alignment, and keep no state.
    Bytes bytes(size);
    const auto* source = reinterpret_cast<const unsigned char*>(stream.data());
    if (mode.decode(bytes.data(), count, stride, source, stream.size()) != 0) {
        if (!stream.empty() && stream.front() == newer_header) {
            return std::nullopt;
        }
        extension.fail(Code::malformed, concat("the stream does not decode to ", count, " elements"));
    }
    if (filter != nullptr) {
        filter->undo(bytes.data(), count, stride);
    }
    return bytes;
}

}  // namespace sinew::detail::gltf
