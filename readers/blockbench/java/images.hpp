#pragma once

#include "readers/blockbench/java/assets.hpp"
#include "readers/blockbench/java/mcmeta.hpp"
#include "readers/blockbench/java/model_file.hpp"
#include "readers/blockbench/model_writer.hpp"

#include <sinew/core/clip.hpp>

namespace sinew::detail::blockbench::java {

/// The images that a model's texture variables lead to. Each is added to the writer on first use.
class Images {
public:
    Images(const ModelFile& model, Assets& assets, ModelWriter& writer, Report& report) noexcept
        : model_(model), assets_(assets), writer_(writer), report_(report) {}

    /// Nothing, and a warning, for a variable that leads to no location.
    [[nodiscard]] FaceTexture find(const std::string& variable);

    /// Of one frame. An image that can't be read is one pixel.
    [[nodiscard]] glm::uvec2 pixels_of(std::size_t texture) const { return pixels_[texture]; }

    /// A looping clip for each flipbook found so far.
    [[nodiscard]] const std::vector<ClipPtr>& clips() const noexcept { return clips_; }

private:
    [[nodiscard]] std::optional<std::string_view> follow(std::string_view variable) const;
    void add(std::string_view name);
    [[nodiscard]] Texture read_texture(std::string_view name);
    [[nodiscard]] Animation read_animation(const std::string& image_path, const glm::uvec2& pixels);

    const ModelFile& model_;
    Assets& assets_;
    ModelWriter& writer_;
    Report& report_;
    std::map<std::string, FaceTexture> by_variable_;
    std::map<std::string, std::size_t> by_file_;
    std::vector<glm::uvec2> pixels_;
    std::vector<ClipPtr> clips_;
};

}  // namespace sinew::detail::blockbench::java
