// Every function of the C interface. It runs in files/.

#include "check.h"

#include <sinew/sinew.h>

#include <stdlib.h>
#include <string.h>

#define OK(call) must((call), __LINE__)
#define BUFFER(array) (&(sinew_buffer){(array), sizeof(array), 0})

enum { root = 0, hips = 1, left_hand = 7, smile = 0, vertex_count = 12, index_count = 18, palette_count = 3 };

static sinew_report* report = NULL;

static void must(sinew_status status, int line) {
    if (status != SINEW_OK) {
        fprintf(stderr, "line %d: %s: %s\n", line, sinew_status_name(status), sinew_report_message(report));
        exit(EXIT_FAILURE);
    }
}

static int near(double value, double wanted) { return value > wanted - 1e-3 && value < wanted + 1e-3; }

static int is_at(const sinew_mat4* matrix, double x, double y, double z) {
    return near(matrix->m[12], x) && near(matrix->m[13], y) && near(matrix->m[14], z);
}

static int same(const char* text, const char* wanted) { return strcmp(text, wanted) == 0; }

static sinew_model* load(const char* path) {
    sinew_model* model = NULL;
    OK(sinew_model_load(path, NULL, &model, report));
    return model;
}

static uint32_t find(const sinew_model* model, int32_t kind, const char* name) {
    uint32_t index = SINEW_NONE;
    OK(sinew_model_find(model, kind, name, &index, report));
    return index;
}

/// The instance keeps its model alive.
static sinew_instance* spawn(const char* path, const sinew_instance_options* options) {
    sinew_model* model = load(path);
    sinew_instance* instance = NULL;
    OK(sinew_instance_create(model, options, &instance, report));
    sinew_release(model);
    return instance;
}

static int bone_is_at(const sinew_instance* instance, uint32_t bone, double x, double y, double z) {
    sinew_mat4 matrix;
    OK(sinew_instance_get_world_matrix(instance, SINEW_ITEM_BONE, bone, NULL, &matrix, report));
    return is_at(&matrix, x, y, z);
}

static sinew_layer layer_of(const sinew_instance* instance, int32_t number) {
    sinew_layer layer = {.size = sizeof layer};
    OK(sinew_instance_get_layer(instance, number, &layer, report));
    return layer;
}

/// Reads at most `capacity` bytes, and returns how many.
static size_t read_file(const char* path, void* bytes, size_t capacity) {
    FILE* file = fopen(path, "rb");
    size_t count = 0;
    if (file != NULL) {
        count = fread(bytes, 1, capacity, file);
        fclose(file);
    }
    return count;
}

static void errors(void) {
    sinew_model* model = NULL;
    sinew_status kind = SINEW_OK;
    CHECK((sinew_features() & SINEW_FEATURE_IMAGES) != 0 && same(sinew_status_name(SINEW_CYCLE), "cycle"));
    CHECK(sinew_version() >= 1000000);
    CHECK(sinew_model_load("absent.pmx", NULL, &model, report) == SINEW_FILE_NOT_FOUND && model == NULL);
    CHECK(sinew_report_message(report)[0] != 0);
    CHECK(sinew_model_load("doll.pmx", NULL, NULL, NULL) == SINEW_INVALID_ARGUMENT);

    model = load("pig.geo.json");  // It warns that there are two.
    CHECK(sinew_report_warning_count(report) > 0 && sinew_report_warning(report, 0, &kind) != NULL && kind != SINEW_OK);
    sinew_release(model);
    sinew_release(NULL);
}

static sinew_bool measure(void* user, const char* path, uint64_t* byte_count) {
    char bytes[1024];
    ++*(int*)user;
    *byte_count = read_file(path, bytes, sizeof bytes);
    return 1;
}

static sinew_bool read_whole(void* user, const char* path, void* bytes, uint64_t byte_count) {
    ++*(int*)user;
    return read_file(path, bytes, (size_t)byte_count) == byte_count;
}

static sinew_bool cancel(void* user, uint64_t bytes_done, uint64_t bytes_total) {
    *(int*)user = bytes_done <= bytes_total;
    return 0;
}

