#include <sinew/readers/textures.hpp>

#include "src/material_textures.hpp"
#include "src/report.hpp"

#include <set>
#include <unordered_set>

namespace sinew {

Result<std::vector<TextureIndex>> find_drawn_textures(const Model& model) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        std::vector<bool> is_seen(model.materials().size());
        std::set<std::size_t> textures;
        for (const Section& section : model.mesh().sections) {
            if (section.index_count != 0 && !is_seen[section.material]) {
                is_seen[section.material] = true;
                detail::for_each_texture(model.materials()[section.material],
                                         [&](TextureIndex texture) { textures.insert(texture); });
            }
        }
        textures.erase(TextureIndex{});
        return std::vector<TextureIndex>(textures.begin(), textures.end());
    });
}

Result<std::vector<std::string>> find_missing_textures(const Model& model, const FileSource& files) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        std::vector<std::string> missing;
        std::unordered_set<std::string_view> seen;
        for (const Texture& texture : model.textures()) {
            const std::string& path = texture.path;
            if (!texture.bytes && !path.empty() && seen.insert(path).second && !files.contains(path)) {
                missing.push_back(path);
            }
        }
        return missing;
    });
}

}  // namespace sinew
