#pragma once

#include <sinew/runtime/crowd.hpp>
#include <sinew/runtime/render/scene.hpp>

#include <string_view>
#include <utility>
#include <vector>

namespace example {

/// A camera in the world, with +Y up.
struct View {
    glm::vec3 eye{0.0F, 1.0F, 5.0F};
    glm::vec3 target{0.0F, 1.0F, 0.0F};
    float field_of_view = 0.5F;  ///< From the bottom of the picture to its top, in radians.
};

/// Moments of a scene, drawn in rows into one PNG. It needs no display.
class ContactSheet {
public:
    /// `cell` is the size of one moment, in pixels.
    ContactSheet(std::uint32_t columns, const glm::uvec2& cell) noexcept : columns_(columns), cell_(cell) {}

    /// Keeps the instances as they now stand, for the next cell. Their models must last until `write`.
    void add(const View& view, const std::vector<const sinew::Instance*>& instances,
             std::vector<sinew::Line> lines = {});

    /// Adds a crowd to the last cell. It is drawn as it stands at `write`, and must last until then.
    void add_to_last(const sinew::Crowd& crowd) noexcept { moments_.back().crowd = &crowd; }

    /// Fails if Sinew was built without its renderer, or if there is no OpenGL driver.
    sinew::Status write(std::string_view path) const;

private:
    struct Moment {
        View view{};
        std::vector<std::pair<const sinew::Model*, sinew::FrameData>> frames{};
        std::vector<sinew::Line> lines{};
        const sinew::Crowd* crowd = nullptr;
    };

    [[nodiscard]] sinew::Image draw() const;

    std::uint32_t columns_;
    glm::uvec2 cell_;
    std::vector<Moment> moments_;
};

}  // namespace example
