#pragma once

// The OpenGL that any engine has already. Each object lasts until the program ends, and a failure throws.

#include <sinew/core/image.hpp>

#include <epoxy/gl.h>

#include <initializer_list>
#include <vector>

namespace gl {

/// Makes an OpenGL 4.3 context that needs no window, and binds a framebuffer of this size.
void start(int width, int height);

/// What has been drawn into that framebuffer.
sinew::Image read_picture();

struct Shader {
    GLenum stage = 0;
    const char* source = nullptr;
};

GLuint make_program(std::initializer_list<Shader> shaders);

GLuint make_texture(const sinew::Image& image);

/// Replaces what a buffer holds.
template <class Item>
void upload(GLuint buffer, const std::vector<Item>& items, GLenum usage) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), usage);
}

template <class Item>
GLuint make_buffer(const std::vector<Item>& items, GLenum usage = GL_STATIC_DRAW) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    upload(buffer, items, usage);
    return buffer;
}

}  // namespace gl
