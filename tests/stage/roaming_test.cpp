#include "tests/stage/distances.hpp"
#include "tests/support/models.hpp"

#include <sinew/runtime/stage/stage.hpp>

#include <iostream>

namespace sinew::test {
namespace {

#ifdef NDEBUG
constexpr int frame_count = 100'000;
#else
constexpr int frame_count = 6'000;
#endif

constexpr double tolerance = 0.01;
constexpr double water_level = -0.4;

/// Level up to x = 12. Beyond lie hills and ponds, in parts too steep to climb.
double hills(double x, double z) {
    if (x <= 12.0) {
        return 0.0;
    }
    return glm::smoothstep(12.0, 17.0, x) * 2.2 * std::sin(x * 0.6) * std::cos(z * 0.45);
}

std::vector<Block> landmarks() {
    std::vector<Block> blocks{
        {{-10.0, 1.5, 0.0}, {0.5, 3.0, 20.0}},  // Two walls in a corner.
        {{-5.0, 1.5, -10.0}, {10.0, 3.0, 0.5}},
        {{-6.5, 1.5, 7.0}, {7.0, 3.0, 0.02}, 0.35},  // Thin walls in a sharp wedge.
        {{-6.5, 1.5, 9.3}, {7.0, 3.0, 0.02}, -0.2},
        {{-7.0, 1.85, -7.0}, {6.0, 0.2, 6.0}},           // A low ceiling.
        {{-7.0, 1.7, 1.0}, {5.0, 0.1, 3.0}, 0.0, 0.3},   // One that slopes down to less than the body.
        {{6.0, 0.7, -7.0}, {5.0, 0.2, 3.0}, 0.4, 0.35},  // A gentle ramp and a steep one.
        {{6.0, 1.2, 8.0}, {4.0, 0.2, 3.0}, -0.5, 1.05},
        {{0.0, 0.4, 8.0}, {1.5, 1.5, 1.5}, 0.7, 0.5},  // Turned boxes.
        {{1.0, 0.4, -7.0}, {1.0, 0.8, 2.0}, 1.1},
        {{-2.0, 1.5, -4.0}, {0.1, 3.0, 0.1}, 0.3},  // A post.
        {{19.0, 0.0, 3.0}, {0.4, 6.0, 5.0}, 0.5},   // A wall in the hills.
        {{-3.2, 0.8, 3.0}, {0.4, 1.6, 0.6}},        // An arch's piers.
        {{-0.8, 0.8, 3.0}, {0.4, 1.6, 0.6}},
    };
    for (int stone = 0; stone < 7; ++stone) {
        const double angle = (stone + 0.5) * half_turn / 7.0;
        const glm::dvec3 centre{-2.0 + 1.2 * std::cos(angle), 1.6 + 1.2 * std::sin(angle), 3.0};
        blocks.emplace_back(centre, glm::dvec3{0.4, 0.62, 0.6}, 0.0, angle);
    }
    for (int stair = 1; stair <= 10; ++stair) {
        blocks.emplace_back(glm::dvec3{3.0 + 0.4 * stair, 0.1 * stair, 0.0}, glm::dvec3{0.4, 0.2 * stair, 4.0});
    }
    return blocks;
}

bool is_on_stairs(const glm::dvec3& feet) {
    return feet.x > 3.2 && feet.x < 7.2 && std::abs(feet.z) < 2.0 && feet.y > 0.5;
}

/// Free ground, and a place worth making for from there, each as x and z.
constexpr std::array<std::array<double, 4>, 12> errands{{{2.0, 0.0, 8.0, 0.0},
                                                         {-6.0, -3.0, -11.0, -11.0},
                                                         {-4.0, 7.8, -10.0, 8.4},
                                                         {-4.0, 1.0, -10.0, 1.0},
                                                         {-2.0, 0.0, -2.0, 6.0},
                                                         {2.5, -5.0, 8.0, -8.0},
                                                         {3.0, 6.0, 7.0, 9.0},
                                                         {0.0, 5.0, 0.0, 9.0},
                                                         {-1.0, -3.0, -3.0, -5.0},
                                                         {14.0, 0.0, 18.5, 0.0},
                                                         {22.0, 3.0, 18.0, 3.0},
                                                         {21.0, -4.0, 24.0, -7.0}}};

/// Runs errands, and mashes every control on the way.
class Player {
public:
    StageInput play(Stage& stage) {
        if (--errand_frames_ <= 0) {
            errand_frames_ = 250;
            const auto& [x, z, goal_x, goal_z] = errands[errand_++ % errands.size()];
            goal_ = {goal_x, 0.0, goal_z};
            if (!one_in(5)) {
                stage.teleport({x, hills(x, z) + 0.3, z}, random_.number(-4.0F, 4.0F));
            }
        }
        if (one_in(20)) {
            change_mind(stage);
        }
        StageInput input = held_;
        const glm::dvec3 way = goal_ - stage.body().position();
        const double bearing = std::atan2(way.x, way.z) - stage.view().yaw;
        input.body.move += glm::vec2{-std::sin(bearing), std::cos(bearing)};
        input.body.jump = one_in(70);
        input.look.pointer *= one_in(40) ? 30.0F : 1.0F;
        input.look.wheel = one_in(15) ? random_.number(-6.0F, 6.0F) : 0.0F;
        input.lock = {.click = one_in(10), .left_alt = one_in(200), .escape = one_in(200)};
        input.reset_camera = one_in(90);
        return input;
    }

