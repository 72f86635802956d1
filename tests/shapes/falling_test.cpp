// Generated ragdolls fall from a clip onto the ground.

#include "tests/integration/sample.hpp"
#include "tests/shapes/ragdolls.hpp"

#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/surroundings.hpp>

#include <filesystem>

namespace sinew::test {
namespace {

/// How far below a body's centre its lowest point is.
float reach_down(const RigidBody& body, const glm::mat4& place) {
    const glm::vec3 tilt = glm::abs(y_axis * glm::mat3{place});
    return body.shape == Shape::box ? glm::dot(tilt, body.size) : body.size.x + tilt.y * body.size.y / 2;
}

struct Fall {
    Fall(const ModelPtr& model, const ClipPtr& clip, double start)
        : instance{must(with_ragdoll(must(Humanoid::create(model)))), {.physics = bullet_physics()}} {
        instance.rig_solver().set_surroundings(&surroundings);
        instance.play(clip, {.loop = true});
        instance.animator().seek(start);
        run(0.1);
        instance.overrides().set_ragdoll(1);
    }

    void run(double seconds) {
        for (int frame = 0; frame < std::lround(seconds * 30); ++frame) {
            instance.update(1.0 / 30);
        }
    }

    [[nodiscard]] glm::mat4 place_of(const RigidBody& body) const {
        return motion_of(instance.model(), body, instance.model_matrices()) * matrix_of(body.rest);
    }

    Surroundings surroundings{.ground = GroundPoint{}};
    Instance instance;
};

void expect_to_come_to_rest(const ModelPtr& model, const ClipPtr& clip, double start) {
    const std::string name = model->metadata().format.substr(0, 3) + "_" + std::to_string(std::lround(start * 1000));
    SCOPED_TRACE(name);
    Fall fall{model, clip, start};
    std::vector<RigidBody> bodies = fall.instance.model().rig().bodies;
    std::erase_if(bodies, [](const RigidBody& body) { return !body.is_ragdoll; });
    fall.run(5);
    std::vector<glm::vec3> before(bodies.size());
    std::ranges::transform(bodies, before.begin(), [&](const RigidBody& body) { return fall.place_of(body)[3]; });
    fall.run(0.5);

    float drift = 0;
    float lowest = INFINITY;
    float moment = 0;  // Of the masses over the ground, and the same at rest.
    float standing_moment = 0;
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const glm::mat4 place = fall.place_of(bodies[index]);
        const float bottom = place[3].y - reach_down(bodies[index], place);
        drift = std::max(drift, glm::distance(before[index], position_of(place)));
        lowest = std::min(lowest, bottom);
        moment += bodies[index].mass * place[3].y;
        standing_moment += bodies[index].mass * bodies[index].rest.position.y;
    }
    const Strain strain = strain_of(fall.instance.model(), fall.instance.model_matrices());
    EXPECT_LT(drift, 0.001F);
    EXPECT_NEAR(lowest, 0.0F, 0.01F);
    EXPECT_LT(moment, 0.6F * standing_moment);
    EXPECT_LT(strain.metres, 0.01F);
    EXPECT_LT(strain.degrees, 5.0F);
    EXPECT_EQ(fall.instance.rig_solver().blow_up_count(), 0U);
    testing::Test::RecordProperty(name, "drift " + std::to_string(drift) + ", lowest " + std::to_string(lowest) +
                                            ", apart " + std::to_string(strain.metres) + ", degrees " +
                                            std::to_string(strain.degrees));
}

TEST(FallingRagdoll, OfTheSampleComesToRestInEachFormat) {
    for (const std::string format : {"pmx", "glb", "bbmodel"}) {
        expect_to_come_to_rest(sample_model(format), sample_clip(format, "run"), 0.1);
        expect_to_come_to_rest(sample_model(format), sample_clip(format, "walk"), 0.5);
    }
}

TEST(FallingRagdoll, OfRealCharactersComesToRest) {
    const std::string corpus = SINEW_SOURCE_DIR "/../shared/corpus/";
    if (!std::filesystem::exists(corpus)) {
        GTEST_SKIP() << "the corpus is absent";
    }
    const ModelPtr knight = must(load_model(corpus + "gltf/kaykit/Knight.glb"));
    const ModelPtr witch = must(load_model(corpus + "gltf/modular-women/Witch.gltf"));
    for (const double start : {0.1, 0.3, 0.5}) {
        expect_to_come_to_rest(knight, knight->find_clip("Running_A"), start);
        expect_to_come_to_rest(witch, witch->find_clip("Run"), start);
    }
    expect_to_come_to_rest(must(load_model(corpus + "mmd/gene/Gene_light.pmx")),
                           must(load_clips(corpus + "mmd/wavefile/wavefile_v2.vmd")).front(), 20);
}

TEST(FallingRagdoll, StaysJoinedAsItBlendsBack) {
    Fall fall{sample_model("bbmodel"), sample_clip("bbmodel", "idle"), 0};
    fall.run(2);
    for (const float weight : {0.75F, 0.5F, 0.25F}) {
        fall.instance.overrides().set_ragdoll(weight);
        fall.run(0.1);
        EXPECT_LT(strain_of(fall.instance.model(), fall.instance.model_matrices()).metres, 0.01F) << weight;
    }
}

}  // namespace
}  // namespace sinew::test
