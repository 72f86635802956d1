#pragma once

#include "readers/blockbench/cube.hpp"
#include "readers/blockbench/editor_space.hpp"

#include <sinew/core/model.hpp>

#include <span>
#include <string>
#include <vector>

namespace sinew::detail::blockbench {

/// A pivot in the editor's units, as if no group were rotated, and its rotation in degrees.
struct Pivot {
    glm::vec3 origin{0.0F};
    glm::vec3 rotation{0.0F};
};

/// Puts groups, polygons, locators and hit boxes into a ModelBuilder, in Sinew's space and bound at rest.
/// Add all groups and textures before the first element.
class ModelWriter {
public:
    /// `uv_size` is what the UVs of untextured faces span.
    ModelWriter(ModelBuilder& model, const EditorSpace& space, const glm::vec2& uv_size, bool double_sided,
                const Limits& limits);

    BoneIndex add_group(std::string name, BoneIndex parent, const Pivot& pivot);
    void add_locator(std::string name, BoneIndex group, const Pivot& pivot);
    void add_hit_box(std::string name, BoneIndex group, const Box& box);

    /// Adds the next `FaceTexture`, with a material for it. `uv_size` is what the whole image spans.
    Material& add_texture(Texture texture, const glm::vec2& uv_size);

    /// Adds a section of that name for each texture in use. It reorders `polygons`.
    void add_element(std::string_view name, BoneIndex group, std::span<Polygon> polygons);

private:
    struct Group {
        glm::vec3 origin{0.0F};  ///< In the editor's units.
        glm::mat4 rest{1.0F};    ///< In model space.
    };

    [[nodiscard]] Group group_of(BoneIndex bone) const { return bone.valid() ? groups_[bone] : Group{}; }
    [[nodiscard]] Transform offset_in(BoneIndex group, const Pivot& pivot) const;
    Material& add_material(std::string name);
    MaterialIndex material_of(FaceTexture texture);
    PaletteIndex entry_of(BoneIndex group);
    void add_polygon(const Polygon& polygon, const Group& group, PaletteIndex entry);

    ModelBuilder& model_;
    EditorSpace space_;
    glm::vec2 plain_uv_size_;
    bool double_sided_;
    Limits limits_;
    std::vector<Group> groups_;
    std::vector<glm::vec2> uv_sizes_;
};

}  // namespace sinew::detail::blockbench
