#pragma once

#include <sinew/core/file_source.hpp>
#include <sinew/core/index.hpp>
#include <sinew/core/transform.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace sinew {

/// An image that is still encoded: a path, bytes, or both.
struct Texture {
    std::string name{};
    std::string path{};                    ///< Relative to the model, for a `FileSource`.
    std::shared_ptr<const Bytes> bytes{};  ///< Shared between models, never copied.
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };
enum class Filter : std::uint8_t { linear, nearest };

/// Scales UVs, turns them counter-clockwise as seen on the image, then offsets them.
struct UvTransform {
    glm::vec2 offset{0.0F};
    glm::vec2 scale{1.0F};
    float rotation = 0.0F;  ///< Radians.
};

/// One use of a texture by a material.
struct TextureMap {
    TextureIndex texture{};  ///< None: the material has no such map.
    std::uint8_t uv_set = 0;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    Filter filter = Filter::linear;
    UvTransform transform{};
};

/// The numbers of a material that morphs can change. All are floats.
struct SINEW_API MaterialValues {
    glm::vec4 base_color{1.0F};
    glm::vec3 emissive{0.0F};
    glm::vec3 specular{0.0F};
    float specular_power = 1.0F;
    glm::vec3 ambient{0.0F};
    glm::vec3 shade_color{1.0F};  ///< Toon: multiplies the unlit side.
    glm::vec3 rim_color{0.0F};
    glm::vec4 outline_color{0.0F, 0.0F, 0.0F, 1.0F};
    float outline_width = 0.0F;  ///< Metres.
    glm::vec4 base_map_tint{1.0F};
    glm::vec4 sphere_map_tint{1.0F};
    glm::vec4 ramp_tint{1.0F};
    glm::vec2 uv_offset{0.0F};  ///< With `uv_scale`, applied after each map's own transform.
    glm::vec2 uv_scale{1.0F};

    /// Every number set to `value`: 1 starts a factor, and 0 a term.
    [[nodiscard]] static MaterialValues filled(float value) noexcept;
};

enum class AlphaMode : std::uint8_t {
    opaque,
    mask,           ///< Cut out below `alpha_cutoff`.
    blend,          ///< Blended after all that writes depth, without writing it.
    ordered_blend,  ///< Blended in the order of sections, writing depth.
};

enum class Shading : std::uint8_t { pbr, toon, unlit };

/// How the numbers of a material's colours are encoded. Colour textures are always sRGB.
enum class ColorSpace : std::uint8_t { linear, srgb };

struct PbrValues {
    float metallic = 0.0F;
    float roughness = 1.0F;
    float occlusion_strength = 1.0F;
    TextureMap metallic_roughness_map{};  ///< Roughness in green, metal in blue.
    TextureMap occlusion_map{};
};

/// What the sphere map does. A `layer` is looked up by UV, not by normal, and multiplies.
enum class SphereMode : std::uint8_t { multiply, add, layer };

struct ToonValues {
    TextureMap ramp{};            ///< Lit at the top, shaded at the bottom.
    std::uint8_t stock_ramp = 0;  ///< 1 to 10: one of the renderer's own ramps. 0: none.
    TextureMap sphere_map{};
    SphereMode sphere_mode = SphereMode::multiply;
    bool outline = false;
    TextureMap shade_map{};  ///< If any, it times `shade_color` is the unlit side's whole colour.
    /// Without a ramp: light meets shade where the cosine to the light, plus this, is 0.
    float shade_shift = 0.0F;
    float shade_hardness = 0.9F;  ///< Of that edge: 0 fades over the whole body, and 1 is a line.
    /// Whether `shade_color` replaces the base colour on the unlit side, rather than multiplying it.
    bool shade_replaces_base = false;
    /// Above 0, the rim is `rim_color` times `(1 - cosine to the eye + rim_lift)` to this power, added
    /// to the colour. At 0 it has the renderer's own shape.
    float rim_power = 0.0F;
    float rim_lift = 0.0F;
    TextureMap rim_map{};            ///< Multiplies the rim and an added sphere map.
    TextureMap outline_width_map{};  ///< Its green multiplies the outline's width.
    bool outline_on_screen = false;  ///< The outline's width is a share of the picture's height, not metres.
};

/// One picture of a flipbook.
struct MaterialFrame {
    TextureIndex texture{};     ///< Replaces the base map's texture. None keeps it.
    glm::vec2 uv_offset{0.0F};  ///< Added to `MaterialValues::uv_offset`.
};

/// How a section is drawn. A renderer takes the parts that its `shading` calls for.
struct Material {
    std::string name{};
    MaterialValues values{};
    TextureMap base_map{};
    Shading shading = Shading::pbr;
    ColorSpace color_space = ColorSpace::linear;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool casts_shadow = true;
    bool receives_shadow = true;
    TextureMap normal_map{};
    float normal_scale = 1.0F;
    TextureMap emissive_map{};
    PbrValues pbr{};
    ToonValues toon{};
    std::vector<MaterialFrame> frames{};  ///< Chosen by a channel of the pose.
    std::string second_name{};
};

}  // namespace sinew
