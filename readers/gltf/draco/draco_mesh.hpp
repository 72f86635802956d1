#pragma once

#include "readers/gltf/elements.hpp"

#include <sinew/core/file_source.hpp>

#include <functional>
#include <memory>
#include <span>

namespace draco {
class Mesh;
}

namespace sinew::detail::gltf {

/// A decoded Draco stream. This is all that Sinew asks of that library.
class SINEW_API DracoMesh {
public:
    /// Names the stream in an error.
    using Place = std::function<std::string()>;
    /// Is told the bytes that the next step will take, and fails if they are too many.
    using Claim = std::function<void(std::uint64_t)>;

    DracoMesh(std::span<const std::byte> stream, Claim claim, Place place);
    DracoMesh(const DracoMesh&) = delete;
    DracoMesh& operator=(const DracoMesh&) = delete;
    ~DracoMesh();

    [[nodiscard]] std::uint32_t vertex_count() const noexcept;

    /// Three 32-bit vertex indices for each triangle.
    [[nodiscard]] Bytes triangles() const;

    /// The attribute `id` of each vertex, tightly packed, with the components that `format` has.
    [[nodiscard]] Bytes attribute(std::uint32_t id, const Elements& format) const;

private:
    Claim claim_;
    Place place_;
    std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace sinew::detail::gltf
