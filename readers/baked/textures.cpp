#include "readers/baked/textures.hpp"

#include "src/tolerating.hpp"

#include <sinew/readers/io/folder_source.hpp>

#include <map>

namespace sinew::detail::baked {
namespace {

void warn_of(const Texture& texture, std::string cause, Report& report) {
    report.warn(Code::missing_texture, concat("texture ", quote(texture.path)), std::move(cause));
}

std::shared_ptr<const Bytes> fetch_image(const Texture& texture, const BakedOptions& options, Report& report) {
    if (options.files == nullptr || !options.files->contains(texture.path)) {
        warn_of(texture, "only its path is stored, as its image is not at hand", report);
        return nullptr;
    }
    return std::make_shared<const Bytes>(report.take(options.files->read(texture.path, options.limits.max_file_bytes)));
}

}  // namespace

void place_textures(std::span<Texture> textures, const BakedOptions& options, Report& report) {
    std::map<std::string_view, std::shared_ptr<const Bytes>> fetched;
    for (Texture& texture : textures) {
        if (texture.path.empty()) {
            continue;
        }
        if (options.textures_outside) {
            texture.bytes = nullptr;
        } else if (!texture.bytes) {
            const auto [entry, is_new] = fetched.try_emplace(texture.path);
            if (is_new) {
                entry->second = fetch_image(texture, options, report);
            }
            texture.bytes = entry->second;
        }
    }
}

void check_outside_textures(std::span<const Texture> textures, std::string_view folder, const Limits& limits,
                            Report& report) {
    const FolderSource files{folder};
    for (const Texture& texture : textures) {
        if (texture.path.empty()) {
            continue;
        }
        if (!files.contains(texture.path)) {
            warn_of(texture, "it stays outside, but is not at that path from the new file's folder", report);
        } else if (texture.bytes) {
            const Result<Bytes> found = files.read(texture.path, limits.max_file_bytes);
            if (!succeeded(found) || *found != *texture.bytes) {
                warn_of(texture, "it stays outside, but from the new file's folder that path is another image", report);
            }
        }
    }
}

}  // namespace sinew::detail::baked
