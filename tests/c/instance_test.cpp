// Instances, crowds and outfits, against the C++ interface.

#include "tests/c/calls.hpp"
#include "tests/support/allocation_counter.hpp"

#include <sinew/assembly/assembler.hpp>
#include <sinew/readers/outfit_sources.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>

#include <cstdlib>
#include <cstring>
#include <thread>

namespace sinew::test {
namespace {

using Matrices = std::vector<glm::mat4>;

const Any<const sinew_load_options*> defaults{};
const Any<const sinew_play_options*> plainly{};
const Any<const sinew_fade*> at_once{};
const Any<const sinew_dvec3*> no_origin{};
const Any<const char*> no_text{};
const Any layer_0{0};

Matrices list_of(std::span<const glm::mat4> matrices) { return {matrices.begin(), matrices.end()}; }

/// Counts what is out, and fails once it has given `left` blocks.
struct Heap {
    std::size_t left = SIZE_MAX;
    std::uint64_t bytes_out = 0;

    sinew_allocator allocator() {
        return {[](void* user, uint64_t bytes, uint64_t alignment) -> void* {
                    Heap& heap = *static_cast<Heap*>(user);
                    if (heap.left == 0) {
                        return nullptr;
                    }
                    --heap.left;
                    heap.bytes_out += bytes;
                    return std::aligned_alloc(std::max<uint64_t>(alignment, 8), (bytes / 256 + 1) * 256);
                },
                [](void* user, void* memory, uint64_t bytes, uint64_t) {
                    static_cast<Heap*>(user)->bytes_out -= bytes;
                    std::free(memory);
                },
                this};
    }
};

class CInstance : public CInterface {
protected:
    CInstance() { EXPECT_EQ(sinew_instance_options_init(&options, sizeof(options)), SINEW_OK); }

    void speak(std::int32_t preset) { options.conventions = get<sinew_conventions>(sinew_conventions_preset, preset); }

    sinew_instance* create(const sinew_model* of) {
        return make<sinew_instance>(sinew_instance_create, of, Any{&options});
    }

    sinew_instance* walking(const sinew_model* of) {
        sinew_instance* instance = create(of);
        call(sinew_instance_play, instance, "walk", plainly);
        return instance;
    }

    sinew_model* rigged() {
        return make<sinew_model>(sinew_model_load_rig, model, (assets + "sample.rig.json").c_str(), defaults);
    }

    void update(sinew_instance* instance, double seconds) { call(sinew_instance_update, instance, seconds); }

    Matrices palette(const sinew_instance* instance, const sinew_model* of) {
        Matrices matrices(get<sinew_model_info>(sinew_model_get_info, of).palette_count);
        const sinew_buffer buffer = buffer_of(matrices);
        call(sinew_instance_copy_palette, instance, &buffer);
        return matrices;
    }

    glm::mat4 world(const sinew_instance* instance, std::int32_t kind, std::uint32_t index) {
        return matrix_of(get<sinew_mat4>(sinew_instance_get_world_matrix, instance, kind, index, no_origin));
    }

    std::uint32_t bone(const char* name) { return find(model, SINEW_ITEM_BONE, name); }

    sinew_layer layer(const sinew_instance* instance) {
        return get<sinew_layer>(sinew_instance_get_layer, instance, layer_0);
    }

