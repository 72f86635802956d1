#include "tests/shapes/oracle.hpp"
#include "tests/support/allocation_counter.hpp"

#include <sinew/runtime/hit_shapes.hpp>
#include <sinew/runtime/instance.hpp>

#include <array>

namespace sinew::test {
namespace {

constexpr std::array kinds{Shape::sphere, Shape::box, Shape::capsule};
constexpr BoneIndex root{0};

ModelPtr model_with(std::vector<HitShape> shapes, const Transform& rest = {}) {
    ModelBuilder builder;
    builder.add_bone({.name = "root", .rest = rest});
    builder.rig.hit_shapes = std::move(shapes);
    return must(builder.build());
}

std::optional<RayHit> cast(const ModelPtr& model, const Ray& ray) {
    return cast_ray(*model, model->skeleton().rest_matrices(), ray);
}

std::size_t count_overlaps(const ModelPtr& model, const WorldCollider& volume) {
    return find_overlaps(*model, model->skeleton().rest_matrices(), volume, {});
}

void expect_hit(const std::optional<RayHit>& hit, double distance, const glm::vec3& normal) {
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->distance, distance, 1e-6);
    EXPECT_TRUE(near(hit->normal, glm::normalize(normal)));
}

TEST(Rays, MeetEachShapeWhereItsEquationSays) {
    const ModelPtr sphere = model_with({{"", root, Shape::sphere, glm::vec3{5}}});
    expect_hit(cast(sphere, {{3, 0, -10}, {0, 0, 7}}), 6, {3, 0, -4});
    const ModelPtr box = model_with({{"", {}, Shape::box, {1, 2, 3}}});
    expect_hit(cast(box, {{4, 4, 0}, {-3, -4, 0}}), 5, x_axis);
    expect_hit(cast(box, {{0, -9, 0}, {0, 1, 0}}), 7, -y_axis);
    const ModelPtr capsule = model_with({{"", root, Shape::capsule, {5, 4, 0}}});
    expect_hit(cast(capsule, {{3, 1, -10}, {0, 0, 1}}), 6, {3, 0, -4});
    expect_hit(cast(capsule, {{3, 20, 0}, {0, -1, 0}}), 14, {3, 4, 0});
    const ModelPtr sheet = model_with({{"", root, Shape::box, {1, 1, 0}}});
    expect_hit(cast(sheet, {{0, 0, 2}, {0, 0, -1}}), 2, z_axis);
    // On x² / 100 + y² / 25 = 1, the normal at (6, 4) is along (6 / 100, 4 / 25).
    const ModelPtr ellipsoid = model_with({{"", root, Shape::sphere, glm::vec3{5}}}, {.scale = {-2, 1, 1}});
    expect_hit(cast(ellipsoid, {{6, 10, 0}, {0, -1, 0}}), 6, {0.06F, 0.16F, 0});
}

TEST(Rays, FindTheNearestWithinReachAndNothingBehind) {
    const ModelPtr model = model_with({{"far", root, Shape::sphere, glm::vec3{1}, {{0, 0, 9}}},
                                       {"near", root, Shape::box, glm::vec3{1}, {{0, 0, 5}}},
                                       {"behind", root, Shape::capsule, glm::vec3{1}, {{0, 0, -2}}}});
    EXPECT_EQ(cast(model, {})->shape, model->find_hit_shape("near"));
    EXPECT_TRUE(near(glm::vec3{cast(model, {})->point}, {0, 0, 4}));
    EXPECT_TRUE(cast(model, {.max_distance = 4.0}));
    EXPECT_FALSE(cast(model, {.max_distance = 3.99}));
    for (const double inside : {9.2, 5.2, -2.2}) {
        expect_hit(cast(model, {{0, 0, inside}, {2, 0, 0}}), 0, -x_axis);
    }
    EXPECT_FALSE(cast(model, {{0, 0, 5}, {0, 0, 0}}));
    EXPECT_FALSE(cast(model, {{0, 0, 5}, {0, NAN, 1}}));
    EXPECT_FALSE(cast(model, {{NAN, 0, 5}}));
    EXPECT_EQ(count_overlaps(model, {Shape::sphere, glm::vec3{NAN}}), 0U);
}

/// A random shape on a turned, stretched and perhaps mirrored bone, which shears it.
struct Specimen {
    Specimen(Shape kind, Random& random) : shape{"", root, kind, random.vector(0.2F, 0.8F)} {
        shape.offset = {0.2F * random.vector(), random.rotation()};
        const Transform rest{0.2F * random.vector(), random.rotation(),
                             random.vector(0.5F, 2.0F) * (random.below(2) == 0 ? 1.0F : -1.0F)};
        model = model_with({shape}, rest);
        to_world = to_matrix(rest) * matrix_of(shape.offset);
        to_shape = glm::inverse(to_world);
    }

