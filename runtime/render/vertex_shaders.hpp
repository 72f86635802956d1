#pragma once

#include <array>
#include <string_view>

// Pieces of GLSL that both the deformer and the surfaces are made of.

namespace sinew::detail::gl {

inline constexpr std::string_view shared_maths = R"glsl(
vec3 unit(vec3 v) { return dot(v, v) > 1e-30 ? normalize(v) : vec3(0.0); }

// They move normals as the matrix moves surfaces, but inside out if it mirrors.
mat3 cofactors(mat3 axes) { return mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])); }
float hand_of(mat3 axes) { return determinant(axes) < 0.0 ? -1.0 : 1.0; }
)glsl";

/// A `MovingVertex`, at rest or posed.
inline constexpr std::string_view vertex_input = R"glsl(
layout(location = 0) in vec3 given_position;
layout(location = 1) in vec3 given_normal;
layout(location = 2) in vec4 given_tangent;
layout(location = 3) in vec4 given_uvs[2];

struct Vertex { vec3 position; vec3 normal; vec4 tangent; vec4 first_uvs; vec4 last_uvs; };

Vertex given_vertex() { return Vertex(given_position, given_normal, given_tangent, given_uvs[0], given_uvs[1]); }
)glsl";

inline constexpr std::array deforming_tables{"records", "palette", "dual_quaternions", "morph_weights"};

/// The same maths as runtime/kernels/skin.cpp: every blend comes down to one affine matrix. It follows
/// `vertex_input`, and an `ivec4 deformation` that holds a `Deformation`.
inline constexpr std::string_view deforming = R"glsl(
layout(location = 5) in uvec4 plan;  // First record, influences, blend, morph offsets.

uniform usamplerBuffer records;
uniform samplerBuffer palette;
uniform samplerBuffer dual_quaternions;
uniform samplerBuffer morph_weights;

const uint spherical = 1u;
const uint dual_quaternion = 2u;

struct Record { vec3 numbers; int key; };
struct Dual { vec4 real; vec4 dual; float scale; };

Record record(uint index) {
    uvec4 texel = texelFetch(records, int(plan.x + index));
    return Record(uintBitsToFloat(texel.xyz), int(texel.w));
}

mat4x3 matrix_of(int entry) {
    int first = 4 * (deformation.x + entry);
    return mat4x3(texelFetch(palette, first).xyz, texelFetch(palette, first + 1).xyz,
                  texelFetch(palette, first + 2).xyz, texelFetch(palette, first + 3).xyz);
}

Dual dual_of(int entry) {
    int first = 3 * (deformation.x + entry);
    return Dual(texelFetch(dual_quaternions, first), texelFetch(dual_quaternions, first + 1),
                texelFetch(dual_quaternions, first + 2).x);
}

vec3 rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

mat3 scaled_rotation(vec4 q, float scale) {
    mat3 axes = mat3(scale);
    return mat3(rotate(q, axes[0]), rotate(q, axes[1]), rotate(q, axes[2]));
}

vec4 slerp(vec4 from, vec4 to, float share) {
    to = dot(from, to) < 0.0 ? -to : to;
    float arc = 2.0 * atan(distance(from, to), length(from + to));
    vec2 weights = vec2(1.0 - share, share);
    weights = arc < 0.02 ? weights : sin(weights * arc);
    return normalize(from * weights.x + to * weights.y);
}

mat4x3 blend_linear() {
    mat4x3 sum = mat4x3(0.0);
    for (uint index = 0u; index < plan.y; ++index) {
        Record influence = record(index);
        sum += matrix_of(influence.key) * influence.numbers.x;
    }
    return sum;
}

mat4x3 blend_spherical() {
    Record first = record(0u);
    Record second = record(1u);
    Dual from = dual_of(first.key);
    Dual to = dual_of(second.key);
    float share = second.numbers.x;
    mat3 axes = scaled_rotation(slerp(from.real, to.real, share), mix(from.scale, to.scale, share));
    vec3 center = mix(matrix_of(first.key) * vec4(record(3u).numbers, 1.0),
                      matrix_of(second.key) * vec4(record(4u).numbers, 1.0), share);
    return mat4x3(axes[0], axes[1], axes[2], center - axes * record(2u).numbers);
}

mat4x3 blend_dual_quaternions() {
    vec4 pivot = dual_of(record(0u).key).real;
    Dual sum = Dual(vec4(0.0), vec4(0.0), 0.0);
    for (uint index = 0u; index < plan.y; ++index) {
        Record influence = record(index);
        Dual entry = dual_of(influence.key);
        float weight = dot(pivot, entry.real) < 0.0 ? -influence.numbers.x : influence.numbers.x;
        sum = Dual(sum.real + entry.real * weight, sum.dual + entry.dual * weight,
                   sum.scale + entry.scale * influence.numbers.x);
    }
    vec4 real = normalize(sum.real);
    mat3 axes = scaled_rotation(real, sum.scale);
    vec3 half_way = real.w * sum.dual.xyz - sum.dual.w * real.xyz + cross(real.xyz, sum.dual.xyz);
    return mat4x3(axes[0], axes[1], axes[2], 2.0 * half_way / length(sum.real));
}

void morph(inout Vertex vertex) {
    uint first = plan.y + (plan.z == spherical ? 3u : 0u);
    for (uint index = 0u; index < plan.w; ++index) {
        Record offset = record(first + index);
        vec3 change = offset.numbers * texelFetch(morph_weights, deformation.y + (offset.key >> 3)).x;
        ivec4 target = ivec4(offset.key & 7);
        vertex.position += change * float(target.x == 0);
        vertex.normal += change * float(target.x == 1);
        vertex.tangent.xyz += change * float(target.x == 2);
        vertex.first_uvs += change.xyxy * vec4(equal(target, ivec4(3, 3, 4, 4)));
        vertex.last_uvs += change.xyxy * vec4(equal(target, ivec4(5, 5, 6, 6)));
    }
}

Vertex deformed_vertex() {
    bool is_morphed = deformation.z != 0;
    bool keeps_angles = deformation.w != 0;
    Vertex vertex = given_vertex();
    if (is_morphed) {
        morph(vertex);
    }
    mat4x3 matrix = plan.z == spherical ? blend_spherical()
                  : plan.z == dual_quaternion ? blend_dual_quaternions() : blend_linear();
    mat3 axes = mat3(matrix);
    float hand = hand_of(axes);
    vertex.position = matrix * vec4(vertex.position, 1.0);
    vertex.normal = unit(keeps_angles ? axes * vertex.normal : cofactors(axes) * vertex.normal * hand);
    vertex.tangent = vec4(unit(axes * vertex.tangent.xyz), vertex.tangent.w * hand);
    return vertex;
}
)glsl";

}  // namespace sinew::detail::gl
