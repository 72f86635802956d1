#pragma once

#include <string_view>

// Light is worked out in the eye's space and on sRGB numbers, for which toon ramps are painted.

namespace sinew::detail::gl {

/// These mirror the structs of surface_block.hpp.
inline constexpr std::string_view surface_blocks = R"glsl(
layout(std140) uniform Scene {
    mat4 normal_to_world;
    mat4 projection;
    vec3 light_direction;
    float rim_width;
    vec3 light_color;
    bool normals_as_color;
    vec3 world_rim_color;
};

const int base = 0, normals = 1, emission = 2, metal_roughness = 3, occlusion = 4, sphere = 5, ramp = 6;
const int shade = 7, rim_mask = 8, outline_mask = 9;
const int pbr = 0, toon = 1, unlit = 2;
const int opaque = 0, mask = 1;
const int multiply = 0, add = 1, layer = 2;

struct Map {
    vec3 u_row;
    int uv_slot;
    vec3 v_row;
    bool is_present;
};

layout(std140) uniform Surface {
    Map maps[10];
    vec4 outline_color;
    vec4 base_map_tint;
    vec4 sphere_map_tint;
    vec4 ramp_tint;
    vec3 emissive;
    float outline_width;
    vec3 specular;
    float specular_power;
    vec3 ambient;
    float alpha_cutoff;
    vec3 shade_color;
    float normal_scale;
    vec3 rim_color;
    float occlusion_strength;
    float metallic;
    float roughness;
    int shading;
    int alpha_mode;
    int sphere_mode;
    bool is_linear;
    float shade_shift;
    float shade_hardness;
    float rim_power;
    float rim_lift;
    bool shade_replaces_base;
    bool outline_on_screen;
};

uniform bool is_outline;

// Each of `first` and `last` holds two sets of UVs. `change` is the material's scale and offset.
vec2 uv_of(Map map, vec4 first, vec4 last, vec4 change) {
    vec4 pair = map.uv_slot < 2 ? first : last;
    vec3 uv = vec3((map.uv_slot & 1) == 0 ? pair.xy : pair.zw, 1.0);
    return vec2(dot(map.u_row, uv), dot(map.v_row, uv)) * change.xy + change.zw;
}
)glsl";

/// It follows a function `Vertex posed_vertex()`.
inline constexpr std::string_view surface_vertex_shader = R"glsl(
uniform sampler2D outline_widths;

layout(location = 6) in vec4 color;
layout(location = 7) in float outline_scale;
layout(location = 8) in mat4 model_to_eye;
layout(location = 12) in vec4 copy_base_color;
layout(location = 13) in vec4 copy_uv_change;

out vec3 eye_position;
out vec3 eye_normal;
out vec4 eye_tangent;
out vec4 vertex_color;
// At the rim of a multisampled face, a pixel's centre may lie on a neighbour's part of the texture.
centroid out vec4 first_uvs;
centroid out vec4 last_uvs;
flat out vec4 base_color;
flat out vec4 uv_change;

// How far the vertex moves along its normal, in the model's units.
float outline_swell(Vertex vertex) {
    float swell = outline_width * outline_scale;
    if (maps[outline_mask].is_present) {
        vec2 uv = uv_of(maps[outline_mask], vertex.first_uvs, vertex.last_uvs, copy_uv_change);
        swell *= textureLod(outline_widths, uv, 0.0).g;
    }
    if (outline_on_screen) {
        float depth = (projection * model_to_eye * vec4(vertex.position, 1.0)).w;
        float picture_height = 2.0 * depth / length(vec2(projection[0].y, projection[1].y));
        swell *= picture_height / length(model_to_eye[0].xyz);
    }
    return swell;
}

void main() {
    Vertex vertex = posed_vertex();
    mat3 axes = mat3(model_to_eye);
    float hand = hand_of(axes);
    float swell = is_outline ? outline_swell(vertex) : 0.0;
    eye_position = (model_to_eye * vec4(vertex.position + vertex.normal * swell, 1.0)).xyz;
    eye_normal = unit(cofactors(axes) * vertex.normal * hand);
    eye_tangent = vec4(unit(axes * vertex.tangent.xyz), vertex.tangent.w * hand);
    vertex_color = color;
    first_uvs = vertex.first_uvs;
    last_uvs = vertex.last_uvs;
    base_color = copy_base_color;
    uv_change = copy_uv_change;
    gl_Position = projection * vec4(eye_position, 1.0);
}
)glsl";

