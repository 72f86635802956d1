// 60,000 bones in one chain, through every stage.

#include "tests/scale/growth.hpp"

#include <sinew/assembly/assembler.hpp>
#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/gltf/export.hpp>
#include <sinew/readers/gltf/gltf.hpp>
#include <sinew/runtime/bake.hpp>
#include <sinew/runtime/bounds.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/roles.hpp>

namespace sinew::test {
namespace {

constexpr glm::quat half_turn_about_z{0.0F, 0.0F, 0.0F, 1.0F};

/// With one triangle at the tip, and a clip that turns the root over.
ModelPtr skinned_chain(std::size_t count, bool is_reversed = false) {
    ModelBuilder model = chain_of(count, is_reversed);
    for (const glm::vec3& corner : {glm::vec3{0.0F}, x_axis, z_axis}) {
        add_vertex(model, corner + y_axis * length_of(count - 1), {{PaletteIndex{is_reversed ? 0 : count - 1}, 1.0F}});
    }
    model.mesh.indices = {0, 1, 2};
    model.clips = {clip_of({constant_rotation("0", half_turn_about_z)})};
    return must(std::move(model).build());
}

void expect_hangs_down(const ModelPtr& model, std::size_t count) {
    Instance instance{model};
    instance.play(model->clips().at(0));
    instance.update(0.0);
    std::vector<SkinnedVertex> vertices(model->mesh().vertices.size());
    instance.skin(vertices);
    const float tip = -length_of(count - 1);
    for (const SkinnedVertex& vertex : vertices) {
        EXPECT_NEAR(vertex.position.y, tip, 1e-4F);
    }
    EXPECT_NEAR(compute_bounds(*model, instance.palette(), {}).min.y, tip, 1e-4F);
}

glm::vec3 tip_of(Instance& instance, double seconds = 0.0) {
    instance.update(seconds);
    return position_of(instance.model_matrices().back());
}

TEST(LongChain, IsPosedAndSkinnedInEitherOrder) {
    for (const bool is_reversed : {false, true}) {
        expect_linear([=](std::size_t count) { expect_hangs_down(skinned_chain(count, is_reversed), count); });
    }
}

TEST(LongChain, InheritsAlongItsLengthInEitherDirection) {
    for (const bool is_from_tip : {false, true}) {
        expect_linear([=](std::size_t count) {
            ModelBuilder model = chain_of(count);
            for (std::size_t bone = 1; bone < count; ++bone) {
                model.rig.inheritances.push_back({.bone = BoneIndex{is_from_tip ? bone - 1 : bone},
                                                  .source = BoneIndex{is_from_tip ? bone : bone - 1},
                                                  .translation = 1.0F});
            }
            Instance instance{must(std::move(model).build())};
            instance.overrides().set_translation(BoneIndex{is_from_tip ? count - 1 : 0},
                                                 {bone_length, is_from_tip ? bone_length : 0.0F, 0.0F});
            EXPECT_TRUE(near(tip_of(instance), {length_of(count), length_of(count - 1), 0.0F}));
        });
    }
}

TEST(LongChain, SwingsAsOneSpring) {
    expect_linear([](std::size_t count) {
        ModelBuilder model = chain_of(count);
        Spring& spring = model.rig.springs.emplace_back();
        for (std::size_t bone = 0; bone < count; ++bone) {
            // So strong a pull that one step lays each bone along it.
            spring.joints.push_back({.bone = BoneIndex{bone}, .tail = y_axis * bone_length, .gravity = x_axis * 1e7F});
        }
        Instance instance{must(std::move(model).build())};
        instance.update(0.0);
        EXPECT_TRUE(near(tip_of(instance, 1.0 / 60.0) / length_of(count - 1), x_axis, 0.01F));
    });
}

TEST(LongChain, ReachesAGoalWithEveryBoneAsALink) {
    for (const IkSolver solver : {IkSolver::ccd, IkSolver::least_squares}) {
        expect_linear([=](std::size_t count) {
            ModelBuilder model = chain_of(count);
            IkChain& chain = model.rig.ik_chains.emplace_back();
            chain.effector = BoneIndex{count - 1};
            chain.solver = solver;
            chain.iterations = 3;
            for (std::size_t bone = 0; bone + 1 < count; ++bone) {
                chain.links.push_back({BoneIndex{bone}});
            }
            Instance instance{must(std::move(model).build())};
            const glm::vec3 goal = turn(0.1F, z_axis) * y_axis;
            instance.rig_solver().set_goal(IkChainIndex{0}, goal * length_of(count - 1));
            EXPECT_TRUE(near(tip_of(instance) / length_of(count - 1), goal, 0.01F));
        });
    }
}

TEST(LongChain, CollapsesToItsTopmostHiddenBone) {
    expect_linear([](std::size_t count) {
        Instance instance{must(chain_of(count, true).build())};
        const std::size_t topmost = count / 2;
        for (std::size_t bone = 1; bone <= topmost; ++bone) {
            instance.overrides().set_visible(BoneIndex{bone}, false);
        }
        instance.update(0.0);
        glm::mat4 collapsed{0.0F};
        collapsed[3] = {0.0F, length_of(count - 1 - topmost), 0.0F, 1.0F};
        EXPECT_EQ(std::ranges::count(instance.palette().first(topmost + 1), collapsed), topmost + 1);
        EXPECT_EQ(std::ranges::count(instance.palette(), glm::mat4{1.0F}), count - topmost - 1);
    });
}

TEST(LongChain, TurnsEveryBoneFreelyUnderARig) {
    expect_linear([](std::size_t count) {
        ModelBuilder model = chain_of(count);
        model.rig.fixed_axes.push_back({BoneIndex{0}, z_axis});
        Instance instance{must(std::move(model).build())};
        for (std::size_t bone = 0; bone < count; ++bone) {
            instance.overrides().set_rotation(BoneIndex{bone}, half_turn_about_z);
            instance.overrides().set_value(Property::free_rotation, bone, 1.0F);
        }
        EXPECT_TRUE(near(tip_of(instance), -y_axis * length_of(count - 1)));
    });
}

TEST(LongChain, WearsAGarmentOfTheSameBones) {
    expect_linear([](std::size_t count) {
        const std::vector<Source> sources{{"body", skinned_chain(count)}, {"sleeve", skinned_chain(count, true)}};
        Outfit outfit;
        outfit.body.source = "body";
        Part& part = outfit.parts.emplace_back();
        part.source = "sleeve";
        Region& region = outfit.body.regions.emplace_back();
        region.name = "all";
        part.hides = {"all"};
        for (std::size_t depth = 0; depth < count; ++depth) {
            part.bones.pairs.push_back({std::to_string(depth), std::to_string(depth)});
            region.bones.push_back(std::to_string(depth));
        }
        const ModelPtr dressed = must(assemble(outfit, sources))->model;
        EXPECT_EQ(dressed->skeleton().size(), count);
        EXPECT_EQ(dressed->mesh().vertices.size(), 3U);
        expect_hangs_down(dressed, count);
    });
}

TEST(LongChain, IsSavedAndLoaded) {
    expect_linear([](std::size_t count) {
        expect_hangs_down(must(read_baked(must(write_baked(*skinned_chain(count, true))))), count);
    });
}

TEST(LongChain, IsBakedExportedAndReadAgain) {
    expect_linear([](std::size_t count) {
        const ModelPtr model = skinned_chain(count);
        GltfOptions options;
        options.clips = {must(bake_keys(model->clips().front(), model))};
        expect_hangs_down(must(read_gltf(must(write_gltf(*model, options)))), count);
    });
}

TEST(LongChain, HasRolesGuessedAlongIt) {
    expect_linear([](std::size_t count) {
        ModelBuilder model = chain_of(count);
        for (Bone& bone : model.bones) {
            bone.name = "spine";
        }
        model.bones.back().name = "head";
        const std::vector<BoneRole> roles = must(find_bone_roles(*must(std::move(model).build())));
        EXPECT_EQ(roles.front(), BoneRole::spine);
        EXPECT_EQ(roles.back(), BoneRole::head);
    });
}

}  // namespace
}  // namespace sinew::test