    double frame_time() { return one_in(50) ? random_.number(0.0F, 0.5F) : random_.number(0.002F, 0.035F); }

private:
    bool one_in(std::size_t count) { return random_.below(count) == 0; }

    void change_mind(Stage& stage) {
        stage.set_mode(one_in(12) ? ViewMode::photo : one_in(12) ? ViewMode::free : ViewMode::follow);
        held_.body = {.move = glm::vec2{random_.vector()} * (one_in(4) ? 3.0F : 0.5F), .run = one_in(2)};
        held_.look = {.pointer = random_.vector(-12.0F, 12.0F), .stick = random_.vector()};
        held_.rise = random_.number();
    }

    Random random_{8};
    StageInput held_;
    glm::dvec3 goal_{0.0};
    std::size_t errand_ = 0;
    int errand_frames_ = 0;
};

/// The deepest that anything has gone where it mustn't, in metres, and how often the run met what.
class Referee {
public:
    explicit Referee(const StageSettings& settings) : settings_(settings) {}

    void watch_body(const Controller& body) {
        const double radius = settings_.body.radius;
        const glm::dvec3& feet = body.position();
        const Segment axis{feet + glm::dvec3{0.0, radius, 0.0},
                           feet + glm::dvec3{0.0, settings_.body.height - radius, 0.0}};
        body_depth = std::max({body_depth, radius - to_landmarks(axis), radius - distance_to(hills, axis.from)});
        body_at_walls += to_landmarks({axis.to, axis.to}) < radius + 0.02 ? 1 : 0;
        body_on_stairs += body.is_grounded() && is_on_stairs(feet) ? 1 : 0;
        body_in_water += feet.y < water_level ? 1 : 0;
    }

    void watch_camera(const Stage& stage) {
        const glm::dvec3& pivot = stage.camera().pivot();
        const glm::dvec3& eye = stage.camera().view().eye;
        const std::array at_pivot = room_at(pivot);
        const std::array at_eye = room_at(eye);
        const std::array at_view = room_at(stage.view().eye);
        const double clearance = settings_.camera.clearance;
        for (std::size_t kind = 0; kind < at_eye.size(); ++kind) {
            if (at_pivot[kind] >= clearance) {
                eye_depth = std::max({eye_depth, clearance - at_eye[kind], clearance - at_view[kind]});
                eye_stops[kind] += at_eye[kind] < clearance + tolerance ? 1 : 0;
            } else {
                ++cramped_pivots[kind];
            }
        }
        bool is_hidden = to_landmarks({pivot, eye}) == 0.0 || (pivot.y >= water_level && eye.y < water_level);
        for (int sample = 0; sample <= 100; ++sample) {
            const glm::dvec3 point = glm::mix(pivot, eye, sample / 100.0);
            is_hidden = is_hidden || point.y < hills(point.x, point.z);
        }
        hidden_frames += is_hidden ? 1 : 0;
    }

