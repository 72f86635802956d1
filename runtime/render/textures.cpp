#include "runtime/render/textures.hpp"

#include <algorithm>

namespace sinew::detail::gl {

Texture upload(const Image& image) {
    const auto most = static_cast<std::uint32_t>(get_integer(GL_MAX_TEXTURE_SIZE));
    const std::string size = concat("the image is ", image.width, " by ", image.height, " pixels");
    // OpenGL 3.3 promises only 1,024 pixels a side.
    if (std::max(image.width, image.height) > most) {
        fail(Code::limit_exceeded, {}, concat(size, ", and the driver allows ", most, " a side"));
    }
    if (image.rgba.empty() || image.rgba.size() != std::size_t{4} * image.width * image.height) {
        fail(Code::invalid_size, {}, concat(size, ", but has ", image.rgba.size(), " bytes"));
    }
    Texture texture;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(image.width), static_cast<GLsizei>(image.height), 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

GLuint ModelTextures::get(TextureIndex index, Report& report) {
    if (index >= slots_.size()) {
        return 0;
    }
    Slot& slot = slots_[index];
    if (!std::exchange(slot.is_tried, true)) {
        const sinew::Texture& source = model_.textures()[index];
        try {
            if (!source.bytes) {
                fail(Code::missing_texture, {}, "its file was not read");
            }
            const Image image = report.take(decoder_.decode(*source.bytes, limits_));
            slot.texture = upload(image);
            for (std::size_t alpha = 3; slot.is_opaque && alpha < image.rgba.size(); alpha += 4) {
                slot.is_opaque = image.rgba[alpha] == 255;
            }
        } catch (...) {
            const Diagnostic error = report.current_error();
            report.warn(error.code, item_place("texture", index, source.path.empty() ? source.name : source.path),
                        concat(error.cause, "; drawn without it"));
        }
    }
    return slot.texture ? slot.texture->name() : 0;
}

bool ModelTextures::is_opaque(TextureIndex index, Report& report) {
    return get(index, report) == 0 || slots_[index].is_opaque;
}

Samplers::Samplers() noexcept {
    constexpr std::array wraps{std::pair{Wrap::repeat, GL_REPEAT}, std::pair{Wrap::clamp, GL_CLAMP_TO_EDGE},
                               std::pair{Wrap::mirror, GL_MIRRORED_REPEAT}};
    for (const auto& [wrap_u, mode_u] : wraps) {
        for (const auto& [wrap_v, mode_v] : wraps) {
            for (const Filter filter : {Filter::linear, Filter::nearest}) {
                const GLuint sampler = get(wrap_u, wrap_v, filter);
                const bool is_linear = filter == Filter::linear;
                glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, mode_u);
                glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, mode_v);
                glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, is_linear ? GL_LINEAR : GL_NEAREST);
                // Pixel art is packed without margins, so its mipmaps would mix neighbouring faces.
                glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, is_linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST);
            }
        }
    }
}

GLuint Samplers::get(Wrap wrap_u, Wrap wrap_v, Filter filter) const noexcept {
    const std::size_t wraps = 3 * static_cast<std::size_t>(wrap_u) + static_cast<std::size_t>(wrap_v);
    return samplers_[2 * wraps + static_cast<std::size_t>(filter)].name();
}

}  // namespace sinew::detail::gl
