#include <sinew/runtime/render/offscreen.hpp>

#include "runtime/render/gl_objects.hpp"
#include "src/report.hpp"

#include <epoxy/egl.h>
#include <glm/ext/vector_uint4_sized.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace sinew {
namespace {

namespace gl = detail::gl;

constexpr std::uint32_t largest_magnified_side = 2048;

[[noreturn]] void fail_without_driver(std::string_view cause) {
    detail::fail(Code::unsupported, "OpenGL",
                 detail::concat(cause, ". Without a GPU, install Mesa (Debian: libegl-mesa0 libgl1-mesa-dri)."));
}

/// The displays that need no window system: Mesa's own, and then one for each device.
std::vector<EGLDisplay> headless_displays() {
    // Epoxy aborts on a call that no library provides, so each is asked about first.
    if (!epoxy_has_egl()) {
        fail_without_driver("the EGL library is not installed");
    }
    const auto offers = [](const char* extension) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension); };
    std::vector<EGLDisplay> displays;
    if (offers("EGL_EXT_platform_base") && offers("EGL_MESA_platform_surfaceless")) {
        displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    }
    if (offers("EGL_EXT_platform_device") && offers("EGL_EXT_device_enumeration")) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(static_cast<EGLint>(devices.size()), devices.data(), &count);
        for (EGLDeviceEXT device : std::span{devices}.first(static_cast<std::size_t>(count))) {
            displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
        }
    }
    return displays;
}

/// Averages each square of `factor` pixels a side, turns the rows top first and takes alpha out of the colours.
Image to_image(const std::vector<glm::u8vec4>& pixels, std::uint32_t width, std::uint32_t height,
               std::uint32_t factor) {
    Image image{width / factor, height / factor};
    image.rgba.reserve(std::size_t{4} * image.width * image.height);
    for (std::size_t row = image.height; row-- > 0;) {
        for (std::size_t column = 0; column < image.width; ++column) {
            glm::uvec4 sum{0};
            for (std::uint32_t part = 0; part < factor * factor; ++part) {
                sum += glm::uvec4{pixels[(row * factor + part / factor) * width + column * factor + part % factor]};
            }
            for (glm::length_t channel = 0; channel < 3; ++channel) {
                const std::uint32_t straight = (sum[channel] * 255 + sum.a / 2) / std::max(sum.a, 1U);
                image.rgba.push_back(static_cast<std::uint8_t>(std::min(straight, 255U)));
            }
            image.rgba.push_back(static_cast<std::uint8_t>((sum.a + factor * factor / 2) / (factor * factor)));
        }
    }
    return image;
}

struct Context {
    Context() {
        constexpr std::array<EGLint, 7> version{
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        for (EGLDisplay candidate : headless_displays()) {
            display = candidate;
            if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
                continue;
            }
            handle = eglCreateContext(display, nullptr, nullptr, version.data());
            if (handle != nullptr && eglMakeCurrent(display, nullptr, nullptr, handle) == EGL_TRUE) {
                return;
            }
            if (handle != nullptr) {
                eglDestroyContext(display, handle);
            }
        }
        fail_without_driver("no EGL driver gives an OpenGL 3.3 context without a display");
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    /// The framebuffers go with it.
    ~Context() {
        if (eglGetCurrentContext() == handle) {
            eglMakeCurrent(display, nullptr, nullptr, nullptr);
        }
        eglDestroyContext(display, handle);
    }

    void make_current() const noexcept { eglMakeCurrent(display, nullptr, nullptr, handle); }

    EGLDisplay display = nullptr;
    EGLContext handle = nullptr;
};

/// A new framebuffer with colour and depth, which is left bound.
GLuint make_framebuffer(const glm::ivec2& size, GLsizei samples) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    const auto attach = [&](GLenum format, GLenum attachment) {
        GLuint renderbuffer = 0;
        glGenRenderbuffers(1, &renderbuffer);
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    };
    attach(GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    if (glGetError() != GL_NO_ERROR || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        const glm::uvec2 asked{size};
        detail::fail(Code::limit_exceeded, "OpenGL",
                     detail::concat("the driver can't draw ", asked.x, " by ", asked.y, " pixels"));
    }
    return framebuffer;
}

}  // namespace

struct Offscreen::State {
    State(const glm::uvec2& picture_size, const OffscreenOptions& options)
        : magnification(options.anti_aliased && std::max(picture_size.x, picture_size.y) <= largest_magnified_side ? 2
                                                                                                                   : 1),
          size(picture_size * magnification),
          resolved(make_framebuffer(size, 0)),
          drawn(make_framebuffer(size, options.anti_aliased ? std::min(4, gl::get_integer(GL_MAX_SAMPLES)) : 0)) {}

    Context context;
    std::uint32_t magnification;
    glm::ivec2 size;  // Of the framebuffers.
    GLuint resolved;
    GLuint drawn;
};

Result<Offscreen> Offscreen::create(const glm::uvec2& size, const OffscreenOptions& options) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        if (size.x == 0 || size.y == 0) {
            detail::fail(Code::invalid_argument, "size", "a picture needs at least one pixel each way");
        }
        Offscreen offscreen{std::make_unique<State>(size, options)};
        offscreen.clear(glm::vec4{0.0F});
        return offscreen;
    });
}

Offscreen::Offscreen(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
Offscreen::Offscreen(Offscreen&& other) noexcept = default;
Offscreen& Offscreen::operator=(Offscreen&& other) noexcept = default;
Offscreen::~Offscreen() = default;

std::uint32_t Offscreen::magnification() const noexcept { return state_->magnification; }

void Offscreen::clear(const glm::vec4& background) noexcept {
    const glm::vec4 premultiplied = background * background.a;
    state_->context.make_current();
    glBindFramebuffer(GL_FRAMEBUFFER, state_->drawn);
    glViewport(0, 0, state_->size.x, state_->size.y);
    glClearColor(premultiplied.r, premultiplied.g, premultiplied.b, background.a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

Result<Image> Offscreen::read() {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        const glm::ivec2 size = state_->size;
        std::vector<glm::u8vec4> pixels(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
        state_->context.make_current();
        glBindFramebuffer(GL_READ_FRAMEBUFFER, state_->drawn);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, state_->resolved);
        glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, state_->resolved);
        glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        glBindFramebuffer(GL_FRAMEBUFFER, state_->drawn);
        if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
            detail::fail(error == GL_OUT_OF_MEMORY ? Code::out_of_memory : Code::unsupported, "OpenGL",
                         detail::concat("the driver reported error ", error, " while drawing"));
        }
        return to_image(pixels, static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y),
                        state_->magnification);
    });
}

}  // namespace sinew
