// The stage and its parts. Their defaults may be tuned, so each check sets or reads those that it depends on.

#include "check.hpp"

#include <sinew/core/capsule.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/stage/mesh_world.hpp>
#include <sinew/runtime/stage/stage.hpp>

namespace compat {
namespace {

/// The host's world: level ground at 0, and nothing else.
class Plain final : public World {
public:
    [[nodiscard]] std::optional<WorldHit> cast(const Sweep& /*sweep*/) const noexcept override { return std::nullopt; }
    [[nodiscard]] double ground_height(double /*x*/, double /*z*/) const noexcept override { return 0; }
    [[nodiscard]] std::optional<double> water_level() const noexcept override { return World::water_level(); }
};

void worlds() {
    MeshWorld made{{.ground = [](double x, double z) { return x + 2 * z - 100; }, .water_level = -3.0}};
    MeshWorld world = std::move(made);
    const std::vector<glm::vec3> roof{{-5, 0, -5}, {0, 0, 5}, {5, 0, -5}};
    must(world.add(roof, std::vector<VertexIndex>{0, 1, 2}, {{0, 2, 0}}));
    must(world.add(*must(make_capsule(0.5F, 2)), {{20, 0, 0}}));
    CHECK(world.ground_height(1, 2) == -95 && world.water_level() == -3.0);

    const WorldHit hit = world.cast({{0, 5, 0}, {0, -10, 0}, 0.5, 0.5}).value();
    CHECK(near(hit.share, 0.2, 1e-3) && near(hit.normal, y_axis, 1e-3));
    CHECK(near(world.cast({{20, 1, -5}, {0, 0, 10}, 0.5}).value().share, 0.4, 0.01));
    CHECK(near(world.find_ground({0, 5, 0}, 10).value().position, {0, 2, 0}) && !Plain{}.water_level());
    world = MeshWorld{};
    CHECK(!world.find_ground({0, 5, 0}, 10));
}

void loops_locks_and_origins() {
    FixedLoop loop = must(FixedLoop::create({.step = 0.25, .max_steps = 4}));
    const LoopFrame frame = loop.advance(0.625);
    CHECK(frame.steps == 2 && near(frame.share, 0.5) && loop.share() == frame.share && loop.settings().step == 0.25);
    CHECK(loop.advance(10).steps == 4 && !FixedLoop::create({.step = 0}));

    PointerLock lock;
    CHECK(!lock.update({.click = true}) && lock.is_locked() && lock.update({.escape = true}) && !lock.is_locked());

    FloatingOrigin origin = must(FloatingOrigin::create({.shift_distance = 100}));
    CHECK(!origin.follow({50, 0, 0}) && origin.follow({200.25, 0, 0}) == glm::dvec3{200, 0, 0} &&
          origin.position().x == 200);
}

void controllers() {
    const Plain plain;
    Controller body = must(Controller::create({.walk_speed = 2}));
    body.teleport({1, 0, 0}, 0);
    for (int step = 0; step < 100; ++step) {
        body.step(plain, MoveInput{.move = {0, 1}}, pi / 2, 0.02);
    }
    CHECK(body.settings().walk_speed == 2 && body.is_grounded() && near(body.velocity(), {2, 0, 0}, 1e-3));
    CHECK(near(body.yaw(), pi / 2) && near(body.position().x - body.placement(0.5).position.x, 0.02));

    const glm::dvec3 before = body.position();
    body.step(plain, RootMotion{{0, 0, 0.1}}, false, 0.02);
    CHECK(near(body.placement().position - before, {0.1, 0, 0}));
    body.step(plain, RootMotion{}, true, 0.02);
    CHECK(!body.is_grounded() && body.velocity().y > 0);
}

void cameras() {
    const Plain plain;
    CameraSettings settings{
        .default_distance = 5, .zoom_step = 1, .pivot_share = 0.5F, .pointer_turn = 0.01F, .fly_speed = 2};
    settings.pointer_sensitivity = {2, 1, 3};
    FollowCamera camera = must(FollowCamera::create(settings));
    camera.look({.pointer = {50, 0}, .wheel = 1}, 0.02);
    CHECK(near(camera.view().yaw, -0.5) && near(camera.distance(), 4));
    camera.reset(0);
    camera.follow(plain, {1, 0, 0}, 2, 0.02);
    CHECK(near(camera.pivot(), {1, 1, 0}) && near(camera.reach(), 5) && near(camera.view().eye, {1, 1, -5}));
    CHECK(near(view_direction(camera.view()), z_axis));
    CHECK(near(view_matrix(camera.view(), camera.pivot()) * glm::vec4{0, 0, 0, 1}, {0, 0, -5}));

    FreeCamera flyer{camera};
    settings.fly_speed = 10;
    must(camera.set_settings(settings));
    flyer.take_settings(camera);
    flyer.fly(plain, {}, {0, 1, 0}, 0.1);
    CHECK(camera.settings().fly_speed == 10 && near(flyer.view().eye, {1, 2, -5}));
}

void stages() {
    const Plain plain;
    Stage stage = must(Stage::create({.loop = {0.125, 10}, .origin = {100}}));
    stage.teleport({1000, 0, 0}, 0);
    const StageFrame frame = stage.update(plain, {.lock = {.click = true}, .body = {.move = {0, 1}}}, 0.5);
    CHECK(frame.steps == 4 && frame.seconds == 0.5 && !frame.menu && frame.shift == stage.origin() &&
          stage.origin().x == 1000);
    CHECK(stage.clock() == 0.5 && stage.lock().is_locked() && stage.body().position().z > 0);
    CHECK(stage.mode() == ViewMode::follow && stage.view().eye == stage.camera().view().eye);

    Instance character{stage.capsule()};
    stage.place(character);
    CHECK(character.placement().position == stage.placement().position && character.placement().position.x == 1000);

    must(stage.set_camera_settings({.fly_speed = 4}));
    stage.set_mode(ViewMode::free);
    const double height = stage.view().eye.y;
    CHECK(stage.update(plain, {.lock = {.escape = true}, .rise = 1}, 0.25).menu &&
          near(stage.view().eye.y, height + 1));
}

}  // namespace
}  // namespace compat

int main() {
    using namespace compat;
    return run({worlds, loops_locks_and_origins, controllers, cameras, stages});
}
