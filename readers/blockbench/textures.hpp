#pragma once

#include "readers/blockbench/model_writer.hpp"
#include "readers/blockbench/project.hpp"

#include <string_view>
#include <unordered_map>
#include <vector>

namespace sinew::detail::blockbench {

/// A project's textures, as its faces name them.
class TextureList {
public:
    /// Reads them into the model.
    TextureList(Project& project, ModelWriter& writer);

    /// What a face's `texture` stands for. One that doesn't exist gives a warning and no texture.
    [[nodiscard]] FaceTexture find(json::Value reference) const;

    /// A looping clip for each texture that is a flipbook.
    [[nodiscard]] const std::vector<ClipBuilder>& flipbook_clips() const noexcept { return flipbook_clips_; }

private:
    void read_texture(json::Value entry, Project& project, ModelWriter& writer);

    std::vector<ClipBuilder> flipbook_clips_;
    std::size_t count_ = 0;
    FaceTexture only_;  // In a format with a single texture.
    std::unordered_map<std::string_view, std::size_t> by_uuid_;
};

}  // namespace sinew::detail::blockbench
