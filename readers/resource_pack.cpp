#include "readers/resource_pack.hpp"

#include "readers/io/native_path.hpp"
#include "readers/pack_files.hpp"

#include <sinew/readers/blockbench/java.hpp>
#include <sinew/readers/io/folder_source.hpp>

namespace sinew::detail {
namespace {

/// "a/assets/" of "a/assets/mod/models/block/". The top of a pack may be that folder under any name.
std::optional<std::string> assets_above(std::string_view folder) {
    const std::string lower = ascii_lower(folder);
    for (std::size_t end = lower.size(); end > 0 && (end = lower.rfind("/models/", end - 1)) != std::string::npos;) {
        const std::string_view above = folder_of(std::string_view{lower}.substr(0, end));
        if (above.empty() || concat('/', above).ends_with("/assets/")) {
            return std::string{folder.substr(0, above.size())};
        }
    }
    return std::nullopt;
}

/// With `/` between its parts and at its end.
std::string absolute_folder(const std::string& folder) {
    std::error_code ignored;
    const std::u8string path = (std::filesystem::absolute(native_path(folder.empty() ? "." : folder), ignored) / "")
                                   .lexically_normal()
                                   .generic_u8string();
    return {path.begin(), path.end()};
}

}  // namespace

std::optional<ResourcePack> find_resource_pack(const Origin& origin, const ReadOptions& options) {
    const bool is_on_disk =
        origin.kind == Origin::Kind::own_path && origin.files != nullptr && options.files == nullptr;
    if (!is_on_disk && origin.kind != Origin::Kind::pack) {
        return std::nullopt;
    }
    const std::string folder = is_on_disk ? absolute_folder(origin.root) : origin.folder;
    const std::optional<std::string> assets = assets_above(folder);
    if (!assets || (is_on_disk && assets->empty()) || !is_java_model(origin.bytes)) {
        return std::nullopt;
    }
    ResourcePack pack;
    pack.origin = origin;
    pack.origin.borrows_textures = true;
    if (is_on_disk) {
        pack.folder = std::make_unique<const FolderSource>(*assets);
        pack.origin.files = pack.folder.get();
        pack.origin.root = *assets;
        pack.origin.terms = origin.terms.empty() ? "" : folder.substr(assets->size()) + origin.terms;
    } else {
        pack.origin.folder = *assets;
    }
    return pack;
}

}  // namespace sinew::detail