static void loading(void) {
    sinew_load_options defaults;
    sinew_model* model = NULL;
    sinew_model_info info = {.size = sizeof info};
    OK(sinew_load_options_init(&defaults, sizeof defaults));
    CHECK(defaults.fetch_files == 1 && defaults.strict == 0);

    sinew_pack* pack = NULL;
    sinew_pack_info listing = {.size = sizeof listing};
    OK(sinew_pack_open("pack.zip", NULL, &pack, report));
    OK(sinew_pack_get_info(pack, &listing, report));
    CHECK(listing.model_count == 2 && same(listing.models[1], "old/puppet.pmd"));
    CHECK(listing.motion_count == 1 && same(listing.motions[0], "slide.vmd"));
    CHECK(listing.readme_count == 1 && same(listing.readmes[0], "terms.txt"));
    sinew_load_options options = defaults;
    options.pack = pack;
    OK(sinew_model_load("doll.pmx", &options, &model, report));
    OK(sinew_model_get_info(model, &info, report));
    CHECK(same(info.name, "人形") && same(info.comment, "説明") && same(info.terms, "Use it freely.\n"));
    CHECK(info.palette_count == 2 && strstr(info.format, "PMX") != NULL && same(info.credits, ""));
    sinew_release(pack);
    sinew_release(model);

    int calls = 0;
    const char* const paths[] = {"doll.pmx", "skin.png"};
    const sinew_files files = {
        .size = sizeof files, .path_count = 2, .paths = paths, .user = &calls, .measure = measure, .read = read_whole};
    OK(sinew_pack_from_files(&files, NULL, &pack, report));
    options.pack = pack;
    OK(sinew_model_load(NULL, &options, &model, report));
    CHECK(calls >= 4);
    sinew_release(model);
    sinew_release(pack);

    char archive[4096];
    sinew_bone head = {.size = sizeof head};
    options = defaults;
    options.bytes = archive;
    options.byte_count = read_file("pack.zip", archive, sizeof archive);
    options.entry = "puppet";
    options.metres_per_unit = 1;
    OK(sinew_model_load(NULL, &options, &model, report));
    OK(sinew_model_get_bone(model, 1, &head, report));
    CHECK(head.parent == 0 && near(head.rest.translation.y, 10) && is_at(&head.rest_matrix, 0, 10, 5));
    sinew_release(model);

    sinew_mesh mesh = {.size = sizeof mesh};
    options = defaults;
    options.model_name = "piglet";
    options.texture_path = "skin.png";
    options.strict = 1;
    options.repair = 1;
    options.timeout_ms = 0;
    OK(sinew_model_load("pig.geo.json", &options, &model, report));
    OK(sinew_model_get_mesh(model, &mesh, report));
    CHECK(mesh.index_count == 36 && mesh.tangents != NULL);
    sinew_release(model);

    options = defaults;
    options.max_vertices = 2;
    CHECK(sinew_model_load("doll.pmx", &options, &model, report) == SINEW_LIMIT_EXCEEDED);
    options = defaults;
    options.on_progress = cancel;
    options.user = &calls;
    CHECK(sinew_model_load("library/doll", &options, &model, report) == SINEW_CANCELLED && calls == 1);
}

