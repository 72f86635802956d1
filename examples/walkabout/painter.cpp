#include "painter.hpp"

#include "facets.hpp"
#include "or_throw.hpp"

#include <sinew/readers/io/image_decoder.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/quaternion.hpp>

namespace walkabout {
namespace {

/// The renderer casts no shadows, but a dark disc shows where the ground is.
sinew::ModelPtr make_shadow() {
    Facets facets;
    facets.add_cone({0.0F, 0.05F, 0.0F}, 1.0F, 0.0F, {0.1F, 0.15F, 0.2F, 0.22F}, 24);
    return std::move(facets).build(sinew::AlphaMode::blend);
}

}  // namespace

Painter::Painter() : renderer_(or_throw(sinew::Renderer::create(*sinew::image_decoder()))), shadow_(make_shadow()) {}

void Painter::draw(const sinew::Instance& instance, const sinew::Camera& camera) {
    instance.copy_frame(frame_);
    or_throw(renderer_.draw(instance.model(), frame_, camera, {.lighting = {.direction = towards_sun}}));
}

void Painter::draw_shadow(const Game& game, const sinew::Camera& camera) {
    const glm::dvec3 above_feet = game.stage().placement().position + glm::dvec3{0.0, 0.3, 0.0};
    if (const std::optional<sinew::GroundPoint> ground = game.scenery().world.find_ground(above_feet, 5.0)) {
        const glm::quat tilt{glm::vec3{0.0F, 1.0F, 0.0F}, ground->normal};
        shadow_.set_placement({ground->position, tilt, game.stage().body().settings().radius});
        shadow_.evaluate();
        draw(shadow_, camera);
    }
}

void Painter::paint(const Game& game, const glm::ivec2& size) {
    const sinew::Stage& stage = game.stage();
    const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    const sinew::Camera camera{.view = sinew::view_matrix(stage.view(), stage.origin()),
                               .projection = glm::perspective(stage.view().field_of_view, aspect, 0.1F, 500.0F),
                               .origin = stage.origin()};
    draw(game.scenery().ground, camera);
    draw(game.scenery().landmarks, camera);
    draw_shadow(game, camera);
    // A wall can push the eye into the character's head.
    if (glm::distance(stage.view().eye, stage.camera().pivot()) > 1.5 * stage.body().settings().radius) {
        draw(game.walker(), camera);
    }
    draw(game.scenery().water, camera);
}

}  // namespace walkabout