    [[nodiscard]] float beyond(const glm::vec3& point) const {
        return outside(shape.shape, shape.size, to_shape * glm::vec4{point, 1});
    }

    HitShape shape;
    ModelPtr model;
    glm::mat4 to_world;
    glm::mat4 to_shape;
};

TEST(Rays, AgreeWithMarchingUnderShear) {
    Random random{1};
    int hits = 0;
    for (std::size_t trial = 0; trial < 150; ++trial) {
        const Specimen specimen{kinds[trial % 3], random};
        const glm::vec3 origin = 4.0F * glm::normalize(random.vector());
        const glm::vec3 direction = glm::normalize(random.vector() - origin);
        const std::optional<RayHit> hit = cast(specimen.model, {origin, direction});
        for (int step = 0; step < (hit ? hit->distance : 8.0) * 100; ++step) {
            ASSERT_GT(specimen.beyond(origin + direction * (static_cast<float>(step) / 100)), -1e-5F) << trial;
        }
        if (hit) {
            ++hits;
            const glm::vec3 point{hit->point};
            EXPECT_NEAR(specimen.beyond(point), 0.0F, 1e-5F) << trial;
            glm::vec3 slope;
            for (int axis = 0; axis < 3; ++axis) {
                const glm::vec3 step = 3e-4F * glm::mat3{1}[axis];
                slope[axis] = specimen.beyond(point + step) - specimen.beyond(point - step);
            }
            EXPECT_TRUE(near(hit->normal, glm::normalize(slope), 5e-3F)) << trial;
        }
    }
    EXPECT_GT(hits, 40);
    EXPECT_LT(hits, 130);
}

TEST(Overlaps, BeginWhereASphereTouches) {
    Random random{2};
    for (std::size_t trial = 0; trial < 300; ++trial) {
        const HitShape shape{"", root, kinds[trial % 3], random.vector(0.1F, 1), {random.vector(), random.rotation()}};
        const ModelPtr model = model_with({shape});
        const glm::vec3 center = 2.0F * random.vector();
        const float gap = outside(shape, center);
        EXPECT_EQ(count_overlaps(model, {Shape::sphere, glm::vec3{std::max(gap + 1e-5F, 0.0F)}, center}), 1U) << trial;
        if (gap > 1e-5F) {
            EXPECT_EQ(count_overlaps(model, {Shape::sphere, glm::vec3{gap - 1e-5F}, center}), 0U) << trial;
        }
    }
}

TEST(Overlaps, BeginWhereFacesEdgesAndParallelCapsulesTouch) {
    const ModelPtr box = model_with({{"", root, Shape::box, glm::vec3{1}}});
    const ModelPtr capsule = model_with({{"", root, Shape::capsule, {1, 4, 0}}});
    const glm::quat eighth = turn(glm::radians(45.0F), z_axis);
    for (const double gap : {-1e-5, 1e-5}) {
        const std::size_t expected = gap < 0 ? 1 : 0;
        EXPECT_EQ(count_overlaps(box, {Shape::box, glm::vec3{1}, {2 + gap, 0.5, 0}}), expected);
        EXPECT_EQ(count_overlaps(box, {Shape::box, glm::vec3{1}, {1 + std::sqrt(2) + gap, 0, 0}, eighth}), expected);
        EXPECT_EQ(count_overlaps(box, {Shape::capsule, {1, 9, 0}, {1.6 + gap, 0, 1.8}}), expected);
        EXPECT_EQ(count_overlaps(capsule, {Shape::capsule, {2, 4, 0}, {3 + gap, 1, 0}}), expected);
        EXPECT_EQ(count_overlaps(capsule, {Shape::capsule, {2, 4, 0}, {0, 7 + gap, 0}}), expected);
    }
}

TEST(Overlaps, AgreeWithSampledSurfacesUnderShear) {
    Random random{3};
    std::array<int, 2> counts{};
    for (std::size_t trial = 0; trial < 135; ++trial) {
        const Specimen specimen{kinds[trial % 3], random};
        const HitShape probe{
            "", {}, kinds[trial / 3 % 3], random.vector(0.2F, 0.8F), {1.5F * random.vector(), random.rotation()}};
        float gap = specimen.beyond(probe.offset.position);
        for (int sample = 0; sample < 1500; ++sample) {
            const glm::vec4 point{on_surface(specimen.shape.shape, specimen.shape.size, random), 1};
            gap = std::min(gap, outside(probe, specimen.to_world * point));
        }
        // Samples can miss a shallow overlap.
        if (gap < 0.0F || gap > 0.1F) {
            const std::size_t expected = gap < 0.0F ? 1 : 0;
            ++counts[expected];
            const WorldCollider volume{probe.shape, probe.size, probe.offset.position, probe.offset.rotation};
            EXPECT_EQ(count_overlaps(specimen.model, volume), expected) << trial;
        }
    }
    EXPECT_GT(std::min(counts[0], counts[1]), 25);
}

TEST(HitQueries, NeverFindACollapsedShape) {
    Random random{4};
    for (const glm::vec3 scale : {glm::vec3{0}, glm::vec3{1, 0, 0}, glm::vec3{1, 0, 1}}) {
        for (const Shape kind : kinds) {
            const ModelPtr model = model_with({{"", root, kind, glm::vec3{1}, {.rotation = random.rotation()}}},
                                              {.rotation = random.rotation(), .scale = scale});
            EXPECT_FALSE(cast(model, {{0, 0, -3}}));
            EXPECT_EQ(count_overlaps(model, {}), 0U);
        }
    }
    Instance instance{model_with({{"", root, Shape::box, glm::vec3{1}}})};
    EXPECT_TRUE(cast_ray(instance, {}));
    EXPECT_FALSE(cast_ray(instance.model(), instance.model_matrices(), {}, {.scale = 0.0F}));
}

TEST(HitQueries, FollowAnInstanceFarFromTheOriginWithoutAllocating) {
    Instance instance{model_with({{"a", root, Shape::sphere, glm::vec3{0.25F}, {{0, 0, 1}}},
                                  {"b", root, Shape::box, glm::vec3{0.25F}},
                                  {"c", root, Shape::box, glm::vec3{0.25F}}})};
    const glm::dvec3 far{1e7, 0, -1e7};
    instance.set_placement({far, turn(glm::radians(90.0F), y_axis), 2.0F});
    instance.overrides().set_translation(root, {0, 1, 0});
    instance.update(0.0);

    std::array<HitShapeIndex, 2> found{};
    const AllocationCounter allocations;
    const std::optional<RayHit> hit = cast_ray(instance, {far + glm::dvec3{2.501, 2, 0}, {-1, 0, 0}});
    const std::size_t count =
        find_overlaps(instance, {Shape::sphere, glm::vec3{0.501F}, far + glm::dvec3{1, 2, 0}}, found);
    EXPECT_EQ(allocations.count(), 0U);
    expect_hit(hit, 0.001, x_axis);
    EXPECT_NEAR(hit->point.x, 1e7 + 2.5, 1e-6);
    EXPECT_EQ(count, 3U);
    EXPECT_EQ(found, (std::array{HitShapeIndex{0}, HitShapeIndex{1}}));
    EXPECT_EQ(find_overlaps(instance, {Shape::sphere, glm::vec3{0.499F}, far + glm::dvec3{1, 2, 0}}, found), 0U);
}

}  // namespace
}  // namespace sinew::test