static void model_data(void) {
    sinew_model* model = load("figure.gltf");
    uint32_t number = 0;
    const char* name = NULL;
    OK(sinew_model_count(model, SINEW_ITEM_SECTION, &number, report));
    OK(sinew_model_get_name(model, SINEW_ITEM_MORPH, 1, &name, report));
    CHECK(number == 3 && same(name, "blink") && find(model, SINEW_ITEM_BONE, "hips") == hips);
    OK(sinew_model_find_role(model, SINEW_ITEM_BONE, "left_hand", &number, report));
    CHECK(number == left_hand && sinew_model_find(model, SINEW_ITEM_BONE, "wing", &number, NULL) == SINEW_UNKNOWN_NAME);

    sinew_mesh mesh = {.size = sizeof mesh};
    sinew_section legs = {.size = sizeof legs};
    sinew_conventions godot;
    uint32_t indices[index_count];
    uint32_t turned[index_count];
    OK(sinew_model_get_mesh(model, &mesh, report));
    OK(sinew_model_get_section(model, find(model, SINEW_ITEM_SECTION, "legs"), &legs, report));
    OK(sinew_conventions_preset(SINEW_PRESET_GODOT, &godot, report));
    OK(sinew_model_copy_indices(model, NULL, BUFFER(indices), report));
    OK(sinew_model_copy_indices(model, &godot, BUFFER(turned), report));
    const size_t corner = indices[legs.first_index];
    CHECK(mesh.vertex_count == vertex_count && legs.index_count == 6 && legs.material == 0 && mesh.colors == NULL);
    CHECK(near(mesh.positions[3 * corner], -0.2) && near(mesh.normals[3 * corner + 2], 1) &&
          mesh.uvs[2 * corner + 1] == 1);
    CHECK(godot.winding == SINEW_CLOCKWISE && memcmp(indices, turned, sizeof indices) != 0);

    uint32_t entries[vertex_count][4];
    float weights[vertex_count][4];
    sinew_palette_entry entry = {.size = sizeof entry};
    OK(sinew_model_copy_influences(model, BUFFER(entries), BUFFER(weights), report));
    OK(sinew_model_get_palette_entry(model, entries[corner][0], &entry, report));
    CHECK(weights[corner][0] == 1 && entry.bone == hips && is_at(&entry.inverse_bind, 0, -1, 0));
    CHECK(sinew_model_copy_influences(model, BUFFER(indices), BUFFER(weights), NULL) == SINEW_INVALID_SIZE);

    sinew_morph morph = {.size = sizeof morph};
    OK(sinew_model_get_morph(model, smile, &morph, report));
    CHECK(morph.position_count == 4 && morph.positions[0].offset.z == 0.125F && morph.default_weight == 0);

    sinew_texture texture = {.size = sizeof texture};
    sinew_image* image = NULL;
    sinew_pixels pixels = {.size = sizeof pixels};
    OK(sinew_model_get_texture(model, 0, &texture, report));
    CHECK(same(texture.path, "skin.png") && texture.byte_count > 8 && memcmp(texture.bytes, "\x89PNG", 4) == 0);
    OK(sinew_model_decode_texture(model, 0, &image, report));
    sinew_release(model);
    OK(sinew_image_get_pixels(image, &pixels, report));
    CHECK(pixels.width == 2 && pixels.height == 1 && memcmp(pixels.rgba, "\0\xFF\0\xFF\0\0\xFF\xFF", 8) == 0);
    sinew_release(image);
}

static void materials(void) {
    sinew_model* model = load("every_field.sinew");
    sinew_material material = {.size = sizeof material};
    OK(sinew_model_get_material(model, 0, &material, report));
    CHECK(material.shading == SINEW_SHADING_UNLIT && material.alpha_mode == SINEW_ALPHA_ORDERED_BLEND);
    CHECK(material.srgb_colors && material.stock_ramp == 7 && material.sphere_mode == SINEW_SPHERE_LAYER &&
          material.rim_lift == 3);

    sinew_material_values values = {.size = sizeof values};
    OK(sinew_model_get_material_values(model, 0, &values, report));
    CHECK(values.base_texture == 1 && values.base_color[3] == 4 && values.outline_width == 21 &&
          values.uv_scale[1] == 25);

    // Each map is turned by a radian more than the one before.
    for (int32_t use = SINEW_MAP_BASE; use <= SINEW_MAP_OUTLINE_WIDTH; ++use) {
        sinew_map map = {.size = sizeof map};
        OK(sinew_model_get_map(model, 0, use, &map, report));
        CHECK(near(map.rotation, use + 1) && map.texture == 1 && map.wrap_u == SINEW_WRAP_MIRROR && map.nearest);
    }
    const float* uvs = NULL;
    OK(sinew_model_get_extra_uvs(model, 1, &uvs, report));
    CHECK(uvs[3] + uvs[7] + uvs[11] == 4 + 8 + 12);
    sinew_release(model);
}

