#include "character.hpp"
#include "shapes.hpp"

namespace sample {
namespace {

constexpr float head_middle = 1.215F;
constexpr float head_radius = 0.158F;
constexpr float head_squareness = 2.35F;

/// Round above the middle; below it the cheeks narrow to a chin that sits forward.
Ring head_ring(float y) {
    const float height = (y - head_middle) / head_radius;
    if (height >= 0) {
        const float girth = power(1 - height * height, 0.5F);
        return {y, 0.15F * girth, 0.146F * girth, 0};
    }
    const float taper = 1 - power(-height, 2.9F);
    return {y, 0.15F * power(taper, 0.66F), 0.146F * power(taper, 0.6F), 0.078F * power(-height, 2.8F)};
}

/// The point of the face that is seen at x and y from the front, lifted off the skin.
vec3 on_face(const vec2& point, float lift) {
    const Ring ring = head_ring(point.y);
    const float depth = power(1 - power(std::abs(point.x) / ring.half_width, head_squareness), 1 / head_squareness);
    return {point, ring.z + ring.half_depth * depth + lift};
}

vec2 face_paint(const vec3& point) { return vec2{point.x, head_middle - point.y} / (2 * head_radius) + 0.5F; }

Mesh skull() {
    Mesh mesh = tube({32, 20}, Swatch::face, [](const vec2& at) {
        const Ring ring = head_ring(head_middle + head_radius * std::cos(pi * power(at.y, 0.7F)));
        const vec2 level = ring_point(at.x, head_squareness) * vec2{ring.half_width, ring.half_depth};
        const vec3 point{level.x, ring.y, level.y + ring.z};
        return SurfacePoint{point, face_paint(point)};
    });
    // Normals that lean up and forward keep a toon shadow from cutting across the cheeks.
    for (Vertex& vertex : mesh.vertices) {
        vertex.normal = glm::normalize(vertex.normal + vec3{0, 0.3, 0.6} * ease(-0.05F, 0.08F, vertex.position.z));
    }
    return mesh;
}

Mesh nose() {
    Mesh mesh =
        lathe(Swatch::skin,
              {{0.024F, 0, 0, -0.004F}, {0.008F, 0.007F, 0.009F}, {-0.002F, 0.009F, 0.013F}, {-0.013F, 0, 0, -0.002F}},
              {.columns = 8});
    // It shows only in profile: from the front it is lit like the face and shows the paint beneath.
    mesh = placed(mesh, on_face({0, 1.134}, -0.004F));
    for (Vertex& vertex : mesh.vertices) {
        vertex.normal = glm::normalize(vec3{0, 0.2, 1});
        vertex.uv = atlas_uv(Swatch::face, face_paint(vertex.position));
    }
    return mesh;
}

/// Each morph is the difference between the face with one of these and the face with none.
struct Expression {
    float blink = 0;
    float joy = 0;  ///< Eyes shut in happy arches.
    float smile = 0;
    float aa = 0;
};

constexpr vec2 eye_center{0.068, 1.168};
constexpr vec2 eye_radii{0.034, 0.034};

/// A point of the left eye's upper (`lid` 1) or lower (-1) edge. `across` is -1 by the nose and 1 outside.
vec2 eyelid(const Expression& expression, float across, float lid) {
    const float arch = 1 - across * across;
    const float open = (lid > 0 ? 0.98F * power(arch, 0.42F) : -0.86F * power(arch, 0.36F)) + 0.08F * across;
    const float height = mix(mix(open, -0.2F - 0.3F * arch, expression.blink), 0.5F * arch - 0.3F, expression.joy);
    return eye_center + eye_radii * vec2{across, height};
}

/// Runs from -1 to 1 in steps that are finer at the ends, where an outline curves most.
float end_to_end(float along) { return -std::cos(pi * along); }

Mesh eye(const Expression& expression, float side) {
    return decal({14, 4}, Swatch::eye, [&](const vec2& at) {
        const auto point = [&](const Expression& shown) {
            return mix(eyelid(shown, end_to_end(at.x), 1), eyelid(shown, end_to_end(at.x), -1), at.y);
        };
        // The paint isn't mirrored, so both eyes catch the light on the same side.
        const vec2 paint = (point({}) - eye_center + vec2{0.003, -0.002}) * vec2{side, -1} / 0.08F + 0.5F;
        return SurfacePoint{on_face(point(expression) * vec2{side, 1}, 0.002F), paint};
    });
}

/// A brush stroke on the face. `widths` are half widths, spread evenly along the curve.
Mesh stroke(Swatch swatch, std::size_t steps, const std::vector<float>& widths,
            const std::function<vec2(float)>& curve) {
    const float lift = swatch == Swatch::lash ? 0.004F : 0.003F;  // Shut lashes cover the lower lid.
    return decal({steps, 1}, swatch, [&](const vec2& at) {
        const vec2 forward = glm::normalize(curve(std::min(at.x + 0.03F, 1.0F)) - curve(std::max(at.x - 0.03F, 0.0F)));
        const vec2 offset = vec2{-forward.y, forward.x} * spline(widths, at.x) * (1 - 2 * at.y);
        return SurfacePoint{on_face(curve(at.x) + offset, lift), at};
    });
}

Mesh left_lashes_and_brow(const Expression& expression) {
    const auto upper_lid = [&](float along) { return eyelid(expression, end_to_end(along), 1); };
    const float shut = expression.blink + expression.joy;
    Mesh mesh = stroke(Swatch::lash, 18, {0.0004F, 0.0026F, 0.004F, 0.0048F, 0.005F, 0.001F},
                       [&](float along) { return upper_lid(mix(0.06F, 1.0F, along)); });
    for (const float root : {0.68F, 0.8F}) {
        const vec2 flick = mix(vec2{0.017, 0.008}, vec2{0.014, -0.008}, shut);
        mesh.add(
            stroke(Swatch::lash, 2, {0.0042F, 0.0002F}, [&](float along) { return upper_lid(root) + flick * along; }));
    }
    mesh.add(stroke(Swatch::brow, 6, {0.0002F, 0.0012F, 0.0002F},
                    [&](float along) { return eyelid(expression, mix(-0.35F, 0.85F, along), -1); }));
    const float brow_height = 1.222F + 0.006F * (expression.smile + expression.aa) - 0.004F * expression.blink;
    mesh.add(stroke(Swatch::brow, 8, {0.0012F, 0.0024F, 0.0018F, 0.0003F}, [&](float along) {
        return vec2{mix(0.042F, 0.1F, along), brow_height + 0.007F * std::sin(pi * along) - 0.003F * along};
    }));
    return mesh;
}

Mesh mouth(const Expression& expression) {
    return decal({12, 3}, Swatch::mouth, [&](const vec2& at) {
        const float across = end_to_end(at.x);
        const float arch = 1 - across * across;
        const float half_width = 0.019F + 0.006F * expression.smile - 0.004F * expression.aa;
        const float upper = 0.004F * expression.smile - 0.006F * arch + 0.003F * expression.smile * arch +
                            0.011F * expression.aa * power(arch, 0.5F);
        const float gap = (0.003F + 0.019F * expression.smile + 0.025F * expression.aa) * power(arch, 0.5F);
        return SurfacePoint{on_face({half_width * across, 1.112F + upper - gap * at.y}, 0.002F), {at.x, at.y}};
    });
}

Mesh features(const Expression& expression) {
    Mesh mesh = mouth(expression);
    mesh.add(eye(expression, 1));
    mesh.add(eye(expression, -1));
    mesh.add_pair(left_lashes_and_brow(expression));
    for (Vertex& vertex : mesh.vertices) {
        vertex.normal = glm::normalize(vec3{vertex.position.x * 3, 0.15, 1});
    }
    return mesh;
}

}  // namespace

void add_head(Character& character) {
    character.skin.add(bound(skull(), limb("head")));
    character.skin.add(bound(nose(), limb("head")));

    const Mesh neutral = features({});
    character.face = bound(neutral, limb("head"));
    const std::vector<std::size_t> kept = character.face.drop_unused_vertices();
    const auto add_morph = [&](const char* name, const Expression& expression) {
        const Mesh target = features(expression);
        Morph morph{name};
        for (const std::size_t index : kept) {
            morph.offsets.push_back(target.vertices[index].position - neutral.vertices[index].position);
        }
        character.face_morphs.push_back(morph);
    };
    add_morph("blink", {.blink = 1});
    add_morph("smile", {.smile = 1});
    add_morph("aa", {.aa = 1});
    add_morph("joy", {.joy = 1});
}

}  // namespace sample
