#pragma once

#include "src/floats.hpp"

#include <sinew/readers/gltf/export.hpp>

#include <tiny_gltf.h>

#include <span>

namespace sinew::detail::gltf_export {

/// Returns the new item's index, by which the rest of the file refers to it.
template <class Item>
int append(std::vector<Item>& list, Item item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

/// A vector's components, as tinygltf keeps them.
template <class Vector>
[[nodiscard]] std::vector<double> numbers_of(const Vector& vector) {
    const auto floats = to_floats(vector);
    return {floats.begin(), floats.end()};
}

/// What data is for. glTF lets no buffer view serve two uses.
enum class Use : std::uint8_t { attribute, indices, inverse_binds, image, keys };

/// A glTF file while it is being put together: tinygltf's lists, and the one buffer behind them.
/// Each `add_` returns the new item's index.
class Document : public tinygltf::Model {
public:
    explicit Document(const Limits& limits) : allowed_bytes_(limits.max_unpacked_bytes) { buffers.emplace_back(); }

    /// Counts the bytes that morphs are about to be expanded to, or searched through. They are a product of counts
    /// that a model keeps apart, so this fails past `Limits::max_unpacked_bytes`.
    void spend(std::uint64_t bytes);

    /// An accessor of floats, `width` to an element.
    int add_floats(std::span<const float> numbers, std::size_t width, Use use);

    template <class Element>
    int add_vectors(const std::vector<Element>& elements, Use use) {
        return add_floats(floats_of(elements), sizeof(Element) / sizeof(float), use);
    }

    /// The same, but sparse if that is smaller.
    int add_mostly_zeros(std::span<const float> numbers, std::size_t width, Use use);

    /// An accessor of the narrowest type that holds the numbers.
    int add_integers(std::span<const std::uint32_t> numbers, std::size_t width, Use use);

    /// States the least and greatest of the last accessor's `numbers`, as positions and times must.
    void bound_last_accessor(std::span<const float> numbers, std::size_t width);

    int add_image(std::string name, std::string_view media_type, std::span<const std::byte> bytes);

    /// Lists the extension as used, and puts it on an item.
    void extend(tinygltf::ExtensionMap& item, const std::string& name, tinygltf::Value::Object members = {});

    [[nodiscard]] Bytes serialize(GltfContainer container) &&;

    template <class Element>
    [[nodiscard]] static std::span<const float> floats_of(const std::vector<Element>& elements) {
        return {reinterpret_cast<const float*>(elements.data()), elements.size() * (sizeof(Element) / sizeof(float))};
    }

private:
    struct Stored {
        int view = -1;
        int offset = 0;
    };

    Stored store(std::span<const std::byte> bytes, Use use);
    int add_accessor(Stored data, int component_type, std::size_t number_count, std::size_t width);

    bool ends_with_keys_ = false;
    std::uint64_t allowed_bytes_;
    std::uint64_t spent_bytes_ = 0;
};

}  // namespace sinew::detail::gltf_export
