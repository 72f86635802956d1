#pragma once

#include <sinew/core/api.hpp>

#include <epoxy/gl.h>

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

// Owners of OpenGL's objects. Their functions change the context's bindings: see `SavedState`.

namespace sinew::detail::gl {

enum class Kind { buffer, texture, sampler, vertex_array, program, framebuffer, renderbuffer };

[[nodiscard]] SINEW_API GLuint create_object(Kind kind) noexcept;
SINEW_API void delete_object(Kind kind, GLuint name) noexcept;

template <Kind Type>
class Object {
public:
    Object() noexcept : name_(create_object(Type)) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { delete_object(Type, name_); }

    [[nodiscard]] GLuint name() const noexcept { return name_; }

private:
    GLuint name_;
};

using Buffer = Object<Kind::buffer>;
using Texture = Object<Kind::texture>;
using Sampler = Object<Kind::sampler>;
using VertexArray = Object<Kind::vertex_array>;

[[nodiscard]] SINEW_API GLint get_integer(GLenum name) noexcept;

/// Binds the buffer to `target` and replaces its contents.
template <class Items>
void fill(const Buffer& buffer, GLenum target, const Items& items, GLenum usage) noexcept {
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(std::span{items}.size_bytes()), std::data(items), usage);
}

/// Replaces the buffer's contents with one uniform block, and binds it to `binding`.
template <class Block>
void fill_block(const Buffer& buffer, GLuint binding, const Block& block) noexcept {
    fill(buffer, GL_UNIFORM_BUFFER, std::span{&block, 1}, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer.name());
}

/// An offset into a buffer, as OpenGL takes it.
[[nodiscard]] inline const void* buffer_offset(std::size_t bytes) noexcept {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

/// Takes attributes from `first` on from the bound array buffer, whose items are `stride` bytes long
/// and start with floats in groups of these widths.
void set_float_attributes(GLuint first, std::initializer_list<GLint> widths, std::size_t stride) noexcept;

/// An array of any length for shaders to read: a buffer seen through a texture.
class Table {
public:
    explicit Table(GLenum format) noexcept : format_(format) {}

    template <class Items>
    void assign(const Items& items, GLenum usage) const noexcept {
        fill(buffer_, GL_ARRAY_BUFFER, items, usage);
    }

    void bind(GLuint unit) const noexcept;

private:
    GLenum format_;
    Buffer buffer_;
    Texture texture_;
};

/// The GLSL of a program, without its version line. It is all Sinew's own: a model reaches shaders only as numbers.
struct ProgramSource {
    std::string_view shared{};  ///< Goes before each stage.
    std::string_view vertex{};
    std::string_view fragment{};              ///< Empty: the program draws nothing.
    std::span<const char* const> captured{};  ///< Outputs written to one buffer, in this order.
    std::span<const char* const> samplers{};  ///< On texture units 0, 1 and so on.
    std::span<const char* const> blocks{};    ///< On uniform bindings 0, 1 and so on.
};

class SINEW_API Program {
public:
    /// Fails with the driver's log.
    explicit Program(const ProgramSource& source);

    void use() const noexcept { glUseProgram(object_.name()); }
    [[nodiscard]] GLint uniform(const char* name) const noexcept { return glGetUniformLocation(object_.name(), name); }

private:
    Object<Kind::program> object_;
};

}  // namespace sinew::detail::gl
