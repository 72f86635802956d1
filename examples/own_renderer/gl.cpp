#include "gl.hpp"

#include <epoxy/egl.h>

#include <array>
#include <stdexcept>
#include <string>

namespace gl {
namespace {

void make_context() {
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        throw std::runtime_error{"no EGL driver works without a display (Debian: libegl-mesa0 libgl1-mesa-dri)"};
    }
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    eglInitialize(display, nullptr, nullptr);
    eglBindAPI(EGL_OPENGL_API);
    constexpr std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, nullptr, nullptr, version.data());
    if (context == nullptr || eglMakeCurrent(display, nullptr, nullptr, context) == EGL_FALSE) {
        throw std::runtime_error{"the driver has no OpenGL 4.3, which compute shaders need"};
    }
}

void attach(GLenum attachment, GLenum format, int width, int height) {
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

}  // namespace

void start(int width, int height) {
    make_context();
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, width, height);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height);
    glViewport(0, 0, width, height);
    glEnable(GL_FRAMEBUFFER_SRGB);
}

sinew::Image read_picture() {
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    sinew::Image image{static_cast<std::uint32_t>(viewport[2]), static_cast<std::uint32_t>(viewport[3])};
    image.rgba.resize(std::size_t{4} * image.width * image.height);
    for (std::size_t row = 0; row < image.height; ++row) {  // OpenGL's first row is the bottom one.
        glReadPixels(0, viewport[3] - 1 - static_cast<GLint>(row), viewport[2], 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     &image.rgba[4 * row * image.width]);
    }
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        throw std::runtime_error{"OpenGL reported error " + std::to_string(error)};
    }
    return image;
}

GLuint make_program(std::initializer_list<Shader> shaders) {
    const GLuint program = glCreateProgram();
    std::array<char, 2048> log{};
    GLint succeeded = GL_FALSE;
    for (const auto& [stage, source] : shaders) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &succeeded);
        if (succeeded == GL_FALSE) {
            glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
            throw std::runtime_error{log.data()};
        }
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &succeeded);
    if (succeeded == GL_FALSE) {
        glGetProgramInfoLog(program, static_cast<GLsizei>(log.size()), nullptr, log.data());
        throw std::runtime_error{log.data()};
    }
    return program;
}

GLuint make_texture(const sinew::Image& image) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, static_cast<GLsizei>(image.width),
                 static_cast<GLsizei>(image.height), 0, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

}  // namespace gl