static void playing(void) {
    sinew_model* model = load("figure.gltf");
    sinew_clips* clips = NULL;
    sinew_clip_info clip = {.size = sizeof clip};
    uint32_t count = 0;
    OK(sinew_clips_create(model, &clips, report));
    OK(sinew_clips_load(clips, "slide.vmd", "doll/", NULL, report));
    OK(sinew_clips_add_event(clips, "walk", 0.5F, "step", "left", report));
    OK(sinew_clips_count(clips, &count, report));
    OK(sinew_clips_get_info(clips, 0, &clip, report));
    CHECK(count == 5 && same(clip.name, "doll/slide") && near(clip.duration, 1) &&
          clip.playback == SINEW_PLAYBACK_HOLD);

    sinew_instance* instance = spawn("figure.gltf", NULL);
    sinew_play_options options;
    sinew_event event = {.size = sizeof event};
    OK(sinew_instance_set_clips(instance, clips, report));
    OK(sinew_play_options_init(&options, sizeof options));
    options.playback = SINEW_PLAYBACK_LOOP;
    options.start = 0.25;
    options.layer = 2;
    OK(sinew_instance_play(instance, "walk", &options, report));
    OK(sinew_instance_set_speed(instance, 2, 2.0, report));
    OK(sinew_instance_set_weight(instance, 2, 0.5F, report));
    OK(sinew_instance_advance(instance, 0.25, report));
    OK(sinew_instance_evaluate(instance, report));
    OK(sinew_instance_count_events(instance, &count, report));
    OK(sinew_instance_get_event(instance, 0, &event, report));
    CHECK(count == 1 && event.kind == SINEW_EVENT_CLIP && same(event.name, "step") && same(event.value, "left"));
    CHECK(event.layer == 2 && near(event.time, 0.125) && bone_is_at(instance, root, 0, 0, 0.375));
    OK(sinew_instance_seek(instance, 2, 0.125, report));
    CHECK(layer_of(instance, 2).playing && near(layer_of(instance, 2).time, 0.125));
    OK(sinew_instance_stop(instance, 2, &(sinew_fade){0.5F, SINEW_FADE_INERTIAL}, report));
    CHECK(!layer_of(instance, 2).playing && sinew_instance_play(instance, "fly", NULL, NULL) == SINEW_UNKNOWN_NAME);

    sinew_machine* machine = NULL;
    uint32_t speed = 0;
    float value = 0;
    char state[8192];
    uint64_t size = 0;
    OK(sinew_machine_load("figure.machine.json", clips, NULL, &machine, report));
    OK(sinew_instance_run(instance, machine, 0, NULL, report));
    OK(sinew_instance_find_parameter(instance, "speed", &speed, report));
    OK(sinew_instance_set_parameter(instance, speed, 0.0625F, report));
    OK(sinew_instance_save(instance, state, sizeof state, &size, report));
    char stored[8192];
    OK(sinew_instance_restore(instance, stored, read_file("figure.state", stored, sizeof stored), report));
    OK(sinew_instance_get_parameter(instance, speed, &value, report));
    CHECK(value == 2 && same(layer_of(instance, 0).state, "move") && near(layer_of(instance, 5).time, 1.125));
    OK(sinew_instance_restore(instance, state, size, report));
    OK(sinew_instance_get_parameter(instance, speed, &value, report));
    CHECK(value == 0.0625F && same(layer_of(instance, 0).state, "idle"));
    sinew_release(machine);
    sinew_release(clips);
    sinew_release(model);
    sinew_release(instance);
}

static void posing(void) {
    sinew_model* plain = load("figure.gltf");
    sinew_model* model = NULL;
    sinew_instance* instance = spawn("figure.gltf", NULL);
    OK(sinew_model_load_rig(plain, "figure.rig.json", NULL, &model, report));
    OK(sinew_instance_set_value(instance, SINEW_VALUE_MORPH, smile, 0.5F, report));
    OK(sinew_instance_set_model(instance, model, report));

    const uint32_t arm = find(model, SINEW_ITEM_IK_CHAIN, "arm");
    sinew_transform local;
    float value = 0;
    float gap = 1;
    OK(sinew_instance_set_bone(instance, root, &(sinew_vec3){1, 0, 0}, &(sinew_quat){0, 0, 0, 1}, NULL, report));
    OK(sinew_instance_set_value(instance, SINEW_VALUE_IK, arm, 1, report));
    OK(sinew_instance_set_value(instance, SINEW_VALUE_SECTION_VISIBLE, 0, 0, report));
    OK(sinew_instance_set_goal(instance, arm, SINEW_SPACE_MODEL, &(sinew_dvec3){1.4, 1.4, 0.3}, report));
    OK(sinew_instance_update(instance, 0, report));
    OK(sinew_instance_get_bone(instance, root, &local, report));
    OK(sinew_instance_get_value(instance, SINEW_VALUE_MORPH, smile, &value, report));
    OK(sinew_instance_get_gap(instance, arm, &gap, report));
    CHECK(local.translation.x == 1 && value == 0.5F && near(gap, 0) && bone_is_at(instance, left_hand, 1.4, 1.4, 0.3));

    sinew_mat4 bones[64];
    sinew_mat4 palette[palette_count];
    float weights[2];
    OK(sinew_instance_copy_bone_matrices(instance, BUFFER(bones), report));
    OK(sinew_instance_copy_palette(instance, BUFFER(palette), report));
    OK(sinew_instance_copy_morph_weights(instance, BUFFER(weights), report));
    CHECK(is_at(&bones[hips], 1, 1, 0) && is_at(&palette[0], 1, 0, 0) && weights[smile] == 0.5F);

    sinew_vec3 vertices[vertex_count][2];
    uint32_t indices[index_count];
    sinew_vertex_buffers buffers = {.size = sizeof buffers};
    buffers.positions = (sinew_buffer){&vertices[0][0], sizeof vertices, sizeof vertices[0]};
    buffers.normals = (sinew_buffer){&vertices[0][1], sizeof vertices - sizeof(sinew_vec3), sizeof vertices[0]};
    OK(sinew_instance_skin(instance, &buffers, report));
    OK(sinew_model_copy_indices(model, NULL, BUFFER(indices), report));
    const sinew_vec3* chin = vertices[indices[12]];
    CHECK(near(chin[0].x, 0.9) && near(chin[0].z, 0.1625) && near(chin[1].z, 1));

    sinew_frame* frame = NULL;
    sinew_frame_info info = {.size = sizeof info};
    sinew_material_values paint = {.size = sizeof paint};
    OK(sinew_instance_clear_value(instance, SINEW_VALUE_MORPH, smile, report));
    OK(sinew_instance_skip_detail(instance, SINEW_DETAIL_IK | SINEW_DETAIL_PHYSICS, report));
    OK(sinew_instance_update(instance, 0, report));
    OK(sinew_frame_create(&frame, report));
    OK(sinew_instance_copy_frame(instance, frame, report));
    OK(sinew_frame_get_info(frame, &info, report));
    OK(sinew_frame_get_material_values(frame, find(model, SINEW_ITEM_MATERIAL, "paint"), &paint, report));
    CHECK(bone_is_at(instance, left_hand, 1.8, 1.4, 0) && info.morph_weights[smile] == 0 &&
          info.section_visible[0] == 0);
    CHECK(info.palette_count == palette_count && is_at(&info.palette[0], 1, 0, 0) && paint.base_color[1] == 0);
    sinew_release(frame);
    sinew_release(instance);
    sinew_release(model);
    sinew_release(plain);
}