    sinew_instance_options options{};
    sinew_model* model = load("sample.glb");
};

TEST_F(CInstance, PlaysAndSkinsAsCxxDoes) {
    const ModelPtr pmx = must(load_model(assets + "sample.pmx"));
    Instance expected{pmx, {.physics = bullet_physics(), .space = HostSpace::unreal()}};
    expected.play(must(load_clips(assets + "run.vmd")).front(), {.loop = true, .speed = 1.5, .start = 0.1});
    expected.play(must(load_clips(assets + "wave.vmd")).front(),
                  {.layer = 2, .weight = 0.5F, .mask = Mask::below({"spine"}), .fade = {0.5F, Fade::Kind::inertial}});
    expected.overrides().set_morph(pmx->find_morph("smile"), 0.75F);

    sinew_model* of = load("sample.pmx");
    options.physics = 1;
    speak(SINEW_PRESET_UNREAL);
    sinew_instance* instance = create(of);
    auto* clips = make<sinew_clips>(sinew_clips_create, Any<sinew_model*>{});
    call(sinew_clips_load, clips, (assets + "run.vmd").c_str(), no_text, defaults);
    call(sinew_clips_load, clips, (assets + "wave.vmd").c_str(), Any{"arm/"}, defaults);
    call(sinew_instance_set_clips, instance, clips);
    release(clips);
    sinew_play_options run;
    ASSERT_EQ(sinew_play_options_init(&run, sizeof(run)), SINEW_OK);
    sinew_play_options wave = run;
    std::tie(run.playback, run.speed, run.start) = std::tuple{+SINEW_PLAYBACK_LOOP, 1.5, 0.1};
    std::tie(wave.layer, wave.weight, wave.mask_bone) = std::tuple{2, 0.5F, find(of, SINEW_ITEM_BONE, "spine")};
    wave.fade = {0.5F, SINEW_FADE_INERTIAL};
    call(sinew_instance_play, instance, "run", Any{&run});
    call(sinew_instance_play, instance, "arm/wave", Any{&wave});
    call(sinew_instance_set_value, instance, SINEW_VALUE_MORPH, find(of, SINEW_ITEM_MORPH, "smile"), 0.75F);
    for (int frame = 0; frame < 4; ++frame) {
        expected.update(0.1);
        call(sinew_instance_advance, instance, 0.1);
        call(sinew_instance_evaluate, instance);
    }
    EXPECT_EQ(palette(instance, of), list_of(expected.palette()));
    release(of);

    std::vector<SkinnedVertex> skinned(pmx->mesh().vertices.size());
    std::vector<SkinnedVertex> right = skinned;
    expected.skin(right);
    auto vertices = sized<sinew_vertex_buffers>();
    vertices.positions = {&skinned[0].position, skinned.size() * 24, 24};
    vertices.normals = {&skinned[0].normal, skinned.size() * 24 - 12, 24};
    call(sinew_instance_skin, instance, &vertices);
    EXPECT_EQ(std::memcmp(skinned.data(), right.data(), skinned.size() * 24), 0);
    --vertices.normals.bytes;
    EXPECT_TRUE(fails(sinew_instance_skin(instance, &vertices, report), SINEW_INVALID_SIZE, "normals"));
    vertices.positions.stride = 8;
    EXPECT_TRUE(fails(sinew_instance_skin(instance, &vertices, report), SINEW_INVALID_SIZE, "stride is 8"));

    std::vector<float> weights(pmx->morphs().size());
    const sinew_buffer to_weights = buffer_of(weights);
    call(sinew_instance_copy_morph_weights, instance, &to_weights);
    EXPECT_EQ(weights[pmx->find_morph("smile")], 0.75F);
    Matrices frames(pmx->skeleton().size());
    const sinew_buffer to_frames = buffer_of(frames);
    call(sinew_instance_copy_bone_matrices, instance, &to_frames);
    EXPECT_TRUE(near(frames[pmx->find_bone("hand.L")], expected.world_matrix(pmx->find_bone("hand.L"))));
}

TEST_F(CInstance, RefusesWrongOptions) {
    sinew_instance* instance = create(model);
    const auto play_with = [&](const auto& change) {
        sinew_play_options play;
        sinew_play_options_init(&play, sizeof(play));
        change(play);
        return sinew_instance_play(instance, "walk", &play, report);
    };
    EXPECT_TRUE(fails(play_with([](auto& o) { o.playback = 5; }), SINEW_INVALID_ARGUMENT, "playback"));
    EXPECT_TRUE(fails(play_with([](auto& o) { o.mode = -1; }), SINEW_INVALID_ARGUMENT, "mode"));
    EXPECT_TRUE(fails(play_with([](auto& o) { o.mask_bone = 999; }), SINEW_INVALID_INDEX, "bones"));
    EXPECT_TRUE(fails(play_with([](auto& o) { o.fade.seconds = -1.0F; }), SINEW_INVALID_NUMBER, "fade"));
    EXPECT_TRUE(fails(sinew_instance_play(instance, "wakl", nullptr, report), SINEW_UNKNOWN_NAME, "\"walk\""));
    EXPECT_TRUE(fails(sinew_instance_update(instance, -1.0, report), SINEW_INVALID_NUMBER, "negative"));
    EXPECT_TRUE(fails(sinew_instance_skip_detail(instance, 8, report), SINEW_INVALID_ARGUMENT, "skipped"));
    EXPECT_EQ(layer(instance).playing, 0);

    options.conventions.forward = SINEW_MINUS_Y;
    EXPECT_TRUE(fails(sinew_instance_create(model, &options, &instance, report), SINEW_INVALID_ARGUMENT));
    options.conventions.forward = 6;
    EXPECT_TRUE(fails(sinew_instance_create(model, &options, &instance, report), SINEW_INVALID_ARGUMENT, "forward"));
}

TEST_F(CInstance, ControlsALayerAndWarnsOfWhatDoesNotMatch) {
    auto* clips = make<sinew_clips>(sinew_clips_create, Any{model});
    ASSERT_EQ(get<std::uint32_t>(sinew_clips_count, clips), 5U);
    const auto last = get<sinew_clip_info>(sinew_clips_get_info, clips, 4U);
    EXPECT_STREQ(last.name, "wave");
    EXPECT_NEAR(last.duration, 1.6, 1e-5);
    EXPECT_EQ(last.playback, SINEW_PLAYBACK_HOLD);

    sinew_instance* instance = walking(model);
    call(sinew_instance_seek, instance, layer_0, 0.25);
    call(sinew_instance_set_speed, instance, layer_0, 2.0);
    call(sinew_instance_set_weight, instance, layer_0, 0.0F);
    update(instance, 0.125);
    EXPECT_NEAR(layer(instance).time, 0.5, 1e-6);
    EXPECT_TRUE(
        near(world(instance, SINEW_ITEM_BONE, bone("foot.L")), world(create(model), SINEW_ITEM_BONE, bone("foot.L"))));
    EXPECT_EQ(layer(instance).playing, 1);
    call(sinew_instance_stop, instance, layer_0, at_once);
    EXPECT_EQ(layer(instance).playing, 0);

    call(sinew_clips_load, clips, (assets + "walk.vmd").c_str(), no_text, defaults);
    call(sinew_instance_set_clips, instance, clips);
    call(sinew_instance_play, instance, "walk", plainly);
    sinew_status kind = SINEW_OK;
    ASSERT_EQ(sinew_report_warning_count(report), 1U);
    EXPECT_NE(std::string{sinew_report_warning(report, 0, &kind)}.find("leg_ik.L"), std::string::npos);
    EXPECT_EQ(kind, SINEW_UNMATCHED_CHANNEL);
}

TEST_F(CInstance, RunsAMachineFiresEventsAndRestores) {
    auto* clips = make<sinew_clips>(sinew_clips_create, Any{model});
    call(sinew_clips_add_event, clips, "jump", 0.25F, "takeoff", Any{"both"});
    auto* machine = make<sinew_machine>(sinew_machine_load, (assets + "locomotion.json").c_str(), clips, defaults);
    sinew_instance* instance = create(model);
    call(sinew_instance_set_clips, instance, clips);
    call(sinew_instance_run, instance, machine, layer_0, at_once);
    release(machine);
    update(instance, 1.0);
    EXPECT_STREQ(layer(instance).state, "idle");
    auto jump = get<std::uint32_t>(sinew_instance_find_parameter, instance, "jump");
    call(sinew_instance_set_parameter, instance, jump, 1.0F);
    EXPECT_EQ(get<float>(sinew_instance_get_parameter, instance, jump), 1.0F);
    EXPECT_TRUE(fails(sinew_instance_set_parameter(instance, 3, 1.0F, report), SINEW_INVALID_INDEX));
    EXPECT_TRUE(fails(sinew_instance_find_parameter(instance, "fly", &jump, report), SINEW_UNKNOWN_NAME));

    update(instance, 0.5);
    ASSERT_EQ(get<std::uint32_t>(sinew_instance_count_events, instance), 3U);
    EXPECT_EQ(get<sinew_event>(sinew_instance_get_event, instance, 0U).kind, SINEW_EVENT_LEFT_STATE);
    const auto event = get<sinew_event>(sinew_instance_get_event, instance, 2U);
    EXPECT_EQ(std::string{event.name} + ' ' + event.value, "takeoff both");
    EXPECT_NEAR(event.time, 1.25, 1e-6);

    const Matrices in_the_air = palette(instance, model);
    std::uint64_t count = get<std::uint64_t>(sinew_instance_save, instance, Any<void*>{}, Any{0U});
    std::vector<char> saved(count);
    EXPECT_TRUE(fails(sinew_instance_save(instance, saved.data(), count - 1, &count, report), SINEW_INVALID_SIZE));
    call(sinew_instance_save, instance, Any{saved.data()}, Any{count}, &count);
    update(instance, 2.0);
    EXPECT_NE(sinew_instance_restore(instance, saved.data(), count / 2, report), SINEW_OK);
    call(sinew_instance_restore, instance, saved.data(), Any{count});
    update(instance, 0.0);
    EXPECT_STREQ(layer(instance).state, "jump");
    EXPECT_EQ(palette(instance, model), in_the_air);
}

// In Unreal, X is forward, -Y is the character's left and Z is up, in centimetres.
TEST_F(CInstance, BonesAndGoalsAreInTheHostsConventions) {
    speak(SINEW_PRESET_UNREAL);
    const sinew_model* of = rigged();
    sinew_instance* instance = create(of);
    const sinew_vec3 offset{10.0F, 20.0F, 30.0F};
    const sinew_quat x_to_y{0.0F, 0.0F, 2.0F, 2.0F};
    const sinew_vec3 scale{2.0F, 3.0F, -4.0F};
    call(sinew_instance_set_bone, instance, bone("root"), Any{&offset}, Any{&x_to_y}, Any{&scale});
    update(instance, 0.0);
    const glm::mat4 expected{{0, 2, 0, 0}, {-3, 0, 0, 0}, {0, 0, -4, 0}, {10, 20, 30, 1}};
    EXPECT_TRUE(near(world(instance, SINEW_ITEM_BONE, bone("root")), expected));
    const auto [translation, q, scales] = get<sinew_transform>(sinew_instance_get_bone, instance, bone("root"));
    EXPECT_TRUE(
        near(to_matrix({std::bit_cast<glm::vec3>(translation), {q.w, q.x, q.y, q.z}, std::bit_cast<glm::vec3>(scales)}),
             expected));
    call(sinew_instance_set_bone, instance, bone("root"), Any<sinew_vec3*>{}, Any<sinew_quat*>{}, Any<sinew_vec3*>{});

    sinew_placement placement{{1100.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F, 1.0F}, 1.0};
    const sinew_dvec3 shift{1000.0, 0.0, 0.0};
    call(sinew_instance_set_placement, instance, &placement, Any{1});
    call(sinew_instance_shift_origin, instance, &shift);
    EXPECT_NEAR(get<sinew_placement>(sinew_instance_get_placement, instance).position.x, 100.0, 1e-9);
    placement.rotation.w = 0.0F;
    EXPECT_TRUE(fails(sinew_instance_set_placement(instance, &placement, 0, report), SINEW_INVALID_NUMBER, "rotation"));

    const std::uint32_t leg = find(of, SINEW_ITEM_IK_CHAIN, "leg.L");
    const auto foot_with = [&](std::int32_t space, const sinew_dvec3& goal) {
        call(sinew_instance_set_goal, instance, leg, space, Any{&goal});
        update(instance, 0.0);
        return glm::vec3{world(instance, SINEW_ITEM_BONE, bone("foot.L"))[3]};
    };
    EXPECT_TRUE(near(foot_with(SINEW_SPACE_MODEL, {15.0, -10.0, 30.0}), {115.0F, -10.0F, 30.0F}, 0.01F));
    EXPECT_TRUE(near(foot_with(SINEW_SPACE_WORLD, {90.0, -10.0, 30.0}), {90.0F, -10.0F, 30.0F}, 0.01F));
    const glm::vec3 stretched = foot_with(SINEW_SPACE_WORLD, {400.0, 0.0, 0.0});
    EXPECT_NEAR(get<float>(sinew_instance_get_gap, instance, leg), glm::distance(stretched, {400.0F, 0.0F, 0.0F}),
                0.01F);
    call(sinew_instance_set_goal, instance, leg, SINEW_SPACE_MODEL, no_origin);
    update(instance, 0.0);
    EXPECT_EQ(get<float>(sinew_instance_get_gap, instance, leg), 0.0F);
}

TEST_F(CInstance, FeelsTheHostsGroundAndCarriesRiders) {
    speak(SINEW_PRESET_UNREAL);
    const sinew_model* of = rigged();
    sinew_instance* instance = create(of);
    const float on_the_level = world(instance, SINEW_ITEM_BONE, bone("foot.L"))[3].z;
    auto surroundings = sized<sinew_surroundings>();
    surroundings.find_ground = [](void*, const sinew_dvec3* from, double, sinew_ground* found) {
        *found = {{from->x, from->y, from->y < 0.0 ? 12.0 : 0.0}, {0.0, 0.0, 1.0}};
        return 1;
    };
    call(sinew_instance_set_surroundings, instance, Any{&surroundings});
    sinew_instance* rider = create(model);
    const std::uint32_t tool = find(of, SINEW_ITEM_ANCHOR, "tool");
    call(sinew_instance_ride, rider, Any{instance}, tool);
    update(instance, 1.0);
    EXPECT_NEAR(world(instance, SINEW_ITEM_BONE, bone("foot.L"))[3].z, on_the_level + 12.0F, 0.1F);
    EXPECT_TRUE(near(world(rider, SINEW_ITEM_BONE, bone("root")), world(instance, SINEW_ITEM_ANCHOR, tool), 0.01F));
    EXPECT_TRUE(fails(sinew_instance_ride(instance, instance, tool, report), SINEW_CYCLE));
    const sinew_ground no_plane{};
    surroundings.ground = &no_plane;
    EXPECT_TRUE(
        fails(sinew_instance_set_surroundings(instance, &surroundings, report), SINEW_INVALID_NUMBER, "ground"));
}

TEST_F(CInstance, GivesRootMotionInTheHostsConventions) {
    speak(SINEW_PRESET_UNREAL);
    sinew_instance* instance = walking(model);
    sinew_instance* in_place = walking(model);
    const glm::mat4 start = (update(in_place, 0.0), world(in_place, SINEW_ITEM_BONE, bone("hips")));
    call(sinew_instance_set_root_motion, instance, bone("hips"), Any{7U});
    update(instance, 0.2);
    update(in_place, 0.2);
    const auto motion = get<sinew_root_motion>(sinew_instance_get_root_motion, instance);
    EXPECT_GT(std::abs(motion.translation.z), 0.1);
    EXPECT_TRUE(near(world(instance, SINEW_ITEM_BONE, bone("hips"))[3], start[3], 0.01F));
    EXPECT_NEAR(motion.rotation.z, motion.moved.rotation.z, 1e-6);
    call(sinew_instance_set_placement, instance, &motion.moved, Any{0});
    EXPECT_TRUE(
        near(world(instance, SINEW_ITEM_BONE, bone("hips")), world(in_place, SINEW_ITEM_BONE, bone("hips")), 0.01F));
}

TEST_F(CInstance, AFrameHoldsWhatWasOverridden) {
    sinew_instance* instance = walking(model);
    call(sinew_instance_set_value, instance, SINEW_VALUE_SECTION_VISIBLE, 1U, 0.0F);
    call(sinew_instance_set_value, instance, SINEW_VALUE_MORPH, 0U, 0.5F);
    call(sinew_instance_skip_detail, instance, Any{+SINEW_DETAIL_MORPHS});
    update(instance, 0.1);
    EXPECT_EQ(get<float>(sinew_instance_get_value, instance, SINEW_VALUE_MORPH, 0U), 0.5F);
    auto* frame = make<sinew_frame>(sinew_frame_create);
    call(sinew_instance_copy_frame, instance, frame);
    const auto info = get<sinew_frame_info>(sinew_frame_get_info, frame);
    EXPECT_EQ(std::tuple(info.section_visible[0], info.section_visible[1], info.morph_weights[0]),
              std::tuple(1, 0, 0.0F));
    EXPECT_EQ(matrix_of(info.palette[info.palette_count - 1]), palette(instance, model).back());
    EXPECT_EQ(get<sinew_material_values>(sinew_frame_get_material_values, frame, 0U).base_texture,
              get<sinew_map>(sinew_model_get_map, model, 0U, SINEW_MAP_BASE).texture);
    call(sinew_instance_clear_value, instance, SINEW_VALUE_SECTION_VISIBLE, 1U);
    update(instance, 0.1);
    EXPECT_EQ(get<float>(sinew_instance_get_value, instance, SINEW_VALUE_SECTION_VISIBLE, 1U), 1.0F);
    EXPECT_TRUE(fails(sinew_instance_clear_value(instance, SINEW_VALUE_VISIBLE, 1, report), SINEW_INVALID_INDEX));
}

void on_two_threads(void* /*user*/, uint32_t count, sinew_job job, void* data) {
    const std::jthread other{job, data, 0, count / 2};
    job(data, count / 2, count + 5);
}

TEST_F(CInstance, ACrowdsMembersKeepTheirHandles) {
    const sinew_model* blocky = load("sample.bbmodel");
    auto* crowd = make<sinew_crowd>(sinew_crowd_create, Any<sinew_allocator*>{});
    sinew_instance* members[]{walking(model), walking(blocky), walking(model), walking(model)};
    for (sinew_instance* member : members) {
        call(sinew_crowd_add, crowd, member);
    }
    release(members[0]);
    call(sinew_crowd_set_interval, crowd, members[2], Any{2U});
    call(sinew_crowd_update, crowd, 0.3, Any{&on_two_threads}, Any<void*>{});
    const auto info = get<sinew_crowd_info>(sinew_crowd_get_info, crowd);
    ASSERT_EQ(std::tuple(info.member_count, info.batch_count), std::tuple(3U, 2U));
    const auto batch = get<sinew_batch>(sinew_crowd_get_batch, crowd, 1U);
    ASSERT_EQ(std::vector(batch.members, batch.members + batch.member_count), (std::vector{members[2], members[3]}));
    ASSERT_EQ(batch.first_matrix + 2 * batch.palette_count, info.matrix_count);
    sinew_instance* alone = walking(model);
    update(alone, 0.3);
    EXPECT_EQ(matrix_of(info.palettes[info.matrix_count - 1]), palette(alone, model).back());

    EXPECT_TRUE(fails(sinew_crowd_add(crowd, members[1], report), SINEW_INVALID_ARGUMENT, "already"));
    EXPECT_TRUE(fails(sinew_instance_update(members[1], 0.1, report), SINEW_INVALID_ARGUMENT, "crowd"));
    EXPECT_TRUE(fails(sinew_crowd_set_interval(crowd, members[1], 256, report), SINEW_INVALID_NUMBER));
    call(sinew_crowd_remove, crowd, members[3]);
    EXPECT_TRUE(fails(sinew_crowd_remove(crowd, members[3], report), SINEW_INVALID_ARGUMENT, "not a member"));
    EXPECT_TRUE(fails(sinew_crowd_set_interval(crowd, members[3], 1, report), SINEW_INVALID_ARGUMENT));
    EXPECT_EQ(get<sinew_crowd_info>(sinew_crowd_get_info, crowd).batch_count, 0U);

    call(sinew_instance_set_model, members[1], model);
    call(sinew_crowd_update, crowd, 0.1, Any<sinew_parallel_for>{}, Any<void*>{});
    EXPECT_EQ(get<sinew_batch>(sinew_crowd_get_batch, crowd, 0U).members[0], members[1]);
    EXPECT_EQ(get<sinew_crowd_info>(sinew_crowd_get_info, crowd).batch_count, 1U);
    release(crowd);
    update(members[1], 0.1);
    EXPECT_NEAR(layer(members[1]).time, 0.5, 1e-6);
}

TEST_F(CInstance, AnOutfitsTexturesAreDecodedWithinItsBodysLimits) {
    sinew_load_options small;
    sinew_load_options_init(&small, sizeof(small));
    small.max_image_side = 2;
    auto* assembler = make<sinew_assembler>(sinew_assembler_create, Any<sinew_assembler_options*>{});
    const auto* outfit = make<sinew_outfit>(sinew_outfit_load, (assets + "party.outfit.json").c_str(), defaults);
    call(sinew_assembler_load_sources, assembler, outfit, Any{&small});
    const auto* dressed = make<sinew_model>(sinew_assembler_assemble, assembler, outfit);
    sinew_image* image = nullptr;
    EXPECT_TRUE(fails(sinew_model_decode_texture(dressed, 0, &image, report), SINEW_LIMIT_EXCEEDED, "max_image_side"));
}

TEST_F(CInstance, SwapsIntoACachedOutfitInMidStride) {
    const std::string path = assets + "wizard.outfit.json";
    const Outfit definition = must(load_located_outfit(path));
    Instance expected{must(assemble(definition, must(load_sources(definition))))->model, {.springs = false}};
    expected.play(expected.model().find_clip("walk"));
    expected.update(0.5);

    sinew_assembler_options bounds;
    ASSERT_EQ(sinew_assembler_options_init(&bounds, sizeof(bounds)), SINEW_OK);
    auto* assembler = make<sinew_assembler>(sinew_assembler_create, Any{&bounds});
    const auto* outfit = make<sinew_outfit>(sinew_outfit_load, path.c_str(), defaults);
    call(sinew_assembler_load_sources, assembler, outfit, defaults);
    make<sinew_model>(sinew_assembler_assemble, assembler, outfit);
    const auto* dressed = make<sinew_model>(sinew_assembler_assemble, assembler, outfit);
    const auto counts = get<sinew_cache_counts>(sinew_assembler_get_counts, assembler);
    EXPECT_EQ(std::tuple(counts.misses, counts.hits, counts.entries), std::tuple(1U, 1U, 1U));
    call(sinew_assembler_set_source, assembler, (assets + "sample.glb").c_str(), Any<sinew_model*>{});
    EXPECT_EQ(get<sinew_cache_counts>(sinew_assembler_get_counts, assembler).entries, 0U);
    sinew_model* refused = nullptr;
    EXPECT_TRUE(fails(sinew_assembler_assemble(assembler, outfit, &refused, report), SINEW_UNKNOWN_NAME, "sample.glb"));

    const std::string bare = R"({"kind": "outfit", "version": 1, "body": {"source": "her"}})";
    sinew_load_options text;
    sinew_load_options_init(&text, sizeof(text));
    std::tie(text.bytes, text.byte_count) = std::tuple{bare.data(), bare.size()};
    outfit = make<sinew_outfit>(sinew_outfit_load, no_text, Any{&text});
    EXPECT_TRUE(
        fails(sinew_assembler_load_sources(assembler, outfit, &text, report), SINEW_INVALID_ARGUMENT, "one file"));
    call(sinew_assembler_set_source, assembler, "her", Any{model});

    options.springs = 0;
    sinew_instance* instance = walking(make<sinew_model>(sinew_assembler_assemble, assembler, outfit));
    release(assembler);
    update(instance, 0.25);
    call(sinew_instance_set_model, instance, dressed);
    update(instance, 0.25);
    EXPECT_EQ(palette(instance, dressed), list_of(expected.palette()));
}

TEST_F(CInstance, UsesTheHostsMemoryAndSurvivesItsEnd) {
    Heap heap;
    options.allocator = heap.allocator();
    sinew_instance* instance = nullptr;
    std::size_t blocks = 0;
    for (; heap.left = blocks, sinew_instance_create(model, &options, &instance, report) != SINEW_OK; ++blocks) {
        ASSERT_STREQ(sinew_report_message(report), "out of memory");
        ASSERT_EQ(heap.bytes_out, 0U);
    }
    EXPECT_GT(blocks, 3U);

    heap.left = 1;
    auto* crowd = make<sinew_crowd>(sinew_crowd_create, Any{&options.allocator});
    EXPECT_TRUE(fails(sinew_crowd_add(crowd, instance, report), SINEW_OUT_OF_MEMORY));
    EXPECT_TRUE(fails(sinew_instance_play(instance, "walk", nullptr, report), SINEW_OUT_OF_MEMORY));
    EXPECT_TRUE(fails(sinew_instance_set_model(instance, rigged(), report), SINEW_OUT_OF_MEMORY));
    update(instance, 0.1);
    sinew_release(instance);
    release(crowd);
    EXPECT_EQ(heap.bytes_out, 0U);
    options.allocator.deallocate = nullptr;
    EXPECT_TRUE(fails(sinew_instance_create(model, &options, &instance, report), SINEW_INVALID_ARGUMENT, "allocator"));
}

TEST_F(CInstance, ASteadyFrameAllocatesNothing) {
    speak(SINEW_PRESET_UNITY);
    sinew_instance* member = walking(rigged());
    sinew_instance* alone = walking(model);
    auto* crowd = make<sinew_crowd>(sinew_crowd_create, Any<sinew_allocator*>{});
    auto* frame = make<sinew_frame>(sinew_frame_create);
    call(sinew_crowd_add, crowd, member);
    std::vector<glm::vec3> positions(get<sinew_mesh>(sinew_model_get_mesh, model).vertex_count);
    auto vertices = sized<sinew_vertex_buffers>();
    vertices.positions = buffer_of(positions);
    Matrices matrices(256);
    const sinew_buffer buffer = buffer_of(matrices);
    const sinew_dvec3 goal{0.1, 0.2, 0.1};
    auto motion = sized<sinew_root_motion>();
    auto batch = sized<sinew_batch>();
    const auto in_turn = [](void*, uint32_t count, sinew_job job, void* data) { job(data, 0, count); };
    const auto play_frame = [&] {
        const sinew_status statuses[]{sinew_instance_set_goal(member, 0, SINEW_SPACE_WORLD, &goal, report),
                                      sinew_instance_set_value(alone, SINEW_VALUE_MORPH, 0, 0.5F, report),
                                      sinew_crowd_update(crowd, 0.02, in_turn, nullptr, report),
                                      sinew_crowd_get_batch(crowd, 0, &batch, report),
                                      sinew_instance_update(alone, 0.02, report),
                                      sinew_instance_get_root_motion(alone, &motion, report),
                                      sinew_instance_set_placement(alone, &motion.moved, 0, report),
                                      sinew_instance_skin(alone, &vertices, report),
                                      sinew_instance_copy_palette(alone, &buffer, report),
                                      sinew_instance_copy_bone_matrices(alone, &buffer, report),
                                      sinew_instance_copy_frame(alone, frame, report)};
        return std::ranges::max(statuses);
    };
    const AllocationCounter first;
    ASSERT_EQ(play_frame(), SINEW_OK);
    ASSERT_GT(first.count(), 0U) << "the counter doesn't see the library's allocations";
    const AllocationCounter steady;
    for (int count = 0; count < 3; ++count) {
        ASSERT_EQ(play_frame(), SINEW_OK);
    }
    EXPECT_EQ(steady.count(), 0U);
}

}  // namespace
}  // namespace sinew::test
