#pragma once

#include <epoxy/gl.h>

#include <array>
#include <cstddef>

namespace sinew::detail::gl {

inline void set_enabled(GLenum capability, bool is_on) noexcept {
    is_on ? glEnable(capability) : glDisable(capability);
}

/// Notes all of the host's state that the renderer changes, sets what every call relies on, and puts
/// the host's back when it goes.
class SavedState {
public:
    /// OpenGL 3.3 promises 16 units in each stage, and 36 uniform bindings.
    static constexpr std::size_t texture_units = 14;
    static constexpr std::size_t uniform_bindings = 2;

    SavedState() noexcept;
    SavedState(const SavedState&) = delete;
    SavedState& operator=(const SavedState&) = delete;
    ~SavedState();

private:
    static constexpr std::array<GLenum, 7> capabilities{GL_BLEND,
                                                        GL_CULL_FACE,
                                                        GL_DEPTH_TEST,
                                                        GL_FRAMEBUFFER_SRGB,
                                                        GL_PRIMITIVE_RESTART,
                                                        GL_RASTERIZER_DISCARD,
                                                        GL_SAMPLE_ALPHA_TO_COVERAGE};
    static constexpr std::array<GLenum, 4> unpacking{GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
                                                     GL_UNPACK_SKIP_ROWS};

    /// The value that a piece of state has when this is made.
    struct Value {
        explicit Value(GLenum name) noexcept;
        GLuint value;
    };

    struct Unit {
        GLuint image = 0;
        GLuint table = 0;
        GLuint sampler = 0;
    };

    struct Range {
        GLint buffer = 0;
        GLint64 start = 0;
        GLint64 size = 0;

        void save(GLuint index, GLenum binding_name, GLenum start_name, GLenum size_name) noexcept;
        void restore(GLenum target, GLuint index) const noexcept;
    };

    void restore_bindings() const noexcept;

    Value program_{GL_CURRENT_PROGRAM};
    Value vertex_array_{GL_VERTEX_ARRAY_BINDING};
    Value array_buffer_{GL_ARRAY_BUFFER_BINDING};
    Value uniform_buffer_{GL_UNIFORM_BUFFER_BINDING};
    Value feedback_buffer_{GL_TRANSFORM_FEEDBACK_BUFFER_BINDING};
    Value unpack_buffer_{GL_PIXEL_UNPACK_BUFFER_BINDING};
    Value active_texture_{GL_ACTIVE_TEXTURE};
    Value source_color_{GL_BLEND_SRC_RGB};
    Value target_color_{GL_BLEND_DST_RGB};
    Value source_alpha_{GL_BLEND_SRC_ALPHA};
    Value target_alpha_{GL_BLEND_DST_ALPHA};
    Value color_equation_{GL_BLEND_EQUATION_RGB};
    Value alpha_equation_{GL_BLEND_EQUATION_ALPHA};
    Value depth_mask_{GL_DEPTH_WRITEMASK};
    Value depth_function_{GL_DEPTH_FUNC};
    Value cull_mode_{GL_CULL_FACE_MODE};
    Value front_face_{GL_FRONT_FACE};
    std::array<bool, capabilities.size()> enabled_{};
    std::array<GLint, unpacking.size()> unpack_values_{};
    std::array<Unit, texture_units> units_{};
    std::array<Range, uniform_bindings> uniform_ranges_{};
    Range feedback_range_{};
};

}  // namespace sinew::detail::gl