inline constexpr std::string_view surface_fragment_shader = R"glsl(
uniform sampler2D images[9];

in vec3 eye_position;
in vec3 eye_normal;
in vec4 eye_tangent;
in vec4 vertex_color;
centroid in vec4 first_uvs;
centroid in vec4 last_uvs;
flat in vec4 base_color;
flat in vec4 uv_change;
out vec4 result;

vec3 to_linear(vec3 c) { return mix(c / 12.92, pow((max(c, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }
vec3 to_srgb(vec3 c) { return mix(c * 12.92, 1.055 * pow(max(c, 1e-9), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)); }

// One of the material's colours as sRGB, alone and times a texel.
vec3 shown(vec3 color) { return is_linear ? to_srgb(color) : color; }
vec3 shown(vec3 color, vec3 texel) { return is_linear ? to_srgb(color * to_linear(texel)) : color * texel; }

// A tint's alpha fades its map out.
vec3 tinted(vec3 texel, vec4 tint) { return mix(vec3(1.0), texel * tint.rgb, tint.a); }

vec2 uv_of(Map map) { return uv_of(map, first_uvs, last_uvs, uv_change); }

vec4 look_up(sampler2D image, Map map) { return map.is_present ? texture(image, uv_of(map)) : vec4(1.0); }

// Where a mesh has no tangents, they follow the map's UVs across the face.
vec4 face_tangent(vec3 normal) {
    vec2 uv = uv_of(maps[normals]);
    mat2 slopes = mat2(dFdx(uv), dFdy(uv));
    mat2x3 edges = mat2x3(dFdx(eye_position), dFdy(eye_position)) * sign(determinant(slopes));
    vec3 right = unit(edges * unit(vec3(slopes[1].y, -slopes[0].y, 0.0)).xy);
    vec3 up = edges * vec2(slopes[1].x, -slopes[0].x);
    return vec4(right, dot(cross(normal, right), up));
}

vec3 surface_normal() {
    vec3 normal = unit(eye_normal);
    if (maps[normals].is_present) {
        vec4 derived = face_tangent(normal);
        vec4 tangent = dot(eye_tangent.xyz, eye_tangent.xyz) > 1e-6 ? eye_tangent : derived;
        vec3 right = unit(tangent.xyz - normal * dot(normal, tangent.xyz));
        vec3 up = cross(normal, right) * (tangent.w < 0.0 ? -1.0 : 1.0);
        vec3 texel = look_up(images[normals], maps[normals]).xyz * 2.0 - 1.0;
        normal = unit(mat3(right, up, normal) * vec3(texel.xy * normal_scale, texel.z));
    }
    return gl_FrontFacing ? normal : -normal;
}

// The colour in full light. Ambient colour makes up for as much as two fifths of the diffuse.
vec3 surface_color(vec3 texel) {
    vec3 color = base_color.rgb * (is_linear ? vertex_color.rgb : to_srgb(vertex_color.rgb));
    if (shading == toon) {
        color = min(color * (1.0 - clamp(max(ambient.r, max(ambient.g, ambient.b)), 0.0, 0.4)) + ambient, 1.0);
    }
    return shown(color, tinted(texel, base_map_tint));
}

// An sRGB colour in the material's own colour space, which `shown` undoes.
vec3 own(vec3 color) { return is_linear ? to_linear(color) : color; }

vec3 with_sphere_map(vec3 color, vec3 normal, vec3 rim_texel) {
    if (!maps[sphere].is_present) {
        return color;
    }
    vec2 uv = sphere_mode == layer ? uv_of(maps[sphere]) : 0.5 + normal.xy * vec2(0.5, -0.5);
    vec3 texel = texture(images[sphere], uv).rgb;
    return sphere_mode == add ? shown(own(color) + own(texel * rim_texel) * sphere_map_tint.rgb * sphere_map_tint.a)
                              : color * tinted(texel, sphere_map_tint);
}

// `lit` runs from 0 in the shade to 1 in the light. A shade that is a colour of its own lies under the sphere map.
vec3 with_shade(vec3 color, vec3 normal, vec3 rim_texel, float lit) {
    if (shade_replaces_base || maps[shade].is_present) {
        vec3 unlit_color = shade_color * own(look_up(images[shade], maps[shade]).rgb);
        // Authors leave such a shade black, and count on light from all around.
        return with_sphere_map(shown(mix(unlit_color, own(color), mix(0.1, 1.0, lit))), normal, rim_texel);
    }
    return with_sphere_map(color, normal, rim_texel) * mix(shown(shade_color), vec3(1.0), lit);
}

// Smooth surfaces get a highlight, and smooth metal mirrors a bright sky over a dark ground.
vec3 with_gloss(vec3 color, vec3 normal, vec3 to_eye, float glint, float lit) {
    vec4 texel = look_up(images[metal_roughness], maps[metal_roughness]);
    float rough = clamp(roughness * texel.g, 0.1, 1.0);
    float metal = clamp(metallic * texel.b, 0.0, 1.0);
    float height = (mat3(normal_to_world) * reflect(-to_eye, normal)).y;
    color *= mix(1.0, mix(0.45, 1.15, smoothstep(-rough, rough, height)), metal * (1.0 - rough));
    float highlight = smoothstep(0.35 - rough * 0.35, 0.45 + rough * 0.55, pow(glint, 2.0 / pow(rough, 4.0)));
    color += mix(vec3(0.3), 0.2 + 0.5 * color, metal) * highlight * (1.0 - rough) * (1.0 - rough) * lit;
    return color * mix(1.0, to_srgb(look_up(images[occlusion], maps[occlusion]).rrr).r, occlusion_strength);
}

vec3 in_light(vec3 color, vec3 normal) {
    vec3 to_eye = projection[2].w == 0.0 ? vec3(0.0, 0.0, 1.0) : unit(-eye_position);
    float facing = dot(normal, light_direction);
    float lit = clamp(0.5 + 0.5 * (facing + shade_shift) / max(1.0 - shade_hardness, 1e-4), 0.0, 1.0);
    float shine = smoothstep(-0.05, 0.05, facing);
    float glint = max(dot(normal, unit(light_direction + to_eye)), 1e-4);
    vec3 rim_texel = look_up(images[rim_mask], maps[rim_mask]).rgb;

    color = with_shade(color, normal, rim_texel, lit);
    if (maps[ramp].is_present) {
        color *= tinted(textureLod(images[ramp], vec2(0.0, 0.5 - 0.5 * facing), 0.0).rgb, ramp_tint);
    }
    if (shading == pbr) {
        color = with_gloss(color, normal, to_eye, glint, shine);
    } else if (specular_power > 0.0) {
        color += shown(specular) * 0.6 * pow(glint, specular_power) * shine;
    }
    vec3 edge_color = world_rim_color;
    if (rim_power > 0.0) {
        float edge = pow(clamp(1.0 - dot(normal, to_eye) + rim_lift, 0.0, 1.0), rim_power);
        color = shown(own(color) + rim_color * own(rim_texel) * edge);
    } else {
        edge_color += shown(rim_color, rim_texel);
    }
    float rim = 1.0 - smoothstep(0.6 * rim_width, rim_width + 1e-4, abs(dot(normal, to_eye)));
    // A flat face would be all rim or none, so only a curved one has it.
    rim *= smoothstep(0.0, 0.3, facing) * smoothstep(2e-6, 2e-5, length(fwidth(normal)));
    // It takes a share of what is left to white, so that pale skin doesn't burn out.
    return mix(color * light_color, vec3(1.0), min(edge_color, 1.0) * rim);
}

void main() {
    vec4 texel = look_up(images[base], maps[base]);
    float alpha = base_color.a * vertex_color.a * texel.a;
    if (alpha_mode == opaque || alpha_mode == mask) {
        alpha = float(alpha_mode == opaque || alpha >= alpha_cutoff);
    }

    if (is_outline) {
        result = vec4(shown(outline_color.rgb), outline_color.a * alpha);
    } else if (normals_as_color) {
        result = vec4(0.5 + 0.5 * unit(mat3(normal_to_world) * surface_normal()), alpha);
    } else {
        vec3 color = surface_color(texel.rgb);
        if (shading != unlit) {
            color = in_light(color, surface_normal());
        }
        if (emissive != vec3(0.0)) {
            vec3 glow = shown(emissive, look_up(images[emission], maps[emission]).rgb);
            color = to_srgb(to_linear(color) + to_linear(glow));
        }
        result = vec4(color, alpha);
    }
    result = clamp(result, 0.0, 1.0);
    // Last, since neighbouring pixels need this one's derivatives. What can't be seen writes no depth.
    if (result.a < 0.5 / 255.0) {
        discard;
    }
}
)glsl";

}  // namespace sinew::detail::gl
