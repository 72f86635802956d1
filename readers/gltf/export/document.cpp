#include "readers/gltf/export/document.hpp"

#include "src/report.hpp"

#include <algorithm>
#include <climits>
#include <sstream>

namespace sinew::detail::gltf_export {
namespace {

int type_of_width(std::size_t width) {
    switch (width) {
        case 1: return TINYGLTF_TYPE_SCALAR;
        case 2: return TINYGLTF_TYPE_VEC2;
        case 3: return TINYGLTF_TYPE_VEC3;
        case 4: return TINYGLTF_TYPE_VEC4;
        default: return TINYGLTF_TYPE_MAT4;
    }
}

int target_of(Use use) {
    switch (use) {
        case Use::attribute: return TINYGLTF_TARGET_ARRAY_BUFFER;
        case Use::indices: return TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
        default: return 0;
    }
}

struct PackedIntegers {
    int component_type = 0;
    Bytes bytes{};
};

template <class Narrow>
PackedIntegers pack_as(std::span<const std::uint32_t> numbers, int component_type) {
    std::vector<Narrow> narrow(numbers.size());
    std::ranges::transform(numbers, narrow.begin(), [](std::uint32_t number) { return static_cast<Narrow>(number); });
    const auto bytes = std::as_bytes(std::span{narrow});
    return {component_type, Bytes(bytes.begin(), bytes.end())};
}

PackedIntegers pack(std::span<const std::uint32_t> numbers, Use use) {
    // An index of all ones would restart a strip, and many devices have no indices of one byte.
    const bool are_indices = use == Use::indices;
    const std::uint32_t greatest = std::ranges::max(numbers) + (are_indices ? 1U : 0U);
    if (greatest <= UINT8_MAX && !are_indices) {
        return pack_as<std::uint8_t>(numbers, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE);
    }
    return greatest <= UINT16_MAX ? pack_as<std::uint16_t>(numbers, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT)
                                  : pack_as<std::uint32_t>(numbers, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
}

}  // namespace

Document::Stored Document::store(std::span<const std::byte> bytes, Use use) {
    std::vector<unsigned char>& buffer = buffers.front().data;
    const std::size_t start = (buffer.size() + 3) / 4 * 4;
    if (start + bytes.size() > INT_MAX) {
        fail(Code::limit_exceeded, {}, "the file would hold more than 2 GiB of data");
    }
    const auto* const first = reinterpret_cast<const unsigned char*>(bytes.data());
    buffer.resize(start);
    buffer.insert(buffer.end(), first, first + bytes.size());

    // Keys come in thousands of short lists, so neighbours share a view.
    if (use != Use::keys || !ends_with_keys_) {
        tinygltf::BufferView& view = bufferViews.emplace_back();
        view.buffer = 0;
        view.byteOffset = start;
        view.target = target_of(use);
    }
    ends_with_keys_ = use == Use::keys;
    tinygltf::BufferView& view = bufferViews.back();
    view.byteLength = buffer.size() - view.byteOffset;
    return {static_cast<int>(bufferViews.size()) - 1, static_cast<int>(start - view.byteOffset)};
}

int Document::add_accessor(Stored data, int component_type, std::size_t number_count, std::size_t width) {
    tinygltf::Accessor accessor;
    accessor.bufferView = data.view;
    accessor.byteOffset = static_cast<std::size_t>(data.offset);
    accessor.componentType = component_type;
    accessor.type = type_of_width(width);
    accessor.count = number_count / width;
    accessor.sparse = {};
    return append(accessors, std::move(accessor));
}

void Document::spend(std::uint64_t bytes) {
    spent_bytes_ += bytes;
    check_limit(spent_bytes_, allowed_bytes_, "or more bytes to expand them as glTF needs", "max_unpacked_bytes",
                "morphs");
}

int Document::add_floats(std::span<const float> numbers, std::size_t width, Use use) {
    if (!are_finite(std::as_bytes(numbers))) {
        fail(Code::invalid_number, {}, "a morph's offsets or a curve's slopes are too large for a float");
    }
    return add_accessor(store(std::as_bytes(numbers), use), TINYGLTF_COMPONENT_TYPE_FLOAT, numbers.size(), width);
}

int Document::add_mostly_zeros(std::span<const float> numbers, std::size_t width, Use use) {
    std::vector<std::uint32_t> places;
    std::vector<float> values;
    for (std::size_t first = 0; first < numbers.size(); first += width) {
        const std::span<const float> element = numbers.subspan(first, width);
        const bool is_last_chance = places.empty() && first + width == numbers.size();  // The list can't be empty.
        if (is_last_chance || std::ranges::any_of(element, [](float number) { return number != 0.0F; })) {
            places.push_back(static_cast<std::uint32_t>(first / width));
            values.insert(values.end(), element.begin(), element.end());
        }
    }
    if (places.size() + values.size() >= numbers.size() || !are_finite(std::as_bytes(std::span{values}))) {
        return add_floats(numbers, width, use);
    }
    const PackedIntegers packed = pack(places, Use::keys);
    const Stored stored_places = store(packed.bytes, Use::keys);
    const Stored stored_values = store(std::as_bytes(std::span{values}), Use::keys);
    const int index = add_accessor({}, TINYGLTF_COMPONENT_TYPE_FLOAT, numbers.size(), width);
    auto& sparse = accessors.back().sparse;
    sparse.isSparse = true;
    sparse.count = static_cast<int>(places.size());
    sparse.indices.bufferView = stored_places.view;
    sparse.indices.byteOffset = stored_places.offset;
    sparse.indices.componentType = packed.component_type;
    sparse.values.bufferView = stored_values.view;
    sparse.values.byteOffset = stored_values.offset;
    return index;
}

int Document::add_integers(std::span<const std::uint32_t> numbers, std::size_t width, Use use) {
    const PackedIntegers packed = pack(numbers, use);
    return add_accessor(store(packed.bytes, use), packed.component_type, numbers.size(), width);
}

void Document::bound_last_accessor(std::span<const float> numbers, std::size_t width) {
    tinygltf::Accessor& accessor = accessors.back();
    accessor.minValues.assign(numbers.data(), numbers.data() + width);
    accessor.maxValues = accessor.minValues;
    for (std::size_t index = width; index < numbers.size(); ++index) {
        accessor.minValues[index % width] = std::min<double>(accessor.minValues[index % width], numbers[index]);
        accessor.maxValues[index % width] = std::max<double>(accessor.maxValues[index % width], numbers[index]);
    }
}

int Document::add_image(std::string name, std::string_view media_type, std::span<const std::byte> bytes) {
    tinygltf::Image image;
    image.name = std::move(name);
    image.mimeType = media_type;
    image.bufferView = store(bytes, Use::image).view;
    return append(images, std::move(image));
}

void Document::extend(tinygltf::ExtensionMap& item, const std::string& name, tinygltf::Value::Object members) {
    item[name] = tinygltf::Value{std::move(members)};
    if (std::ranges::count(extensionsUsed, name) == 0) {
        extensionsUsed.push_back(name);
    }
}

Bytes Document::serialize(GltfContainer container) && {
    if (bufferViews.empty()) {
        buffers.clear();
    }
    std::ostringstream stream;
    stream.exceptions(std::ios::badbit);
    const bool is_binary = container == GltfContainer::binary;
    if (!tinygltf::TinyGLTF{}.WriteGltfSceneToStream(this, stream, /*prettyPrint=*/!is_binary, is_binary)) {
        fail(Code::file_unreadable, {}, "tinygltf could not encode the file");
    }
    buffers.clear();
    const std::string text = std::move(stream).str();
    const auto bytes = std::as_bytes(std::span{text});
    return {bytes.begin(), bytes.end()};
}

}  // namespace sinew::detail::gltf_export
