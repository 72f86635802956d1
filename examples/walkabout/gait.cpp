#include "gait.hpp"

#include "or_throw.hpp"

#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/retarget.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <string>

namespace walkabout {
namespace {

using sinew::BoneRole;

constexpr std::array clip_names{"idle", "walk", "run"};

/// The clip with the shortest name that holds the word, in any case: "Walking_A", and not "Walking_Backwards".
sinew::ClipPtr find_clip(const sinew::Model& model, std::string_view word) {
    const auto is_letter = [](unsigned char given, char wanted) { return std::tolower(given) == wanted; };
    sinew::ClipPtr best;
    for (const sinew::ClipPtr& clip : model.clips()) {
        const bool matches = !std::ranges::search(clip->name(), word, is_letter).empty();
        if (matches && (!best || clip->name().size() < best->name().size())) {
            best = clip;
        }
    }
    return best;
}

/// Watches how fast a foot goes backwards while it is lowest.
Stride measure_stride(const sinew::Humanoid& humanoid, const sinew::ClipPtr& clip) {
    constexpr int samples = 48;
    struct Moment {
        float height = 0.0F;
        float travel = 0.0F;
    };
    sinew::Instance walker{humanoid.shared_model(), {.springs = false}};
    walker.play(clip, {.loop = true});
    const auto advance = [&, front = turn_to_front(humanoid)] {
        walker.update(clip->duration() / double{samples});
        return front * glm::vec3{walker.model_matrices()[humanoid.bone(BoneRole::left_foot)][3]};
    };
    std::array<Moment, samples> moments{};
    glm::vec3 before = advance();
    for (Moment& moment : moments) {
        const glm::vec3 ankle = advance();
        moment = {ankle.y + before.y, before.z - ankle.z};
        before = ankle;
    }
    std::ranges::sort(moments, {}, &Moment::height);
    const std::span planted = std::span{moments}.first(samples / 4);
    std::ranges::sort(planted, {}, &Moment::travel);
    return {planted[planted.size() / 2].travel * samples, static_cast<float>(clip->duration())};
}

std::optional<Gait> own_gait(const sinew::Humanoid& humanoid) {
    Gait gait;
    for (const char* name : clip_names) {
        gait.clips.set(name, find_clip(humanoid.model(), name));
    }
    if (gait.clips.names().size() < clip_names.size() || !humanoid.bone(BoneRole::left_foot).valid()) {
        return std::nullopt;
    }
    gait.walk = measure_stride(humanoid, gait.clips.find("walk"));
    gait.run = measure_stride(humanoid, gait.clips.find("run"));
    // In a clip that travels, a planted foot stands still.
    const bool suits = gait.walk.length > 0.3F * humanoid.leg_length() && gait.run.speed() > gait.walk.speed();
    return suits ? std::optional{gait} : std::nullopt;
}

Gait borrowed_gait(const sinew::Humanoid& sample, const sinew::Humanoid& humanoid) {
    Gait gait = own_gait(sample).value();
    for (const char* name : clip_names) {
        gait.clips.set(name,
                       or_throw(sinew::retarget(gait.clips.find(name), sample, humanoid, {.correct_feet = true})));
    }
    for (Stride* stride : {&gait.walk, &gait.run}) {
        stride->length *= humanoid.leg_length() / sample.leg_length();
    }
    return gait;
}

/// The part of the sample's jump in which she is in the air. A player's jump can't wait for her to crouch.
sinew::ClipPtr load_flight() {
    constexpr float leaves = 0.32F;
    constexpr float lands = 0.72F;
    sinew::ClipBuilder jump = or_throw(sinew::load_clips(SAMPLE_FOLDER "jump.vmd")).front()->edit();
    for (sinew::Channel& channel : jump.channels) {
        for (float& time : std::get<sinew::Curve>(channel.source).times) {
            time -= leaves;
        }
    }
    jump.duration = lands - leaves;
    return or_throw(std::move(jump).build());
}

/// The model's own chain for the leg, or else a new one. None if the leg has no knee or no foot.
sinew::IkChainIndex leg_chain(const sinew::Humanoid& humanoid, const std::array<BoneRole, 3>& roles, sinew::Rig& rig) {
    const sinew::Skeleton& skeleton = humanoid.model().skeleton();
    const sinew::BoneIndex thigh = humanoid.bone(roles[0]);
    const sinew::BoneIndex shin = humanoid.bone(roles[1]);
    const sinew::BoneIndex foot = humanoid.bone(roles[2]);
    if (!skeleton.is_ancestor(thigh, shin) || !skeleton.is_ancestor(shin, foot)) {
        return {};
    }
    const auto own = std::ranges::find(rig.ik_chains, foot, &sinew::IkChain::effector);
    const sinew::IkChainIndex chain{static_cast<std::size_t>(own - rig.ik_chains.begin())};
    if (own == rig.ik_chains.end()) {
        rig.ik_chains.push_back({.name = std::string{to_string(roles[2])},
                                 .effector = foot,
                                 .links = {{shin}, {thigh}},
                                 .solver = sinew::IkSolver::two_bone});
    }
    return chain;
}

/// The lowest bone that carries both the legs and the arms, if there is one.
sinew::BoneIndex body_carrier(const sinew::Humanoid& humanoid) {
    const sinew::Skeleton& skeleton = humanoid.model().skeleton();
    sinew::BoneIndex bone = humanoid.bone(BoneRole::left_upper_leg);
    while (bone.valid() && !skeleton.carries(bone, humanoid.bone(BoneRole::right_upper_arm))) {
        bone = skeleton[bone].parent;
    }
    return bone;
}

glm::vec3 rest_place(const sinew::Humanoid& humanoid, BoneRole role) {
    return humanoid.model().skeleton().rest_matrices()[humanoid.bone(role)][3];
}

}  // namespace

sinew::Result<sinew::Humanoid> as_biped(const sinew::ModelPtr& model) {
    sinew::Result<sinew::Humanoid> humanoid = sinew::Humanoid::create(model);
    if (humanoid) {
        const glm::vec3 back =
            rest_place(*humanoid, BoneRole::left_upper_arm) - rest_place(*humanoid, BoneRole::left_upper_leg);
        if (back.y < 0.4F * glm::length(back)) {
            return sinew::Diagnostic{.code = sinew::Code::unsupported, .cause = "it doesn't stand upright"};
        }
    }
    return humanoid;
}

glm::quat turn_to_front(const sinew::Humanoid& humanoid) {
    const glm::vec3 left =
        rest_place(humanoid, BoneRole::left_upper_leg) - rest_place(humanoid, BoneRole::right_upper_leg);
    const float quarters = std::round(std::atan2(left.z, left.x) / glm::half_pi<float>());
    return glm::angleAxis(quarters * glm::half_pi<float>(), glm::vec3{0.0F, 1.0F, 0.0F});
}

Gait find_gait(const sinew::Humanoid& humanoid) {
    const sinew::Humanoid sample = or_throw(sinew::Humanoid::create(load_sample()));
    const std::optional<Gait> own = own_gait(humanoid);
    Gait gait = own ? *own : borrowed_gait(sample, humanoid);
    gait.clips.set("jump", or_throw(sinew::retarget(load_flight(), sample, humanoid)));
    return gait;
}

sinew::ModelPtr with_planted_feet(const sinew::Humanoid& humanoid) {
    sinew::ModelBuilder model = humanoid.model().edit();
    const sinew::BoneIndex hips = body_carrier(humanoid);
    const sinew::IkChainIndex left =
        leg_chain(humanoid, {BoneRole::left_upper_leg, BoneRole::left_lower_leg, BoneRole::left_foot}, model.rig);
    const sinew::IkChainIndex right =
        leg_chain(humanoid, {BoneRole::right_upper_leg, BoneRole::right_lower_leg, BoneRole::right_foot}, model.rig);
    if (model.rig.foot_placement || !hips.valid() || !left.valid() || !right.valid()) {
        return humanoid.shared_model();
    }
    const float toe_length = 0.3F * humanoid.leg_length();
    model.rig.foot_placement = {
        .hips = hips,
        .legs = {{.chain = left, .toe_length = toe_length}, {.chain = right, .toe_length = toe_length}},
        .max_step = 0.55F * humanoid.leg_length()};
    return or_throw(std::move(model).build());
}

sinew::ModelPtr load_sample() {
    sinew::ModelBuilder sample =
        or_throw(sinew::load_model(SAMPLE_FOLDER "sample.pmx", {}, {.fetch_files = true}))->edit();
    for (const std::string name : clip_names) {
        sample.clips.push_back(or_throw(sinew::load_clips(SAMPLE_FOLDER + name + ".vmd")).front());
    }
    return or_throw(std::move(sample).build());
}

}  // namespace walkabout
