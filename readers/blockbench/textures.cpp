#include "readers/blockbench/textures.hpp"

#include "readers/blockbench/flipbooks.hpp"
#include "readers/blockbench/png_size.hpp"
#include "readers/io/data_url.hpp"
#include "src/tolerating.hpp"

namespace sinew::detail::blockbench {
namespace {

/// The image's place beside the project. `path`, the author's own absolute one, is never used.
std::string relative_path(json::Value entry, const Project& project) {
    const auto [stated, name] = entry.pick("relative_path", "name");
    auto path = stated.get<std::string_view>();
    // It used to start from the project file as if that were a folder.
    if (project.version < Version{4, 10} && (path.starts_with("../") || path.starts_with("..\\"))) {
        path.remove_prefix(3);
    }
    return std::string{path.empty() ? name.get<std::string_view>() : path};
}

Texture read_image(json::Value entry, Project& project) {
    const auto [name, source] = entry.pick("name", "source");
    Texture texture{.name = name.get<std::string>()};
    std::optional<Bytes> bytes;
    if (const auto url = source.get<std::string_view>(); is_data_url(url)) {
        bytes = decode_data_url(url);
        if (!bytes) {
            source.warn(Code::malformed, "the embedded image is no valid data URL");
        }
    }
    if (!bytes) {
        texture.path = relative_path(entry, project);
    }
    if (!bytes && project.options.files != nullptr) {
        Result<Bytes> file = project.options.files->read(texture.path, project.options.limits.max_file_bytes);
        if (succeeded(file)) {
            project.budget.claim_file(texture.path, file->size());
            bytes = *std::move(file);
        } else {
            entry.warn(Code::missing_texture, concat(quote(texture.path), " can't be read: ", file.error().cause));
        }
    }
    if (bytes) {
        texture.bytes = std::make_shared<const Bytes>(*std::move(bytes));
    }
    return texture;
}

void read_appearance(json::Value entry, Material& material) {
    const auto [render_mode, render_sides, wrap_mode] = entry.pick("render_mode", "render_sides", "wrap_mode");
    if (const auto sides = render_sides.get<std::string_view>(); sides == "front" || sides == "double") {
        material.double_sided = sides == "double";
    }
    if (wrap_mode.get<std::string_view>() == "repeat") {
        material.base_map.wrap_u = Wrap::repeat;
        material.base_map.wrap_v = Wrap::repeat;
    }
    const auto mode = render_mode.get<std::string_view>();
    if (mode == "emissive") {
        material.shading = Shading::unlit;
    } else if (mode == "additive" || mode == "layered") {
        render_mode.warn(Code::unsupported, concat("the ", mode, " mode is drawn as the default one"));
    }
}

}  // namespace

void TextureList::read_texture(json::Value entry, Project& project, ModelWriter& writer) {
    project.budget.claim(sizeof(Texture) + sizeof(Material));
    Texture texture = read_image(entry, project);
    const auto [uv_width, uv_height, width, height] = entry.pick("uv_width", "uv_height", "width", "height");
    const glm::vec2 uv_size =
        project.format.texture_uv_sizes ? read_uv_size(uv_width, uv_height, project.resolution) : project.resolution;

    const std::optional<glm::vec2> image_size = texture.bytes ? png_size(*texture.bytes) : std::nullopt;
    const std::uint32_t frames =
        frame_count(uv_size, image_size.value_or(glm::vec2{read_number(width), read_number(height)}));
    Material& material = writer.add_texture(std::move(texture), uv_size * glm::vec2{1, frames});
    read_appearance(entry, material);
    if (frames > 1) {
        project.budget.claim(frames * sizeof(MaterialFrame));
        material.frames = stacked_frames(frames);
        const Target target{.name = material.name, .index = static_cast<std::uint32_t>(count_)};
        flipbook_clips_.push_back(flipbook_clip(target, read_frame_order(entry, frames, project)));
    }
}

TextureList::TextureList(Project& project, ModelWriter& writer) {
    for (const json::Value entry : project.root["textures"].elements()) {
        read_texture(entry, project, writer);
        const auto [uuid, use_as_default] = entry.pick("uuid", "use_as_default");
        by_uuid_.emplace(uuid.get<std::string_view>(), count_);
        if (project.format.single_texture && (count_ == 0 || use_as_default.get(false))) {
            only_ = count_;
        }
        ++count_;
    }
}

FaceTexture TextureList::find(json::Value reference) const {
    if (only_ || !reference || reference.is_bool()) {
        return only_;
    }
    if (const std::optional<std::uint32_t> index = reference.try_as<std::uint32_t>(); index && *index < count_) {
        return *index;
    }
    if (reference.is_string()) {
        if (const auto found = by_uuid_.find(reference.as<std::string_view>()); found != by_uuid_.end()) {
            return found->second;
        }
    }
    reference.warn(Code::invalid_index, concat("it is none of the ", count_, " textures; the face is left plain"));
    return std::nullopt;
}

}  // namespace sinew::detail::blockbench
