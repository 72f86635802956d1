#include "readers/gltf/accessors.hpp"

#include <algorithm>

namespace sinew::detail::gltf {
namespace {

Component parse_component(json::Value type) {
    const auto component = static_cast<Component>(type.as<std::uint16_t>());
    if (size_of(component) == 0) {
        type.fail(Code::malformed, concat(type.as<int>(), " is not a component type of glTF 2.0"));
    }
    return component;
}

/// MAT2 and MAT3 suit nothing that a character has.
std::uint8_t parse_width(json::Value type) {
    const auto name = type.as<std::string_view>();
    for (const Shape& shape : {shapes::vec3, shapes::vec4, shapes::scalar, shapes::vec2, shapes::mat4}) {
        if (name == shape.name) {
            return shape.least;
        }
    }
    type.fail(Code::malformed, concat("expected SCALAR, VEC2, VEC3, VEC4 or MAT4, but found ", quote(name)));
}

Elements parse_format(json::Value source) {
    const auto [component, count, type, normalized] = source.pick("componentType", "count", "type", "normalized");
    return {.count = count.as<std::uint32_t>(),
            .component = parse_component(component),
            .width = parse_width(type),
            .normalized = normalized.get(false)};
}

void check_unsigned(const Elements& elements, json::Value place) {
    if (!is_unsigned(elements.component)) {
        place.fail(Code::malformed, "indices must be unsigned integers");
    }
}

/// Points `elements` at their bytes, which must all be in the view.
void locate(Elements& elements, const View& view, json::Value byte_offset, json::Value place) {
    const std::size_t element_size = elements.width * size_of(elements.component);
    elements.stride = view.stride != 0 ? view.stride : static_cast<std::uint32_t>(element_size);
    if (elements.stride < element_size) {
        place.fail(Code::malformed, concat("its view's byteStride of ", view.stride, " is less than an element's ",
                                           element_size, " bytes"));
    }
    if (elements.count == 0) {
        return;
    }
    const std::size_t offset = byte_offset ? byte_offset.as<std::size_t>() : 0;
    const std::uint64_t length = std::uint64_t{elements.count - 1} * elements.stride + element_size;
    if (offset > view.bytes.size() || length > view.bytes.size() - offset) {
        place.fail(Code::truncated, concat(elements.count, " elements need ", length, " bytes at offset ", offset,
                                           ", but the view has ", view.bytes.size()));
    }
    elements.data = view.bytes.data() + offset;
}

/// The same for the indices or values of a sparse accessor, which are always tightly packed.
Elements locate_sparse(Elements elements, json::Value source, Buffers& buffers) {
    const auto [view, offset] = source.pick("bufferView", "byteOffset");
    locate(elements, {.bytes = buffers.view(view).bytes}, offset, source);
    return elements;
}

}  // namespace

Accessor::Accessor(json::Value source, Buffers& buffers) : source_(source), base_(parse_format(source)) {
    const auto [view, offset, sparse] = source.pick("bufferView", "byteOffset", "sparse");
    if (view) {
        locate(base_, buffers.view(view), offset, source);
    }
    if (!sparse) {
        return;
    }
    const auto [sparse_count, indices, values] = sparse.pick("count", "indices", "values");
    Elements replacements = base_;
    replacements.count = sparse_count.as<std::uint32_t>();
    if (replacements.count > base_.count) {
        sparse_count.fail(Code::invalid_size, concat("it replaces ", replacements.count, " of ", size(), " elements"));
    }
    if (replacements.count > 0) {
        const Elements places{.count = replacements.count, .component = parse_component(indices["componentType"])};
        check_unsigned(places, indices);
        sparse_ = std::make_unique<Sparse>(
            Sparse{locate_sparse(places, indices, buffers), locate_sparse(replacements, values, buffers)});
    }
}

std::size_t Accessor::stored_size() const noexcept {
    if (base_.data != nullptr) {
        return size();
    }
    return sparse_ ? sparse_->values.count : 0;
}

std::vector<std::uint32_t> Accessor::sparse_indices() const {
    std::vector<std::uint32_t> indices(sparse_->indices.count);
    decode(sparse_->indices, indices.data(), 1);
    if (const std::uint32_t highest = *std::max_element(indices.begin(), indices.end()); highest >= size()) {
        source_["sparse"]["indices"].fail(Code::invalid_index,
                                          concat("index ", highest, " is outside the ", size(), " elements"));
    }
    return indices;
}

template <class Number>
void Accessor::decode_all(std::span<Number> rows) const {
    if (size() == 0) {
        return;
    }
    const std::size_t row_width = rows.size() / size();
    assert(row_width >= width());
    if (base_.data != nullptr) {
        decode(base_, rows.data(), row_width);
    } else {
        for (std::size_t row = 0; row < size(); ++row) {
            std::fill_n(&rows[row * row_width], width(), Number{0});
        }
    }
    if (sparse_) {
        Elements value = sparse_->values;
        value.count = 1;
        for (const std::uint32_t row : sparse_indices()) {
            decode(value, &rows[row * row_width], row_width);
            value.data += value.stride;
        }
    }
}

void Accessor::zero_non_finite(std::span<float> numbers) const {
    const auto is_bad = [](float number) { return !std::isfinite(number); };
    // Counting vectorises, and a search doesn't.
    if (const auto bad = std::count_if(numbers.begin(), numbers.end(), is_bad); bad > 0) {
        source_.warn(Code::invalid_number, concat(bad, " numbers are not finite; they become 0"));
        std::replace_if(numbers.begin(), numbers.end(), is_bad, 0.0F);
    }
}

void Accessor::read_rows(std::span<float> rows) const {
    decode_all(rows);
    zero_non_finite(rows);
}

std::vector<float> Accessor::read_floats() const {
    std::vector<float> numbers(size() * width());
    read_rows(numbers);
    return numbers;
}

std::vector<std::uint32_t> Accessor::read_indices() const {
    check_unsigned(base_, source_);
    std::vector<std::uint32_t> indices(size() * width());
    decode_all(std::span{indices});
    return indices;
}

std::vector<VertexOffset> Accessor::read_offsets() const {
    std::vector<VertexOffset> offsets;
    if (base_.data != nullptr) {
        VertexIndex vertex = 0;
        for (const glm::vec3& value : read<glm::vec3>()) {
            if (value != glm::vec3{0.0F}) {
                offsets.push_back({vertex, value});
            }
            ++vertex;
        }
    } else if (sparse_) {
        offsets = read_sparse_offsets();
    }
    return offsets;
}

std::vector<VertexOffset> Accessor::read_sparse_offsets() const {
    const std::vector<std::uint32_t> vertices = sparse_indices();
    std::vector<float> numbers(3 * vertices.size());
    decode(sparse_->values, numbers.data(), 3);
    zero_non_finite(numbers);
    std::vector<VertexOffset> offsets(vertices.size());
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        offsets[index] = {vertices[index], {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]}};
    }
    // Indices should rise. Where one repeats its last value counts, as in the full list.
    if (std::adjacent_find(vertices.begin(), vertices.end(), std::greater_equal{}) != vertices.end()) {
        std::reverse(offsets.begin(), offsets.end());
        std::ranges::stable_sort(offsets, {}, &VertexOffset::vertex);
        offsets.erase(std::ranges::unique(offsets, {}, &VertexOffset::vertex).begin(), offsets.end());
    }
    std::erase_if(offsets, [](const VertexOffset& entry) { return entry.offset == glm::vec3{0.0F}; });
    return offsets;
}