    const std::vector<Block> blocks = landmarks();
    double body_depth = 0.0;
    double eye_depth = 0.0;
    int hidden_frames = 0;
    int body_at_walls = 0;
    int body_on_stairs = 0;
    int body_in_water = 0;
    std::array<int, 3> eye_stops{};  ///< By landmarks, ground and water.
    std::array<int, 3> cramped_pivots{};

private:
    [[nodiscard]] double to_landmarks(const Segment& segment) const {
        double nearest = infinity;
        for (const Block& block : blocks) {
            nearest = std::min(nearest, distance_to(block, segment));
        }
        return nearest;
    }

    [[nodiscard]] std::array<double, 3> room_at(const glm::dvec3& point) const {
        return {to_landmarks({point, point}), distance_to(hills, point), point.y - water_level};
    }

    StageSettings settings_;
};

Referee roam(const StageSettings& settings) {
    Referee referee{settings};
    MeshWorld world{{.ground = hills, .water_level = water_level}};
    for (const Block& block : referee.blocks) {
        block.add_to(world);
    }
    Stage stage = must(Stage::create(settings));
    Player player;
    for (int frame = 0; frame < frame_count && !testing::Test::HasFailure(); ++frame) {
        StageInput input = player.play(stage);
        const double seconds = player.frame_time();
        // A twin repeats the frame's steps one by one, to be watched after each. It has no jump that waits.
        input.body.jump = input.body.jump && seconds > settings.loop.step;
        Controller twin = stage.body();
        const int steps = stage.update(world, input, seconds).steps;
        for (int step = 0; step < steps; ++step, input.body.jump = false) {
            twin.step(world, input.body, stage.view().yaw, settings.loop.step);
            referee.watch_body(twin);
        }
        referee.watch_camera(stage);

        SCOPED_TRACE(frame);
        EXPECT_TRUE(is_at(twin.position(), stage.body().position(), 0.0));
        EXPECT_LE(referee.body_depth, tolerance);
        EXPECT_LE(referee.eye_depth, tolerance);
        EXPECT_EQ(referee.hidden_frames, 0);
    }
    std::cout << "Deepest: body " << referee.body_depth << " m, eye " << referee.eye_depth << " m\n";

    constexpr int often = frame_count / 300;
    EXPECT_GT(referee.body_at_walls, often);
    EXPECT_GT(referee.body_on_stairs, often);
    EXPECT_GT(referee.body_in_water, often);
    for (const int stops : referee.eye_stops) {
        EXPECT_GT(stops, often);
    }
    return referee;
}

TEST(Roaming, KeepsTheEyeAndTheBodyClear) { roam({}); }

TEST(Roaming, HidesNoPivotThatIsWithinTheClearanceItself) {
    const Referee referee =
        roam({.body = {.radius = 0.2F}, .camera = {.pivot_share = 0.3F, .clearance = 0.4F, .ease_speed = 100.0F}});
    for (const int frames : referee.cramped_pivots) {
        EXPECT_GT(frames, frame_count / 300);
    }
}

TEST(Roaming, MeasuresKnownDistances) {
    const Block cube{{1.0, 0.0, 0.0}, glm::dvec3{2.0}, 45.0 * degree};
    const double edge = 1.0 + std::sqrt(2.0);
    EXPECT_NEAR(distance_to(cube, {{3.0, 0.0, -5.0}, {3.0, 0.0, 5.0}}), 3.0 - edge, 1e-12);
    EXPECT_NEAR(distance_to(cube, {{1.1, 1.5, 0.3}, {1.1, 1.5, 0.3}}), 0.5, 1e-12);
    EXPECT_EQ(distance_to(cube, {{-5.0, 0.3, 0.2}, {5.0, 0.1, 0.4}}), 0.0);
    EXPECT_EQ(distance_to(cube, {{1.0, 0.0, 0.0}, {1.0, 0.1, 0.0}}), 0.0);
    EXPECT_NEAR(distance_to(*+[](double x, double) { return x; }, {0.0, 1.0, 0.0}), std::sqrt(0.5), 1e-9);
}

}  // namespace
}  // namespace sinew::test
