#include "readers/gltf/textures.hpp"

#include "readers/io/data_url.hpp"

namespace sinew::detail::gltf {
namespace {

// OpenGL's numbers, which glTF uses.
constexpr int gl_nearest = 9728;
constexpr int gl_repeat = 10497;
constexpr int gl_clamp_to_edge = 33071;
constexpr int gl_mirrored_repeat = 33648;

Wrap read_wrap(json::Value mode) {
    switch (const int number = mode.get(gl_repeat)) {
        case gl_repeat: return Wrap::repeat;
        case gl_clamp_to_edge: return Wrap::clamp;
        case gl_mirrored_repeat: return Wrap::mirror;
        default: mode.warn(Code::malformed, concat(number, " is not a wrap mode; the texture repeats"));
    }
    return Wrap::repeat;
}

Texture read_image(json::Value image, Buffers& buffers) {
    const auto [name, uri, view] = image.pick("name", "uri", "bufferView");
    Texture texture{.name = name.get<std::string>()};
    if (view) {
        const std::span<const std::byte> bytes = buffers.view(view).bytes;
        texture.bytes = std::make_shared<const Bytes>(bytes.begin(), bytes.end());
    } else if (!uri) {
        image.warn(Code::missing_texture, "the image has neither a uri nor a bufferView");
    } else if (!is_data_url(uri.as<std::string_view>())) {
        texture.path = path_of_uri(uri);
    } else if (std::optional<Bytes> bytes = decode_data_url(uri.as<std::string_view>())) {
        texture.bytes = std::make_shared<const Bytes>(*std::move(bytes));
    } else {
        uri.warn(Code::missing_texture, "the data URI does not decode; the image is left empty");
    }
    return texture;
}

/// A map with no image yet.
TextureMap read_sampler(json::Value sampler) {
    const auto [wrap_u, wrap_v, filter] = sampler.pick("wrapS", "wrapT", "magFilter");
    return {.wrap_u = read_wrap(wrap_u),
            .wrap_v = read_wrap(wrap_v),
            .filter = filter.get(0) == gl_nearest ? Filter::nearest : Filter::linear};
}

TextureIndex find_image(json::Value texture, const Table& images) {
    auto [source, extensions] = texture.pick("source", "extensions");
    for (const std::string_view extension : image_extensions) {
        source = source ? source : extensions[extension]["source"];
    }
    if (!source) {
        texture.warn(Code::missing_texture, "the texture has no image");
    }
    const std::optional<std::uint32_t> image = images.find(source);
    return image ? TextureIndex{*image} : TextureIndex{};
}

}  // namespace

Textures::Textures(json::Value root, Buffers& buffers, Budget& budget)
    : images_(root, "images"), buffers_(buffers), textures_(root, "textures") {
    for (std::size_t image = 0; image < images_.size(); ++image) {
        const json::Value view = images_[image]["bufferView"];
        budget.claim_bytes(sizeof(Texture) + (view ? buffers.view(view).bytes.size() : 0), images_[image]);
    }
    const Table samplers{root, "samplers"};
    std::vector<TextureMap> sampled;
    sampled.reserve(samplers.size());
    for (std::size_t sampler = 0; sampler < samplers.size(); ++sampler) {
        sampled.push_back(read_sampler(samplers[sampler]));
    }
    for (std::size_t texture = 0; texture < textures_.size(); ++texture) {
        const std::optional<std::uint32_t> sampler = samplers.find(textures_[texture]["sampler"]);
        maps_.push_back(sampler ? sampled[*sampler] : TextureMap{});
        maps_.back().texture = find_image(textures_[texture], images_);
    }
}

std::vector<Texture> Textures::read_images() const {
    std::vector<Texture> textures;
    textures.reserve(images_.size());
    for (std::size_t image = 0; image < images_.size(); ++image) {
        textures.push_back(read_image(images_[image], buffers_));
    }
    return textures;
}

TextureMap Textures::map_of(json::Value reference) const {
    const std::optional<std::uint32_t> texture = textures_.find(reference);
    return texture ? maps_[*texture] : TextureMap{};
}

TextureMap Textures::read_map(json::Value info) const {
    const auto [index, uv_set, extensions] = info.pick("index", "texCoord", "extensions");
    TextureMap map = map_of(index);
    if (!map.texture.valid()) {
        return map;
    }
    const auto [offset, scale, rotation, other_uv_set] =
        extensions["KHR_texture_transform"].pick("offset", "scale", "rotation", "texCoord");
    map.transform = {offset.get(glm::vec2{0.0F}), scale.get(glm::vec2{1.0F}), rotation.get(0.0F)};
    map.uv_set = other_uv_set.get(uv_set.get(std::uint8_t{0}));
    return map;
}

}  // namespace sinew::detail::gltf