Accessors::Accessors(json::Value root, Buffers& buffers)
    : table_(root, "accessors"), buffers_(buffers), parsed_(table_.size()) {}

const Accessor& Accessors::get(json::Value reference, const Shape& shape) {
    const std::uint32_t index = table_.require(reference);
    const Accessor*& accessor = parsed_[index];
    if (accessor == nullptr) {
        accessor = &owned_.emplace_back(table_[index], buffers_);
    }
    if (accessor->width() < shape.least || accessor->width() > shape.most) {
        reference.fail(Code::malformed, concat("accessor ", index, " is ", table_[index]["type"].as<std::string_view>(),
                                               ", but must be ", shape.name));
    }
    return *accessor;
}

Elements Accessors::format_of(json::Value reference) const { return parse_format(table_[table_.require(reference)]); }

const Accessor& Accessors::add(json::Value source, Elements format, Bytes bytes) {
    format.stride = static_cast<std::uint32_t>(format.width * size_of(format.component));
    format.count = static_cast<std::uint32_t>(bytes.size() / format.stride);
    format.data = buffers_.keep(std::move(bytes)).data();
    return owned_.emplace_back(source, format);
}

void Accessors::replace(json::Value reference, const Elements& format, Bytes bytes) {
    const std::uint32_t index = table_.require(reference);
    parsed_[index] = &add(table_[index], format, std::move(bytes));
}

}  // namespace sinew::detail::gltf
