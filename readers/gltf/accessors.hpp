#pragma once

#include "readers/gltf/buffers.hpp"
#include "readers/gltf/elements.hpp"

#include <sinew/core/morph.hpp>

#include <deque>

namespace sinew::detail::gltf {

/// How many components an accessor may have for some use.
struct Shape {
    std::uint8_t least = 1;
    std::uint8_t most = 1;
    std::string_view name{};
};

namespace shapes {
inline constexpr Shape scalar{1, 1, "SCALAR"};
inline constexpr Shape vec2{2, 2, "VEC2"};
inline constexpr Shape vec3{3, 3, "VEC3"};
inline constexpr Shape vec4{4, 4, "VEC4"};
inline constexpr Shape color{3, 4, "VEC3 or VEC4"};
inline constexpr Shape mat4{16, 16, "MAT4"};
}  // namespace shapes

/// An accessor whose ranges have been checked. Its count is bounded by nothing, so claim it from the
/// Budget before reading. Numbers that aren't finite are read as 0, with a warning.
class Accessor {
public:
    Accessor(json::Value source, Buffers& buffers);
    Accessor(json::Value source, const Elements& elements) noexcept : source_(source), base_(elements) {}

    [[nodiscard]] std::size_t size() const noexcept { return base_.count; }
    [[nodiscard]] std::size_t width() const noexcept { return base_.width; }

    /// The most elements that can be other than zero.
    [[nodiscard]] std::size_t stored_size() const noexcept;

    /// Every element as a glm vector or matrix of floats. `blank` supplies components that it lacks.
    template <class Row>
    [[nodiscard]] std::vector<Row> read(const Row& blank = Row{0.0F}) const {
        std::vector<Row> rows(size(), blank);
        read_rows({reinterpret_cast<float*>(rows.data()), rows.size() * (sizeof(Row) / sizeof(float))});
        return rows;
    }

    /// All components, one after another.
    [[nodiscard]] std::vector<float> read_floats() const;

    /// Fails unless the components are unsigned integers.
    [[nodiscard]] std::vector<std::uint32_t> read_indices() const;

    /// The elements that aren't zero, of at most three components. Takes time for `stored_size` only.
    [[nodiscard]] std::vector<VertexOffset> read_offsets() const;

private:
    /// Elements that replace some of the base's.
    struct Sparse {
        Elements indices{};
        Elements values{};
    };

    void read_rows(std::span<float> rows) const;
    void zero_non_finite(std::span<float> numbers) const;
    [[nodiscard]] std::vector<std::uint32_t> sparse_indices() const;
    [[nodiscard]] std::vector<VertexOffset> read_sparse_offsets() const;
    template <class Number>
    void decode_all(std::span<Number> rows) const;

    json::Value source_;
    Elements base_;
    std::unique_ptr<Sparse> sparse_;
};

/// The file's accessors, each parsed when it is first asked for.
class Accessors {
public:
    Accessors(json::Value root, Buffers& buffers);

    /// The accessor that `reference` names, which must be of that shape. It lasts as long as this.
    [[nodiscard]] const Accessor& get(json::Value reference, const Shape& shape);

    /// The count and the components that the accessor states, with no data.
    [[nodiscard]] Elements format_of(json::Value reference) const;

    /// An accessor of tightly packed `bytes` that were decoded from `source`. They decide its count.
    const Accessor& add(json::Value source, Elements format, Bytes bytes);

    /// Makes such an accessor what `get` gives for `reference` from now on.
    void replace(json::Value reference, const Elements& format, Bytes bytes);

    [[nodiscard]] Buffers& buffers() const noexcept { return buffers_; }

private:
    Table table_;
    Buffers& buffers_;
    std::deque<Accessor> owned_;
    std::vector<const Accessor*> parsed_;
};

}  // namespace sinew::detail::gltf