/// Counts the blocks that are held. The byte before a block says how far into its allocation it starts.
static void* allocate(void* user, uint64_t bytes, uint64_t alignment) {
    unsigned char* start = malloc((size_t)(bytes + alignment));
    if (start == NULL) {
        return NULL;
    }
    const size_t shift = (size_t)(alignment - (uintptr_t)start % alignment);
    start[shift - 1] = (unsigned char)(shift - 1);
    ++*(int*)user;
    return start + shift;
}

static void deallocate(void* user, void* memory, uint64_t bytes, uint64_t alignment) {
    unsigned char* block = memory;
    (void)bytes;
    CHECK((uintptr_t)block % alignment == 0);
    --*(int*)user;
    free(block - block[-1] - 1);
}

/// Level ground in Unreal's conventions, at the height that `user` points to.
static sinew_bool find_ground(void* user, const sinew_dvec3* from, double depth, sinew_ground* found) {
    *found = (sinew_ground){{from->x, from->y, *(double*)user}, {0, 0, 1}};
    return depth > 0;
}

static void in_the_world(void) {
    int blocks = 0;
    sinew_instance_options options;
    OK(sinew_instance_options_init(&options, sizeof options));
    CHECK(options.springs == 1 && options.physics == 0);
    OK(sinew_conventions_preset(SINEW_PRESET_UNREAL, &options.conventions, report));
    options.physics = 1;
    options.allocator = (sinew_allocator){allocate, deallocate, &blocks};
    sinew_instance* walker = spawn("figure.sinew", &options);

    sinew_placement placement = {{1000, 0, 0}, {0, 0, 0, 1}, 1};
    sinew_root_motion motion = {.size = sizeof motion};
    OK(sinew_instance_set_placement(walker, &placement, 1, report));
    OK(sinew_instance_set_root_motion(walker, root, SINEW_ROOT_HORIZONTAL | SINEW_ROOT_YAW, report));
    OK(sinew_instance_play(walker, "walk", NULL, report));
    OK(sinew_instance_advance(walker, 0.5, report));
    OK(sinew_instance_get_root_motion(walker, &motion, report));
    OK(sinew_instance_set_placement(walker, &motion.moved, 0, report));
    OK(sinew_instance_shift_origin(walker, &(sinew_dvec3){1000, 0, 0}, report));
    OK(sinew_instance_get_placement(walker, &placement, report));
    CHECK(near(motion.translation.x / 100, 0.5) && near(placement.position.x / 100, 0.5) && blocks > 0);

    double height = 20;
    sinew_mat4 foot;
    const sinew_surroundings surroundings = {.size = sizeof surroundings, .find_ground = find_ground, .user = &height};
    OK(sinew_instance_set_surroundings(walker, &surroundings, report));
    OK(sinew_instance_evaluate(walker, report));
    OK(sinew_instance_get_world_matrix(walker, SINEW_ITEM_BONE, 13, &placement.position, &foot, report));
    CHECK(near(foot.m[12] / 100, 0) && near(foot.m[13] / 100, -0.1) && near(foot.m[14] / 100, 0.3));
    sinew_release(walker);
    CHECK(blocks == 0);

    sinew_instance* carrier = spawn("figure.sinew", NULL);
    sinew_instance* rider = spawn("hat.bbmodel", NULL);
    OK(sinew_instance_ride(rider, carrier, 0, report));
    OK(sinew_instance_update(carrier, 0, report));
    CHECK(bone_is_at(rider, 0, -0.9, 1.4, 0));
    sinew_release(carrier);
    sinew_release(rider);
}

