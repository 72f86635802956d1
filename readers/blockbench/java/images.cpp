#include "readers/blockbench/java/images.hpp"

#include "readers/blockbench/png_size.hpp"

namespace sinew::detail::blockbench::java {

FaceTexture Images::find(const std::string& variable) {
    const auto [entry, is_new] = by_variable_.try_emplace(variable);
    if (!is_new) {
        return entry->second;
    }
    const std::optional<std::string_view> name = follow(variable);
    if (!name) {
        return std::nullopt;
    }
    const std::string file = Location{*name}.texture_file();
    if (!stays_inside(file)) {
        report_.warn(Code::path_refused, concat("texture ", quote(*name)),
                     "it leads out of the pack's assets; its faces are left plain");
        return std::nullopt;
    }
    const auto [image, is_new_image] = by_file_.try_emplace(file, pixels_.size());
    if (is_new_image) {
        add(*name);
    }
    entry->second = image->second;
    return entry->second;
}

std::optional<std::string_view> Images::follow(std::string_view variable) const {
    const std::string place = concat("texture ", quote(concat('#', variable)));
    for (std::uint32_t step = 0; step < assets_.limits().max_depth; ++step) {
        const auto found = model_.variables.find(variable);
        if (found == model_.variables.end() || found->second.empty()) {
            report_.warn(Code::missing_texture, place,
                         concat("neither the model nor a parent sets ", quote(variable), "; its faces are left plain"));
            return std::nullopt;
        }
        // Many variables may lead down one long way.
        assets_.budget().claim(sizeof(Variables::value_type) + 8 * found->second.size(),
                               [&] { return std::string_view{place}; });
        if (!found->second.starts_with('#')) {
            return found->second;
        }
        variable = std::string_view{found->second}.substr(1);
    }
    report_.warn(Code::cycle, place, "the variables form a loop; its faces are left plain");
    return std::nullopt;
}

void Images::add(std::string_view name) {
    assets_.budget().claim(sizeof(Texture) + sizeof(Material));
    Texture texture = read_texture(name);
    const std::optional<glm::vec2> size = texture.bytes ? png_size(*texture.bytes) : std::nullopt;
    // The decoder will refuse an image past the limit, so its size is not believed either.
    const bool has_size = size && std::min(size->x, size->y) >= 1.0F &&
                          double{std::max(size->x, size->y)} <= std::min(assets_.limits().max_image_side, 1U << 24U);
    const glm::uvec2 pixels = has_size ? glm::uvec2{*size} : glm::uvec2{1U};
    Animation animation = has_size ? read_animation(texture.path, pixels) : Animation{};

    Material& material = writer_.add_texture(std::move(texture), block_size * glm::vec2{animation.grid});
    material.frames = std::move(animation.frames);
    if (model_.render_type.ends_with("translucent")) {
        material.alpha_mode = AlphaMode::ordered_blend;
    }
    if (material.frames.size() > 1) {
        const Target target{.name = material.name, .index = static_cast<std::uint32_t>(pixels_.size())};
        clips_.push_back(report_.take(flipbook_clip(target, animation.order).build()));
    }
    pixels_.push_back(pixels / animation.grid);
}

/// A model that is in no pack yet often has its images right beside it.
Texture Images::read_texture(std::string_view name) {
    const std::string in_pack = Location{name}.texture_file();
    Texture texture;
    texture.name = name;
    texture.path = in_pack;
    for (const std::string& path : {in_pack, in_pack.substr(in_pack.rfind('/') + 1)}) {
        if (std::optional<Bytes> bytes = assets_.read(path)) {
            texture.path = path;
            texture.bytes = std::make_shared<const Bytes>(*std::move(bytes));
            break;
        }
    }
    return texture;
}

Animation Images::read_animation(const std::string& image_path, const glm::uvec2& pixels) {
    const std::string path = image_path + ".mcmeta";
    const std::optional<Bytes> bytes = assets_.read(path);
    const auto read = [&](json::Value root) { return read_mcmeta(root, pixels, assets_.budget()); };
    return bytes ? assets_.parse(*bytes, path, read) : Animation{};
}

}  // namespace sinew::detail::blockbench::java
