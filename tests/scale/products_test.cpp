// Small inputs in which one count multiplies another. Each is either linear, or refused by a limit.

#include "tests/scale/growth.hpp"

#include <sinew/assembly/assembler.hpp>
#include <sinew/core/repair.hpp>
#include <sinew/readers/gltf/export.hpp>
#include <sinew/readers/gltf/gltf.hpp>
#include <sinew/runtime/bake.hpp>
#include <sinew/runtime/blending.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/retarget.hpp>
#include <sinew/runtime/roles.hpp>

#include <numeric>

namespace sinew::test {
namespace {

/// One bone, one triangle, and morphs that each move its first vertex along x if they are given no members.
ModelBuilder with_morphs(std::size_t count, const std::function<void(std::size_t, Morph&)>& fill) {
    ModelBuilder model = chain_of(1);
    for (const glm::vec3& corner : {glm::vec3{0.0F}, y_axis, z_axis}) {
        add_vertex(model, corner, {{PaletteIndex{0}, 1.0F}});
    }
    model.mesh.indices = {0, 1, 2};
    model.morphs.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        Morph& morph = model.morphs[index];
        fill(index, morph);
        if (morph.group.empty() && morph.flip.empty()) {
            morph.positions = {{0, x_axis}};
        }
    }
    return model;
}

float morphed_x(Instance& instance, double seconds = 0.0) {
    instance.update(seconds);
    std::array<SkinnedVertex, 3> vertices{};
    instance.skin(vertices);
    return vertices[0].position.x;
}

float x_with_first_morph(ModelBuilder model) {
    Instance instance{must(std::move(model).build())};
    instance.overrides().set_morph(MorphIndex{0}, 1.0F);
    return morphed_x(instance);
}

/// Each holds the next one twice, so the paths to the last double at each level.
ModelBuilder nested_groups(std::size_t count) {
    return with_morphs(count, [count](std::size_t index, Morph& morph) {
        morph.name = std::to_string(index);
        morph.group.assign(index + 1 < count ? 2 : 0, {MorphIndex{index + 1}, 0.5F});
    });
}

TEST(ManyMorphs, NestAsGroups) {
    expect_linear([](std::size_t count) { EXPECT_EQ(x_with_first_morph(nested_groups(count)), 1.0F); });
}

TEST(ManyMorphs, NestAsGroupsInAnExport) {
    expect_linear(
        [](std::size_t count) {
            EXPECT_EQ(
                x_with_first_morph(must(read_gltf(must(write_gltf(*must(nested_groups(count).build())))))->edit()),
                1.0F);
        },
        8'000);
}

TEST(ManyMorphs, AreRefusedWhereAnExportWouldMultiplyThem) {
    constexpr std::size_t count = 400;
    // Each group holds the next one, and a morph of its own.
    const ModelBuilder ladder = with_morphs(count, [](std::size_t index, Morph& morph) {
        if (index % 2 == 0 && index + 2 < count) {
            morph.group = {{MorphIndex{index + 1}}, {MorphIndex{index + 2}}};
        }
    });
    ModelBuilder sections = with_morphs(count, [](std::size_t, Morph&) {});
    ModelBuilder keys = sections;
    std::vector<Channel> channels;
    for (std::uint32_t index = 0; index < count; ++index) {
        sections.mesh.indices.insert(sections.mesh.indices.end(), index > 0 ? 3 : 0, 0);
        sections.mesh.sections.push_back({.first_index = 3 * index, .index_count = 3});
        const auto time = static_cast<float>(index);
        channels.push_back(linear_channel("", Property::morph, {time, time + 0.5F}, {0.0F, 1.0F}));
        channels.back().target.index = index;
    }
    GltfOptions options;
    options.limits.max_unpacked_bytes = 1U << 20U;
    EXPECT_TRUE(write_gltf(*must(keys.build()), options));
    keys.clips = {clip_of(std::move(channels))};
    for (const ModelBuilder& model : {ladder, sections, keys}) {
        EXPECT_TRUE(fails_with(write_gltf(*must(model.build()), options), Code::limit_exceeded,
                               {"morphs", "max_unpacked_bytes"}));
    }
}

TEST(ManyMorphs, NestAsFlips) {
    expect_linear([](std::size_t count) {
        const auto fill = [count](std::size_t index, Morph& morph) {
            morph.flip.assign(index + 1 < count ? 1 : 0, {MorphIndex{index + 1}, 1.0F});
        };
        EXPECT_EQ(x_with_first_morph(with_morphs(count, fill)), 1.0F);
    });
}

TEST(ManyMorphs, StandInOneGroup) {
    expect_linear([](std::size_t count) {
        const auto fill = [count](std::size_t index, Morph& morph) {
            for (std::size_t member = 1; index == 0 && member < count; ++member) {
                morph.group.push_back({MorphIndex{member}, 1.0F});
            }
        };
        EXPECT_EQ(x_with_first_morph(with_morphs(count, fill)), static_cast<float>(count - 1));
    });
}

/// As many morphs of one name as channels for it, of which the last has as many keys: its weight is the time.
ModelPtr namesakes(std::size_t count) {
    ModelBuilder model = with_morphs(count, [](std::size_t, Morph& morph) { morph.name = "smile"; });
    std::vector<Channel> channels(count, linear_channel("smile", Property::morph, {0.0F}, {-1.0F}));
    std::vector<float> times(count);
    std::iota(times.begin(), times.end(), 0.0F);
    channels.push_back(linear_channel("smile", Property::morph, times, times));
    model.clips = {clip_of(std::move(channels))};
    return must(std::move(model).build());
}

TEST(ManyMorphs, ShareTheKeysOfTheirOneName) {
    expect_linear(
        [](std::size_t count) {
            Instance instance{namesakes(count)};
            EXPECT_EQ(instance.play(instance.model().clips().front()).matched_channels(), count + 1);
            EXPECT_EQ(morphed_x(instance, 0.5), 0.5F * static_cast<float>(count));

            Mask mask;
            mask.rules.assign(count, {.target = {"smile"}, .weight = 1.0F, .property = Property::morph});
            mask.rules.back().weight = 0.25F;
            EXPECT_EQ(BoundMask(instance.model(), mask).weight(Property::morph, count - 1), 0.25F);
        },
        30'000);
}

Result<AssemblyPtr> wear(const ModelPtr& body, const ModelPtr& garment, const Limits& limits = {},
                         std::size_t copies = 1) {
    Outfit outfit;
    outfit.body.source = "body";
    for (std::size_t copy = 0; copy < copies; ++copy) {
        Part& part = outfit.parts.emplace_back();
        part.source = "garment";
        part.name = std::to_string(copy);
    }
    return assemble(outfit, std::vector<Source>{{"body", body}, {"garment", garment}}, limits);
}

TEST(Outfits, RefuseCopiesPastTheLimit) {
    const ModelPtr body = must(chain_of(1).build());
    EXPECT_TRUE(fails_with(wear(body, namesakes(2'000), {.max_unpacked_bytes = 4U << 20U}), Code::limit_exceeded,
                           {"part \"0\"", "max_unpacked_bytes"}));
    EXPECT_TRUE(wear(body, body, {}, 256));
    EXPECT_TRUE(fails_with(wear(body, body, {}, 257), Code::limit_exceeded, {"257 parts", "256"}));
}

TEST(Outfits, JoinManyMorphsNumbersAndAnchors) {
    expect_linear(
        [](std::size_t count) {
            ModelBuilder model =
                with_morphs(count, [](std::size_t index, Morph& morph) { morph.name = std::to_string(index); });
            for (std::size_t index = 0; index < count; ++index) {
                model.numbers.push_back(std::to_string(index));
                model.rig.anchors.push_back({.name = std::to_string(index), .bone = BoneIndex{0}});
            }
            const ModelPtr dressed = must(wear(must(model.build()), must(model.build())))->model;
            EXPECT_EQ(dressed->numbers().size(), count);
            EXPECT_EQ(dressed->rig().anchors.size(), count);
            EXPECT_EQ(dressed->morphs().at(count - 1).group.at(0).morph, MorphIndex{2 * count - 1});
        },
        16'000);
}

TEST(Repair, WeldsPointsOfAnySizeApart) {
    for (const float unit : {1e-9F, 1e14F}) {
        expect_linear([unit](std::size_t count) {
            // Pairs of triangles, which share one corner and have normals a little to either side of z.
            ModelBuilder model = chain_of(1);
            for (std::size_t triangle = 0; triangle < count / 6 * 2; ++triangle) {
                const std::size_t pair = triangle / 2;
                const float side = triangle % 2 == 0 ? 1.0F : -1.0F;
                for (const glm::vec3& corner : {glm::vec3{0.0F}, x_axis * side, y_axis * side}) {
                    model.mesh.indices.push_back(static_cast<VertexIndex>(model.mesh.indices.size()));
                    add_vertex(model, (corner + z_axis * static_cast<float>(pair + 1)) * unit,
                               {{PaletteIndex{0}, 1.0F}});
                    model.mesh.vertices.normals.push_back(turn(0.1F * side, y_axis) * z_axis);
                }
            }
            RepairOptions options;
            options.make_tangents = false;
            options.weld_distance = 0.0F;
            const ModelPtr welded = must(repair_mesh(*must(std::move(model).build()), options));
            EXPECT_TRUE(near(welded->mesh().vertices.normals.at(3), z_axis));
            EXPECT_TRUE(near(welded->mesh().vertices.normals.at(1), turn(0.1F, y_axis) * z_axis));
        });
    }
}

TEST(Physics, PushesApartManyBodiesInOnePlace) {
    ModelBuilder model;
    Random random{1};
    glm::vec3 drift{0.0F};
    for (std::size_t index = 0; index < 1'000; ++index) {
        const glm::vec3 place = random.vector() * 0.01F;
        model.rig.bodies.push_back(
            {.bone = add_bone(model, "", {}, place), .mode = BodyMode::drives_bone, .rest = {place}});
        drift -= place;
    }
    model.rig.physics.gravity = glm::vec3{0.0F};
    Instance instance{must(std::move(model).build()), {.physics = bullet_physics()}};
    instance.update(0.0);
    instance.update(1.0 / 60.0);

    float furthest = 0.0F;
    for (const glm::mat4& matrix : instance.model_matrices()) {
        drift += position_of(matrix);
        furthest = std::max(furthest, glm::length(position_of(matrix)));
    }
    EXPECT_GT(furthest, 0.02F);
    EXPECT_TRUE(near(drift / 1'000.0F, glm::vec3{0.0F}, 1e-4F));  // Contacts keep the centre of mass.
}

struct DearRig {
    std::string_view place;
    /// Is called for each bone but the first of a chain.
    void (*add)(ModelBuilder& model, BoneIndex bone, BoneIndex parent);
};

constexpr BoneIndex root{0};

IkChain& chain_to(BoneIndex effector, IkSolver solver, ModelBuilder& model) {
    IkChain& chain = model.rig.ik_chains.emplace_back();
    chain.effector = effector;
    chain.solver = solver;
    chain.links = {{root}};
    return chain;
}

void add_link(BoneIndex bone, IkSolver solver, ModelBuilder& model) {
    if (model.rig.ik_chains.empty()) {
        chain_to(BoneIndex{model.bones.size() - 1}, solver, model);
    }
    model.rig.ik_chains.front().links.push_back({bone});
}

const std::array<DearRig, 12> dear_rigs{{
    {"inheritances",
     [](auto& model, auto bone, auto parent) {
         model.rig.inheritances.push_back({bone, parent, 1.0F, 0.0F, InheritSpace::model});
     }},
    {"constraints",
     [](auto& model, auto bone, auto) {
         model.rig.constraints.push_back({bone, root, Constraint::Kind::aim});
     }},
    {"pins",
     [](auto& model, auto bone, auto parent) {
         model.rig.pins.push_back({bone, parent});
     }},
    {"IK chain", [](auto& model, auto bone, auto) { chain_to(bone, IkSolver::ccd, model); }},
    {"IK chain 0", [](auto& model, auto, auto parent) { add_link(parent, IkSolver::aim, model); }},
    {"IK chain 0",  // Links in an order that goes up and down the chain.
     [](auto& model, auto, auto parent) {
         add_link(parent, IkSolver::ccd, model);
         add_link(root, IkSolver::ccd, model);
     }},
    {"IK chain 0", [](auto& model, auto, auto) { chain_to(BoneIndex{1}, IkSolver::least_squares, model); }},
    {"closure",
     [](auto& model, auto, auto) {
         Closure& closure = model.rig.closures.emplace_back();
         closure.first.bone = BoneIndex{1};
         closure.second.bone = root;
         closure.links = {{BoneIndex{1}}};
     }},
    {"springs",
     [](auto& model, auto bone, auto) {
         model.rig.colliders.resize(1);
         model.rig.springs.resize(1);
         model.rig.springs.front().joints.push_back({bone});
         model.rig.springs.front().colliders.emplace_back(0);
     }},
    {"rigid bodies",
     [](auto& model, auto bone, auto) { model.rig.bodies.push_back({.bone = bone, .mode = BodyMode::drives_bone}); }},
    {"morphs",
     [](auto& model, auto, auto) {
         model.materials.emplace_back();
         model.morphs.emplace_back().materials.emplace_back();
     }},
    {"foot placement",
     [](auto& model, auto, auto) {
         if (!model.rig.foot_placement) {
             chain_to(BoneIndex{model.bones.size() - 1}, IkSolver::ccd, model);
             model.rig.foot_placement.emplace().hips = root;
         }
         model.rig.foot_placement->legs.push_back({IkChainIndex{0}});
     }},
}};

ModelBuilder rigged(const DearRig& rig, std::size_t count) {
    ModelBuilder model = chain_of(count);
    for (std::size_t bone = 1; bone < count; ++bone) {
        rig.add(model, BoneIndex{bone}, BoneIndex{bone - 1});
    }
    return model;
}

TEST(RigWork, RefusesEachKindOfProduct) {
    for (const DearRig& rig : dear_rigs) {
        SCOPED_TRACE(&rig - dear_rigs.data());
        EXPECT_TRUE(rigged(rig, 20).build());
        EXPECT_TRUE(
            fails_with(rigged(rig, 9'000).build(), Code::limit_exceeded, {rig.place, "raise Limits::max_rig_work"}));
    }
}

TEST(RigWork, CountsStepsAndIterations) {
    ModelBuilder model = chain_of(1);
    model.rig.bodies.push_back({.mode = BodyMode::drives_bone});
    model.rig.physics = {.steps_per_second = 10'000.0F, .iterations = 1'000, .settle_seconds = 10.0F};
    EXPECT_TRUE(fails_with(model.build(), Code::limit_exceeded, {"rigid bodies", "max_rig_work"}));
}

TEST(RigWork, AModelPastTheDefaultLimitsCanBeGivenRoles) {
    Limits limits;
    limits.max_rig_work = UINT64_MAX;
    EXPECT_TRUE(with_roles(*must(rigged(dear_rigs.front(), 9'000).build(limits))));
}

TEST(Clips, AreRefusedIfTheirPosesWouldNotFit) {
    ModelBuilder model = chain_of(10'000);
    model.clips.assign(10'000, clip_of({}));
    EXPECT_TRUE(fails_with(std::move(model).build(), Code::limit_exceeded, {"clips", "max_unpacked_bytes"}));
}

TEST(Clips, AreRefusedIfTheirFormulasCouldLoopTooLong) {
    const auto clip_with = [](std::int32_t jump, std::size_t channels) {
        FormulaBuilder formula;
        formula.steps = {{.operation = Operation::constant}, {.operation = Operation::jump, .index = jump}};
        Keyframes keyframes;
        keyframes.keys.emplace_back().value[0].formula = must(formula.build());
        return ClipBuilder{.channels = std::vector(channels, Channel{{"0"}, Property::translation, keyframes})}.build();
    };
    EXPECT_TRUE(clip_with(1, 513));
    EXPECT_TRUE(clip_with(0, 512));
    EXPECT_TRUE(fails_with(clip_with(0, 513), Code::limit_exceeded, {"formulas", "loops"}));
}

ClipPtr slide(const std::string& bone, float seconds) {
    return clip_of({linear_channel(bone, Property::translation, {0.0F, seconds}, {0, 0, 0, 1, 0, 0})});
}

TEST(BakeWork, RefusesALongClipOnManyBonesBeforeSamplingIt) {
    BakeKeysOptions options;
    options.on_progress = [](float) { return false; };
    EXPECT_TRUE(fails_with(bake_keys(slide("0", 3'000.0F), must(chain_of(10'000).build()), options),
                           Code::limit_exceeded, {"raise Limits::max_bake_work"}));
}

class Noise final : public Sampler {
public:
    void sample(double seconds, std::span<float> value) const noexcept override {
        std::ranges::fill(value, static_cast<float>(std::sin(1e9 * seconds)));
    }
};

TEST(BakeWork, NamesTheBoneThatKeysCannotFollowAndCountsItsSamples) {
    const ModelPtr model = must(chain_of(3).build());
    ClipBuilder builder;
    builder.channels.push_back({{"1"}, Property::translation, std::make_shared<const Noise>()});
    builder.duration = 0.03F;
    const ClipPtr clip = must(builder.build());
    EXPECT_TRUE(warns_with(bake_keys(clip, model), Code::limit_exceeded, "bone 1 \"1\""));

    // Enough for the 4 moments of a smooth clip, each of 9 tracks, and not for 512.
    BakeKeysOptions options;
    options.limits.max_bake_work = 1'000;
    EXPECT_TRUE(bake_keys(slide("1", 0.03F), model, options));
    EXPECT_TRUE(fails_with(bake_keys(clip, model, options), Code::limit_exceeded, {"max_bake_work"}));
}

TEST(BakeWork, CountsTheStepsThatLeastSquaresTakes) {
    ModelBuilder builder = chain_of(3);
    IkChain& chain = chain_to(BoneIndex{2}, IkSolver::least_squares, builder);
    chain.goal = add_bone(builder, "goal", {}, x_axis);
    chain.iterations = 256;
    const ModelPtr reaching = must(builder.build());
    chain.enabled = false;
    const ModelPtr idle = must(builder.build());
    const ClipPtr still = clip_of({});
    BakeKeysOptions options;
    options.limits.max_bake_work = 1;
    while (!bake_keys(still, idle, options) && options.limits.max_bake_work < 1'000) {
        ++options.limits.max_bake_work;
    }
    EXPECT_TRUE(bake_keys(still, idle, options));
    EXPECT_TRUE(fails_with(bake_keys(still, reaching, options), Code::limit_exceeded, {"max_bake_work"}));
}

TEST(BakeWork, BoundsRetargeting) {
    ModelBuilder builder = chain_of(10'000);
    builder.bones.front().role = BoneRole::hips;
    for (const auto& [role, place] : {std::pair{BoneRole::left_upper_leg, glm::vec3{0.1F, -1.0F, 0.0F}},
                                      {BoneRole::right_upper_leg, {-0.1F, -1.0F, 0.0F}},
                                      {BoneRole::left_upper_arm, {0.2F, 0.5F, 0.0F}},
                                      {BoneRole::right_upper_arm, {-0.2F, 0.5F, 0.0F}}}) {
        const BoneIndex bone = add_bone(builder, "limb", root, place);
        builder.bones[bone].role = role;
    }
    const Humanoid humanoid = must(Humanoid::create(must(std::move(builder).build())));
    EXPECT_TRUE(retarget(slide("0", 0.03F), humanoid, humanoid));
    EXPECT_TRUE(
        fails_with(retarget(slide("0", 3'000.0F), humanoid, humanoid), Code::limit_exceeded, {"max_bake_work"}));

    RetargetOptions options;
    options.limits.max_unpacked_bytes = 100;
    EXPECT_TRUE(fails_with(retarget(slide("0", 1.0F), humanoid, humanoid, options), Code::limit_exceeded,
                           {"max_unpacked_bytes"}));
}

}  // namespace
}  // namespace sinew::test