static void one_by_one(void* user, uint32_t count, sinew_job job, void* job_data) {
    ++*(int*)user;
    for (uint32_t item = 0; item < count; ++item) {
        job(job_data, item, item + 1);
    }
}

static void crowds(void) {
    sinew_instance* runner = spawn("figure.gltf", NULL);
    sinew_instance* doll = spawn("doll.pmx", NULL);
    sinew_crowd* crowd = NULL;
    sinew_crowd_info info = {.size = sizeof info};
    sinew_batch batch = {.size = sizeof batch};
    const sinew_parallel_for parallel_for = one_by_one;
    int calls = 0;
    OK(sinew_crowd_create(NULL, &crowd, report));
    OK(sinew_crowd_add(crowd, doll, report));
    OK(sinew_crowd_add(crowd, runner, report));
    OK(sinew_crowd_set_interval(crowd, doll, 4, report));
    OK(sinew_instance_play(runner, "run", NULL, report));
    OK(sinew_crowd_update(crowd, 0.5, parallel_for, &calls, report));
    OK(sinew_crowd_get_info(crowd, &info, report));
    OK(sinew_crowd_get_batch(crowd, 1, &batch, report));
    CHECK(calls > 0 && info.member_count == 2 && info.batch_count == 2 && info.matrix_count == 2 + palette_count);
    CHECK(batch.member_count == 1 && batch.members[0] == runner && batch.palette_count == palette_count);
    CHECK(is_at(&info.palettes[batch.first_matrix], 0, 0, 1.5) && sinew_instance_update(runner, 0, NULL) != SINEW_OK);
    OK(sinew_crowd_remove(crowd, runner, report));
    OK(sinew_instance_update(runner, 0, report));
    sinew_release(doll);
    sinew_release(crowd);
    sinew_release(runner);
}

static void outfits(void) {
    sinew_outfit* outfit = NULL;
    sinew_assembler_options options;
    sinew_assembler* assembler = NULL;
    sinew_model* first = NULL;
    sinew_model* second = NULL;
    sinew_mesh mesh = {.size = sizeof mesh};
    sinew_cache_counts counts = {.size = sizeof counts};
    OK(sinew_outfit_load("figure.outfit.json", NULL, &outfit, report));
    OK(sinew_assembler_options_init(&options, sizeof options));
    options.max_entries = 1;
    OK(sinew_assembler_create(&options, &assembler, report));
    OK(sinew_assembler_load_sources(assembler, outfit, NULL, report));
    OK(sinew_assembler_assemble(assembler, outfit, &first, report));
    OK(sinew_assembler_assemble(assembler, outfit, &second, report));
    OK(sinew_model_get_mesh(second, &mesh, report));
    OK(sinew_assembler_get_counts(assembler, &counts, report));
    CHECK(mesh.index_count == 3 * 49 && counts.hits == 1 && counts.misses == 1 && counts.vertices == mesh.vertex_count);
    OK(sinew_assembler_set_source(assembler, "coat.glb", NULL, report));
    OK(sinew_assembler_get_counts(assembler, &counts, report));
    CHECK(counts.entries == 0);
    sinew_release(outfit);
    sinew_release(assembler);
    sinew_release(first);
    sinew_release(second);
}

int main(void) {
    OK(sinew_report_create(&report));
    errors();
    loading();
    model_data();
    materials();
    playing();
    posing();
    in_the_world();
    crowds();
    outfits();
    sinew_release(report);
    return failures != 0;
}
