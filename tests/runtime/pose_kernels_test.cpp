#include "tests/runtime/every_target.hpp"

#include <sinew/runtime/blending.hpp>
#include <sinew/runtime/matrices.hpp>
#include <sinew/runtime/sampling.hpp>

namespace sinew::test {
namespace {

// More than one batch of any kernel, and a multiple of no vector's width.
constexpr std::size_t bone_count = 83;
constexpr std::size_t morph_count = 19;

class PoseKernels : public EveryTarget {
protected:
    Pose random_pose() {
        Pose pose{*model};
        for (std::size_t bone = 0; bone < bone_count; ++bone) {
            pose.set_local(BoneIndex{bone}, random.transform());
        }
        for (std::size_t morph = 0; morph < morph_count; ++morph) {
            pose.set_morph(MorphIndex{morph}, random.number());
        }
        return pose;
    }

    Random random{7};
    ModelPtr model =
        must(ModelBuilder{.bones = random.bones(bone_count), .morphs = std::vector<Morph>(morph_count)}.build());
};

INSTANTIATE_TEST_SUITE_P(On, PoseKernels, testing::ValuesIn(EveryTarget::targets()), EveryTarget::name);

double plain_ease(const BezierEase& ease, double fraction) {
    const auto bezier = [](double a, double b, double s) {
        return 3 * (1 - s) * s * ((1 - s) * a + s * b) + s * s * s;
    };
    double low = 0.0;
    double high = 1.0;
    for (int halving = 0; halving < 50; ++halving) {
        (bezier(ease.x1, ease.x2, (low + high) / 2) < fraction ? low : high) = (low + high) / 2;
    }
    return bezier(ease.y1, ease.y2, low);
}

glm::dvec4 plain_sample(const Curve& curve, int width, double time) {
    const bool is_cubic = curve.interpolation == Interpolation::cubic;
    const auto stored = [&](std::size_t key, std::size_t part) {
        glm::dvec4 value{0.0};
        std::copy_n(&curve.values[(is_cubic ? 3 * key + part : key) * width], width, &value[0]);
        return value;
    };
    const std::size_t next = std::upper_bound(curve.times.begin(), curve.times.end(), time) - curve.times.begin();
    if (next == 0 || next == curve.times.size() || curve.interpolation == Interpolation::step) {
        return stored(next == 0 ? 0 : next - 1, 1);
    }
    const double duration = double{curve.times[next]} - curve.times[next - 1];
    const double t = (time - curve.times[next - 1]) / duration;
    const glm::dvec4 from = stored(next - 1, 1);
    const glm::dvec4 to = stored(next, 1);
    if (is_cubic) {
        return (2 * t * t * t - 3 * t * t + 1) * from + duration * (t * t * t - 2 * t * t + t) * stored(next - 1, 2) +
               (-2 * t * t * t + 3 * t * t) * to + duration * (t * t * t - t * t) * stored(next, 0);
    }
    const auto share = [&](std::size_t ease) { return curve.eases.empty() ? t : plain_ease(curve.eases[ease], t); };
    if (width == 4) {
        const glm::dquat q = plain_slerp({from.w, from.x, from.y, from.z}, {to.w, to.x, to.y, to.z}, share(next));
        return {q.x, q.y, q.z, q.w};
    }
    return glm::mix(from, to, glm::dvec4{share(3 * next), share(3 * next + 1), share(3 * next + 2), 0.0});
}

Curve random_curve(Random& random, Interpolation interpolation, std::size_t width, bool has_shared_times) {
    Curve curve{interpolation, {0.25F, 0.5F, 1.0F, 1.0F, 1.5F}};
    if (!has_shared_times) {
        curve.times.resize(1 + random.below(6));
        float time = 0.0F;
        std::generate(curve.times.begin(), curve.times.end(), [&] { return time += random.number(0.1F, 0.5F); });
    }
    curve.values.resize(curve.times.size() * width * (interpolation == Interpolation::cubic ? 3 : 1));
    std::generate(curve.values.begin(), curve.values.end(), [&] { return random.number(); });
    if (interpolation == Interpolation::eased) {
        // Half of the control points lie on an edge, where the curve can stand upright.
        const auto coordinate = [&] { return std::clamp(random.number(-0.5F, 1.5F), 0.0F, 1.0F); };
        curve.eases.resize(curve.times.size() * (width == 4 ? 1 : width));
        std::generate(curve.eases.begin(), curve.eases.end(), [&] {
            return BezierEase{coordinate(), coordinate(), coordinate(), coordinate()};
        });
    }
    return curve;
}

TEST_P(PoseKernels, SampleEveryKindOfCurve) {
    for (int trial = 0; trial < 8; ++trial) {
        const auto interpolation = static_cast<Interpolation>(trial / 2);
        const float tolerance = interpolation == Interpolation::eased ? 1e-4F : 1e-5F;
        std::vector<Channel> channels;
        for (std::size_t bone = 0; bone < bone_count; ++bone) {
            const Target target{std::to_string(bone)};
            channels.push_back({target, Property::translation, random_curve(random, interpolation, 3, trial % 2 == 0)});
            channels.push_back({target, Property::rotation, random_curve(random, interpolation, 4, trial % 2 == 0)});
        }
        const ClipPtr clip = clip_of(channels);
        const Binding binding{*model, clip};
        Pose pose = random_pose();
        for (const double time : {-1.0, 0.25, 0.31, 0.5, 0.77, 0.999, 1.0, 1.23, 1.5, 9.0}) {
            sample(binding, time, pose);
            for (std::size_t bone = 0; bone < bone_count; ++bone) {
                const Transform local = pose.local(BoneIndex{bone});
                const auto& moves = std::get<Curve>(clip->channels()[2 * bone].source);
                const glm::vec4 q =
                    glm::normalize(plain_sample(std::get<Curve>(clip->channels()[2 * bone + 1].source), 4, time));
                ASSERT_TRUE(near(local.translation, glm::vec3{plain_sample(moves, 3, time)}, tolerance))
                    << trial << " at " << time;
                ASSERT_TRUE(near(local.rotation, glm::quat{q.w, q.x, q.y, q.z}, tolerance)) << trial << " at " << time;
                ASSERT_EQ(local.scale, model->skeleton()[BoneIndex{bone}].rest.scale);
            }
        }
    }
}

void expect_weighted_mean(const Pose& blended, const std::vector<Pose>& given, const std::vector<double>& shares) {
    for (std::size_t index = 0; index < bone_count; ++index) {
        glm::dvec3 translation{0.0};
        glm::dvec3 scale{0.0};
        glm::dquat rotation{0, 0, 0, 0};
        double weight = 0.0;
        for (std::size_t input = 0; input < shares.size(); ++input) {
            const Transform local = given[input].local(BoneIndex{index});
            const glm::dquat next{local.rotation};
            translation += shares[input] * glm::dvec3{local.translation};
            scale += shares[input] * glm::dvec3{local.scale};
            rotation += next * (glm::dot(rotation, next) < 0.0 ? -shares[input] : shares[input]);
            weight += shares[input] * given[input].morph(MorphIndex{index % morph_count});
        }
        ASSERT_TRUE(near(to_matrix(blended.local(BoneIndex{index})), plain_matrix(translation, rotation, scale)));
        ASSERT_NEAR(blended.morph(MorphIndex{index % morph_count}), weight, 1e-6);
    }
}

TEST_P(PoseKernels, BlendAWeightedMean) {
    std::vector<Pose> poses{random_pose(), random_pose(), random_pose()};
    const std::vector<Pose> given = poses;
    const Pose ignored = random_pose();
    blend(std::vector<WeightedPose>{{&poses[0], 4}, {&ignored, -1}, {&poses[1], 1}, {&poses[2], 3}}, poses[1]);
    expect_weighted_mean(poses[1], given, {0.5, 0.125, 0.375});
    blend(std::vector<WeightedPose>{{&poses[0], 3}, {&given[1], 1}}, poses[0]);
    expect_weighted_mean(poses[0], given, {0.75, 0.25});
}

TEST_P(PoseKernels, LayerOnlyWrittenChannelsByModeAndMask) {
    for (const LayerMode mode : {LayerMode::override, LayerMode::add, LayerMode::maximum}) {
        const Pose beneath = random_pose();
        Pose layer = random_pose();
        std::vector<float> mask(bone_count);
        Mask rules;
        for (const BoneIndex bone : model->skeleton().depth_order()) {
            mask[bone] = random.number(0, 1);
            rules.rules.push_back({{model->skeleton()[bone].name}, mask[bone]});
            if (bone % 5 == 0) {
                layer.release(Property::rotation, bone);
            }
        }
        Pose pose = beneath;
        const double weight = mode == LayerMode::add ? 2.5 : 0.75;
        const BoundMask bound{*model, rules};
        apply_layer(layer, {static_cast<float>(weight), mode, &bound}, pose);

        for (std::size_t index = 0; index < bone_count; ++index) {
            const BoneIndex bone{index};
            const Transform low = beneath.local(bone);
            const Transform high = layer.local(bone);
            const Transform& rest = model->skeleton()[bone].rest;
            const double share = weight * mask[bone];
            const double turn_share = bone % 5 == 0 ? 0.0 : share;
            const glm::dquat from{low.rotation};
            const glm::dquat to{high.rotation};
            glm::dmat4 expected =
                plain_matrix(glm::mix(low.translation, high.translation, share),
                             from * (1 - turn_share) + (glm::dot(from, to) < 0 ? -to : to) * turn_share,
                             glm::mix(low.scale, high.scale, share));
            if (mode == LayerMode::add) {
                const glm::dquat added =
                    plain_slerp({1, 0, 0, 0}, glm::conjugate(glm::dquat{rest.rotation}) * to, turn_share);
                expected =
                    plain_matrix(glm::dvec3{low.translation} + share * glm::dvec3{high.translation - rest.translation},
                                 from * added, low.scale * glm::mix(glm::vec3{1}, high.scale / rest.scale, share));
            }
            ASSERT_TRUE(near(to_matrix(pose.local(bone)), expected)) << "mode " << static_cast<int>(mode);
        }
        for (std::size_t index = 0; index < morph_count; ++index) {
            const double low = beneath.morph(MorphIndex{index});
            const double high = layer.morph(MorphIndex{index});
            const double towards = mode == LayerMode::add       ? low + high
                                   : mode == LayerMode::maximum ? std::max(low, high)
                                                                : high;
            ASSERT_NEAR(pose.morph(MorphIndex{index}), low + weight * (towards - low), 1e-6);
        }
    }
}

TEST_P(PoseKernels, ComposeMatricesAndPalette) {
    for (const bool with_euler : {false, true}) {
        ModelBuilder builder = model->edit();
        for (Bone& bone : builder.bones) {
            bone.rest_euler = random.vector(-3, 3);
        }
        builder.palette.push_back({BoneIndex{}, to_matrix(random.transform())});
        model = must(builder.build());
        Pose pose = random_pose();
        std::vector<glm::dmat4> locals;
        for (std::size_t index = 0; index < bone_count; ++index) {
            const Transform local = pose.local(BoneIndex{index});
            glm::dquat rotation{local.rotation};
            if (with_euler && index % 3 != 0) {
                pose.set_euler(BoneIndex{index}, random.vector(-9, 9));
                rotation = glm::dquat{glm::dvec3{*builder.bones[index].rest_euler + pose.euler(BoneIndex{index})}};
            }
            locals.push_back(plain_matrix(local.translation, rotation, local.scale));
        }
        std::vector<glm::mat4> matrices(bone_count);
        std::vector<glm::mat4> palette(builder.palette.size());
        compute_model_matrices(pose, matrices);
        compute_palette(*model, pose, matrices, palette);
        for (std::size_t index = 0; index < bone_count; ++index) {
            glm::dmat4 expected{1.0};
            for (BoneIndex bone{index}; bone.valid(); bone = builder.bones[bone].parent) {
                expected = locals[bone] * expected;
            }
            ASSERT_TRUE(near(matrices[index], expected)) << "bone " << index;
            ASSERT_TRUE(
                near(palette[index], glm::dmat4{matrices[index]} * glm::dmat4{builder.palette[index].inverse_bind}));
        }
        EXPECT_EQ(palette.back(), builder.palette.back().inverse_bind);
    }
}

}  // namespace
}  // namespace sinew::test
