#include "motion.hpp"

#include "legs.hpp"
#include "skeleton.hpp"

#include <array>

namespace sample {
namespace {

struct Side {
    const char* suffix;
    float sign;
    float phase;  ///< When its foot lands.
};
constexpr std::array sides{Side{".L", 1, 0}, Side{".R", -1, 0.5F}};

/// A cosine that peaks at each whole number.
float wave(float cycles) { return std::cos(2 * pi * cycles); }

Frame rest_frame() { return {.rotations = std::vector<quat>(skeleton().size(), quat{1, 0, 0, 0})}; }

/// Degrees, from an arm that hangs straight down.
struct Arm {
    float forward = 0;
    float outward = 0;
    float elbow = 0;
    float wrist = 0;  ///< Bends the hand away from the body.
};

Arm between(const Arm& from, const Arm& to, float along) {
    return {mix(from.forward, to.forward, along), mix(from.outward, to.outward, along),
            mix(from.elbow, to.elbow, along), mix(from.wrist, to.wrist, along)};
}

void pose_arm(Frame& frame, const Side& side, const Arm& arm) {
    const auto rotation = [&](const std::string& name) -> quat& { return frame.rotations[bone(name + side.suffix)]; };
    const quat spread = roll(side.sign * arm_spread);
    rotation("shoulder") = yaw(-side.sign * 0.12F * arm.forward) * roll(-side.sign * 4);
    rotation("upper_arm") = pitch(-arm.forward) * roll(side.sign * (arm.outward + 4)) * glm::conjugate(spread);
    rotation("lower_arm") = spread * pitch(-arm.elbow) * glm::conjugate(spread);
    rotation("hand") = roll(side.sign * arm.wrist);
}

/// A wave that runs down the hair, for the files that have no physics. Angles are in degrees.
void sway_hair(Frame& frame, float phase, float sideways, float bounce) {
    for (int link = 1; link <= 4; ++link) {
        const float late = phase - 0.11F * static_cast<float>(link);
        frame.rotations[bone("ponytail_" + std::to_string(link))] =
            roll(sideways * wave(late)) * pitch(bounce * (0.6F + wave(2 * late)));
        if (link <= 2) {
            for (const Side& side : sides) {
                frame.rotations[bone("lock_" + std::to_string(link) + side.suffix)] =
                    roll(0.5F * sideways * wave(late)) * pitch(0.7F * bounce * wave(2 * late));
            }
        }
    }
}

Footing standing(const Side& side) { return {.offset = {side.sign * 0.012F, 0, 0}, .turn = side.sign * 7}; }

/// Two breaths, while her weight goes from one foot to the other and back.
Frame idle(float phase) {
    Frame frame = rest_frame();
    const float shift = wave(phase - 0.25F);
    const float breath = wave(2 * phase - 0.4F);
    frame.hips_offset = {0.02F * shift, -0.0062F + 0.0008F * breath, -0.004};
    frame.rotations[bone("hips")] = yaw(3 * shift) * roll(2.6F * shift);
    frame.rotations[bone("spine")] = roll(-2.2F * shift) * pitch(-0.8F * breath);
    frame.rotations[bone("chest")] = yaw(-2 * shift) * roll(-1.8F * wave(phase - 0.3F)) * pitch(-1.5F - 1.2F * breath);
    frame.rotations[bone("neck")] = pitch(1 + breath);
    frame.rotations[bone("head")] = yaw(7 * wave(phase - 0.33F)) * roll(4 * wave(phase - 0.42F)) * pitch(breath);
    for (const Side& side : sides) {
        const float late_breath = wave(2 * phase - 0.5F);
        pose_arm(frame, side, {-2 + 2 * side.sign * shift, 24 + 1.2F * late_breath, 16 + 2 * late_breath, 14});
        solve_leg(frame, side.suffix, standing(side));
    }
    sway_hair(frame, phase - 0.3F, 2, 0.5F);
    frame.morphs["blink"] = ease(0.29F, 0.31F, phase) * ease(0.36F, 0.32F, phase);
    frame.morphs["smile"] = 0.8F * ease(0.5F, 0.58F, phase) * ease(0.92F, 0.82F, phase);
    return frame;
}

/// A way of getting along. Lengths are in metres and angles in degrees.
struct Gait {
    float stance = 0;           ///< The share of the cycle that a foot is down.
    float landing = 0;          ///< How far ahead a foot lands.
    float travel = 0;           ///< How far it then moves back, at the ground's steady speed.
    std::vector<float> lift{};  ///< The foot's height through its swing.
    float landing_tilt = 0;
    float leaving_tilt = 0;
    float swing_tilt = 0;  ///< Added in the middle of the swing.
    float crouch = 0;
    float bounce = 0;
    float highest = 0;  ///< The phase at which the hips are highest.
    float lean = 0;
    float twist = 0;
    Arm arm{};
    Arm arm_swing{};
    float hair_sway = 0;
    float smile = 0;
};

Footing step(const Gait& gait, const Side& side, float phase) {
    Footing footing{.offset = {-side.sign * 0.004F, 0, 0}, .turn = side.sign * 3};
    if (phase <= gait.stance) {
        const float along = phase / gait.stance;
        footing.offset.z = gait.landing - gait.travel * along;
        footing.tilt =
            gait.landing_tilt * ease(0.22F, 0, along) + gait.leaving_tilt * power((along - 0.42F) / 0.58F, 1.8F);
        return footing;
    }
    const float along = (phase - gait.stance) / (1 - gait.stance);
    const float slope = -std::min(gait.travel * (1 - gait.stance) / gait.stance, 0.6F);
    footing.offset.z = hermite(gait.landing - gait.travel, slope, gait.landing, 0.6F * slope, along);
    footing.offset.y = spline(gait.lift, along);
    footing.tilt = mix(gait.leaving_tilt, gait.landing_tilt, ease(0.1F, 0.95F, along)) +
                   gait.swing_tilt * std::sin(pi * along) * (1 - along);
    footing.toe_grip = ease(0.45F, 0, along);
    return footing;
}

Frame stride(const Gait& gait, float phase) {
    Frame frame = rest_frame();
    const float left_ahead = wave(phase + 0.03F);
    const float on_left = wave(phase - gait.stance / 2);
    const float nod = wave(2 * (phase - gait.highest) - 0.15F);
    frame.hips_offset = {0.012F * on_left, gait.bounce * wave(2 * (phase - gait.highest)) - gait.crouch, 0};
    frame.rotations[bone("hips")] = yaw(-gait.twist * left_ahead) * roll(2.2F * on_left) * pitch(0.5F * gait.lean);
    frame.rotations[bone("spine")] = yaw(gait.twist * left_ahead) * roll(-2.5F * on_left) * pitch(0.5F * gait.lean);
    frame.rotations[bone("chest")] = yaw(gait.twist * left_ahead) * roll(-2 * on_left) * pitch(-1 - nod);
    frame.rotations[bone("neck")] = yaw(-0.4F * gait.twist * left_ahead) * pitch(-0.3F * gait.lean);
    frame.rotations[bone("head")] = yaw(-0.35F * gait.twist * left_ahead) * roll(2.5F * wave(phase - 0.45F)) *
                                    pitch(-0.4F * gait.lean - 1.2F * nod);
    for (const Side& side : sides) {
        const float own_phase = glm::fract(phase + side.phase);
        const float swing = -wave(own_phase + 0.01F);
        const float late_swing = -wave(own_phase - 0.06F);
        pose_arm(
            frame, side,
            {gait.arm.forward + gait.arm_swing.forward * swing, gait.arm.outward + gait.arm_swing.outward * swing,
             gait.arm.elbow + gait.arm_swing.elbow * late_swing, gait.arm.wrist + gait.arm_swing.wrist * late_swing});
        solve_leg(frame, side.suffix, step(gait, side, own_phase));
    }
    sway_hair(frame, phase - 0.3F, gait.hair_sway, 0.6F * gait.hair_sway);
    frame.morphs["smile"] = gait.smile;
    return frame;
}

Frame walk(float phase) {
    return stride({.stance = 0.6F,
                   .landing = 0.21F,
                   .travel = 0.51F,
                   .lift = {0, 0.04F, 0.044F, 0.024F, 0},
                   .landing_tilt = -18,
                   .leaving_tilt = 46,
                   .swing_tilt = 14,
                   .crouch = 0.0165F,
                   .bounce = 0.0095F,
                   .highest = 0.265F,
                   .lean = 3,
                   .twist = 7,
                   .arm = {-4, 25, 21, 12},
                   .arm_swing = {26, -2, 13, -6},
                   .hair_sway = 5,
                   .smile = 0.35F},
                  phase);
}

Frame run(float phase) {
    return stride({.stance = 0.35F,
                   .landing = 0.2F,
                   .travel = 0.525F,
                   .lift = {0, 0.17F, 0.2F, 0.11F, 0},
                   .landing_tilt = -8,
                   .leaving_tilt = 62,
                   .swing_tilt = 70,
                   .crouch = 0.042F,
                   .bounce = 0.021F,
                   .highest = 0.42F,
                   .lean = 13,
                   .twist = 10,
                   .arm = {-10, 24, 88, 4},
                   .arm_swing = {44, -5, 16, -4},
                   .hair_sway = 8,
                   .smile = 0.7F},
                  phase);
}

constexpr Arm arm_at_ease{-2, 24, 16, 14};

/// A crouch, 0.4 s of free fall and a soft landing. It lasts a second, so its phase is also its time.
Frame jump(float phase) {
    constexpr float leaves = 0.32F;
    constexpr float lands = 0.72F;
    constexpr float gravity = 9.8F;
    constexpr float speed = gravity * (lands - leaves) / 2;
    constexpr float at_ease = -0.008F;
    constexpr float on_toes = 0.015F;
    constexpr float crouched = -0.12F;

    const float flown = std::clamp(phase, leaves, lands) - leaves;
    const float flight = flown * (speed - gravity * flown / 2);
    // Her height on the ground, some seconds before she leaves it or after she lands.
    const auto grounded = [&](float away) {
        constexpr float push = 0.12F;
        return away < push ? hermite(on_toes, -speed * push, crouched, 0.0F, away / push)
                           : mix(crouched, at_ease, ease(push, 1 - lands, away));
    };
    const float height = flight + grounded(std::max({leaves - phase, phase - lands, 0.0F}));
    const float squat = std::max((height - at_ease) / (crouched - at_ease), 0.0F);
    const float tuck = power(std::sin(pi * flown / (lands - leaves)), 2);
    const float reach = ease(0.18F, 0.42F, phase) * ease(0.92F, 0.56F, phase);
    const float wind_up = ease(0, 0.18F, phase) * ease(0.34F, 0.18F, phase);

    Frame frame = rest_frame();
    frame.hips_offset = {0, height, -0.004F - 0.05F * squat};
    frame.rotations[bone("hips")] = pitch(16 * squat);
    frame.rotations[bone("spine")] = pitch(10 * squat - 4 * reach);
    frame.rotations[bone("chest")] = pitch(4 * squat - 3 * reach - 1.5F);
    frame.rotations[bone("neck")] = pitch(1 - 8 * squat);
    frame.rotations[bone("head")] = pitch(-10 * squat - 4 * reach);
    for (const Side& side : sides) {
        pose_arm(frame, side, between(between(arm_at_ease, Arm{-48, 24, 22, 4}, wind_up), Arm{62, 52, 48, 16}, reach));
        Footing footing = standing(side);
        footing.offset += vec3{0, flight + 0.1F * tuck, -0.09F * tuck};
        footing.tilt = 40 * ease(leaves - 0.08F, leaves, phase) * ease(lands + 0.08F, lands, phase);
        footing.toe_grip = 1 - tuck;
        solve_leg(frame, side.suffix, footing);
    }
    sway_hair(frame, phase, 1, 9 * reach);
    frame.morphs["smile"] = reach;
    return frame;
}

/// Standing, she raises her right hand and waves it three times.
Frame greet(float phase) {
    const float raised = ease(0, 0.22F, phase) * ease(1, 0.78F, phase);
    Frame frame = rest_frame();
    frame.hips_offset = {0, -0.008F, -0.004F};
    frame.rotations[bone("hips")] = roll(-1.5F * raised);
    frame.rotations[bone("spine")] = roll(-2 * raised);
    frame.rotations[bone("chest")] = roll(-3 * raised) * pitch(-1.5F);
    frame.rotations[bone("neck")] = roll(-2 * raised) * pitch(1);
    frame.rotations[bone("head")] = yaw(-5 * raised) * roll(-5 * raised);
    const Arm waving{84, 58, 66 + 22 * wave(4 * phase), 10 + 8 * wave(4 * phase - 0.15F)};
    for (const Side& side : sides) {
        pose_arm(frame, side, between(arm_at_ease, waving, side.sign < 0 ? raised : 0));
        solve_leg(frame, side.suffix, standing(side));
    }
    sway_hair(frame, 2 * phase, 2, 0.5F);
    frame.morphs["smile"] = raised;
    return frame;
}

/// Fills in the frames of a clip.
Clip record(Clip clip, std::size_t length, Frame (*pose)(float)) {
    for (std::size_t frame = 0; frame <= length; ++frame) {
        clip.frames.push_back(pose(fraction(frame % length, length)));
    }
    return clip;
}

}  // namespace

quat Frame::model_rotation(std::size_t index) const {
    quat rotation = rotations[0];
    for (std::size_t link = index; link != 0; link = skeleton()[link].parent) {
        rotation = rotations[link] * rotation;
    }
    return rotation;
}

vec3 Frame::model_position(std::size_t index) const {
    vec3 position{0};
    for (std::size_t link = index; link != 0; link = skeleton()[link].parent) {
        position = rest_offset(link) + rotations[link] * position;
    }
    return position + hips_offset;
}

bool Clip::turns(std::size_t index) const {
    return std::any_of(frames.begin(), frames.end(), [&](const Frame& frame) {
        return frame.rotations[index] != quat{1, 0, 0, 0};
    });
}

std::vector<Clip> make_clips() {
    return {record({.name = "idle", .key_spacing = 6}, 120, idle), record({.name = "walk"}, 30, walk),
            record({.name = "run"}, 20, run), record({.name = "jump", .loops = false}, 30, jump),
            record({.name = "wave", .loops = false}, 48, greet)};
}

}  // namespace sample
