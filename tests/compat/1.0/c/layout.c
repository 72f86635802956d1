// The binary form of the C interface, on which bindings from other languages rely: each function's type, each
// constant's value, and each field's type and offset. The offsets are those of 64-bit platforms.

#include "check.h"

#include <sinew/sinew.h>

#ifdef __GNUC__
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wpointer-sign"
#endif

// A second declaration compiles only if its type is the same.
void sinew_release(void*);
uint32_t sinew_version(void);
uint32_t sinew_features(void);
const char* sinew_status_name(sinew_status);
sinew_status sinew_report_create(sinew_report**);
const char* sinew_report_message(const sinew_report*);
uint32_t sinew_report_warning_count(const sinew_report*);
const char* sinew_report_warning(const sinew_report*, uint32_t, sinew_status*);
sinew_status sinew_conventions_preset(int32_t, sinew_conventions*, sinew_report*);
sinew_status sinew_load_options_init(sinew_load_options*, uint32_t);
sinew_status sinew_pack_open(const char*, const sinew_load_options*, sinew_pack**, sinew_report*);
sinew_status sinew_pack_from_files(const sinew_files*, const sinew_load_options*, sinew_pack**, sinew_report*);
sinew_status sinew_pack_get_info(const sinew_pack*, sinew_pack_info*, sinew_report*);
sinew_status sinew_model_load(const char*, const sinew_load_options*, sinew_model**, sinew_report*);
sinew_status sinew_model_load_rig(const sinew_model*, const char*, const sinew_load_options*, sinew_model**,
                                  sinew_report*);
sinew_status sinew_model_count(const sinew_model*, int32_t, uint32_t*, sinew_report*);
sinew_status sinew_model_get_name(const sinew_model*, int32_t, uint32_t, const char**, sinew_report*);
sinew_status sinew_model_find(const sinew_model*, int32_t, const char*, uint32_t*, sinew_report*);
sinew_status sinew_model_find_role(const sinew_model*, int32_t, const char*, uint32_t*, sinew_report*);
sinew_status sinew_model_get_info(const sinew_model*, sinew_model_info*, sinew_report*);
sinew_status sinew_model_get_bone(const sinew_model*, uint32_t, sinew_bone*, sinew_report*);
sinew_status sinew_model_get_palette_entry(const sinew_model*, uint32_t, sinew_palette_entry*, sinew_report*);
sinew_status sinew_model_get_mesh(const sinew_model*, sinew_mesh*, sinew_report*);
sinew_status sinew_model_get_extra_uvs(const sinew_model*, uint32_t, const float**, sinew_report*);
sinew_status sinew_model_copy_indices(const sinew_model*, const sinew_conventions*, const sinew_buffer*, sinew_report*);
sinew_status sinew_model_copy_influences(const sinew_model*, const sinew_buffer*, const sinew_buffer*, sinew_report*);
sinew_status sinew_model_get_section(const sinew_model*, uint32_t, sinew_section*, sinew_report*);
sinew_status sinew_model_get_morph(const sinew_model*, uint32_t, sinew_morph*, sinew_report*);
sinew_status sinew_model_get_material(const sinew_model*, uint32_t, sinew_material*, sinew_report*);
sinew_status sinew_model_get_material_values(const sinew_model*, uint32_t, sinew_material_values*, sinew_report*);
sinew_status sinew_model_get_map(const sinew_model*, uint32_t, int32_t, sinew_map*, sinew_report*);
sinew_status sinew_model_get_texture(const sinew_model*, uint32_t, sinew_texture*, sinew_report*);
sinew_status sinew_model_decode_texture(const sinew_model*, uint32_t, sinew_image**, sinew_report*);
sinew_status sinew_image_get_pixels(const sinew_image*, sinew_pixels*, sinew_report*);
sinew_status sinew_clips_create(const sinew_model*, sinew_clips**, sinew_report*);
sinew_status sinew_clips_load(sinew_clips*, const char*, const char*, const sinew_load_options*, sinew_report*);
sinew_status sinew_clips_add_event(sinew_clips*, const char*, float, const char*, const char*, sinew_report*);
sinew_status sinew_clips_count(const sinew_clips*, uint32_t*, sinew_report*);
sinew_status sinew_clips_get_info(const sinew_clips*, uint32_t, sinew_clip_info*, sinew_report*);
sinew_status sinew_machine_load(const char*, const sinew_clips*, const sinew_load_options*, sinew_machine**,
                                sinew_report*);
sinew_status sinew_instance_options_init(sinew_instance_options*, uint32_t);
sinew_status sinew_instance_create(const sinew_model*, const sinew_instance_options*, sinew_instance**, sinew_report*);
sinew_status sinew_instance_set_model(sinew_instance*, const sinew_model*, sinew_report*);
sinew_status sinew_instance_update(sinew_instance*, double, sinew_report*);
sinew_status sinew_instance_advance(sinew_instance*, double, sinew_report*);
sinew_status sinew_instance_evaluate(sinew_instance*, sinew_report*);
sinew_status sinew_instance_skip_detail(sinew_instance*, uint32_t, sinew_report*);
sinew_status sinew_play_options_init(sinew_play_options*, uint32_t);
sinew_status sinew_instance_set_clips(sinew_instance*, const sinew_clips*, sinew_report*);
sinew_status sinew_instance_play(sinew_instance*, const char*, const sinew_play_options*, sinew_report*);
sinew_status sinew_instance_run(sinew_instance*, const sinew_machine*, int32_t, const sinew_fade*, sinew_report*);
sinew_status sinew_instance_stop(sinew_instance*, int32_t, const sinew_fade*, sinew_report*);
sinew_status sinew_instance_seek(sinew_instance*, int32_t, double, sinew_report*);
sinew_status sinew_instance_set_weight(sinew_instance*, int32_t, float, sinew_report*);
sinew_status sinew_instance_set_speed(sinew_instance*, int32_t, double, sinew_report*);
sinew_status sinew_instance_get_layer(const sinew_instance*, int32_t, sinew_layer*, sinew_report*);
sinew_status sinew_instance_find_parameter(const sinew_instance*, const char*, uint32_t*, sinew_report*);
sinew_status sinew_instance_set_parameter(sinew_instance*, uint32_t, float, sinew_report*);
sinew_status sinew_instance_get_parameter(const sinew_instance*, uint32_t, float*, sinew_report*);
sinew_status sinew_instance_count_events(const sinew_instance*, uint32_t*, sinew_report*);
sinew_status sinew_instance_get_event(const sinew_instance*, uint32_t, sinew_event*, sinew_report*);
sinew_status sinew_instance_save(const sinew_instance*, void*, uint64_t, uint64_t*, sinew_report*);
sinew_status sinew_instance_restore(sinew_instance*, const void*, uint64_t, sinew_report*);
sinew_status sinew_instance_set_value(sinew_instance*, int32_t, uint32_t, float, sinew_report*);
sinew_status sinew_instance_clear_value(sinew_instance*, int32_t, uint32_t, sinew_report*);
sinew_status sinew_instance_get_value(const sinew_instance*, int32_t, uint32_t, float*, sinew_report*);
sinew_status sinew_instance_set_bone(sinew_instance*, uint32_t, const sinew_vec3*, const sinew_quat*, const sinew_vec3*,
                                     sinew_report*);
sinew_status sinew_instance_get_bone(const sinew_instance*, uint32_t, sinew_transform*, sinew_report*);
sinew_status sinew_instance_set_goal(sinew_instance*, uint32_t, int32_t, const sinew_dvec3*, sinew_report*);
sinew_status sinew_instance_get_gap(const sinew_instance*, uint32_t, float*, sinew_report*);
sinew_status sinew_instance_set_placement(sinew_instance*, const sinew_placement*, sinew_bool, sinew_report*);
sinew_status sinew_instance_get_placement(const sinew_instance*, sinew_placement*, sinew_report*);
sinew_status sinew_instance_shift_origin(sinew_instance*, const sinew_dvec3*, sinew_report*);
sinew_status sinew_instance_ride(sinew_instance*, sinew_instance*, uint32_t, sinew_report*);
sinew_status sinew_instance_set_root_motion(sinew_instance*, uint32_t, uint32_t, sinew_report*);
sinew_status sinew_instance_get_root_motion(const sinew_instance*, sinew_root_motion*, sinew_report*);
sinew_status sinew_instance_set_surroundings(sinew_instance*, const sinew_surroundings*, sinew_report*);
sinew_status sinew_instance_get_world_matrix(const sinew_instance*, int32_t, uint32_t, const sinew_dvec3*, sinew_mat4*,
                                             sinew_report*);
sinew_status sinew_instance_copy_bone_matrices(const sinew_instance*, const sinew_buffer*, sinew_report*);
sinew_status sinew_instance_copy_palette(const sinew_instance*, const sinew_buffer*, sinew_report*);
sinew_status sinew_instance_copy_morph_weights(const sinew_instance*, const sinew_buffer*, sinew_report*);
sinew_status sinew_instance_skin(const sinew_instance*, const sinew_vertex_buffers*, sinew_report*);
sinew_status sinew_frame_create(sinew_frame**, sinew_report*);
sinew_status sinew_instance_copy_frame(const sinew_instance*, sinew_frame*, sinew_report*);
sinew_status sinew_frame_get_info(const sinew_frame*, sinew_frame_info*, sinew_report*);
sinew_status sinew_frame_get_material_values(const sinew_frame*, uint32_t, sinew_material_values*, sinew_report*);
sinew_status sinew_crowd_create(const sinew_allocator*, sinew_crowd**, sinew_report*);
sinew_status sinew_crowd_add(sinew_crowd*, sinew_instance*, sinew_report*);
sinew_status sinew_crowd_remove(sinew_crowd*, sinew_instance*, sinew_report*);
sinew_status sinew_crowd_set_interval(sinew_crowd*, const sinew_instance*, uint32_t, sinew_report*);
sinew_status sinew_crowd_update(sinew_crowd*, double, sinew_parallel_for, void*, sinew_report*);
sinew_status sinew_crowd_get_info(const sinew_crowd*, sinew_crowd_info*, sinew_report*);
sinew_status sinew_crowd_get_batch(const sinew_crowd*, uint32_t, sinew_batch*, sinew_report*);
sinew_status sinew_outfit_load(const char*, const sinew_load_options*, sinew_outfit**, sinew_report*);
sinew_status sinew_assembler_options_init(sinew_assembler_options*, uint32_t);
sinew_status sinew_assembler_create(const sinew_assembler_options*, sinew_assembler**, sinew_report*);
sinew_status sinew_assembler_set_source(sinew_assembler*, const char*, const sinew_model*, sinew_report*);
sinew_status sinew_assembler_load_sources(sinew_assembler*, const sinew_outfit*, const sinew_load_options*,
                                          sinew_report*);
sinew_status sinew_assembler_assemble(const sinew_assembler*, const sinew_outfit*, sinew_model**, sinew_report*);
sinew_status sinew_assembler_get_counts(const sinew_assembler*, sinew_cache_counts*, sinew_report*);

typedef sinew_bool (*on_progress_call)(void*, uint64_t, uint64_t);
typedef sinew_bool (*measure_call)(void*, const char*, uint64_t*);
typedef sinew_bool (*read_call)(void*, const char*, void*, uint64_t);
typedef void* (*allocate_call)(void*, uint64_t, uint64_t);
typedef void (*deallocate_call)(void*, void*, uint64_t, uint64_t);
typedef sinew_bool (*find_ground_call)(void*, const sinew_dvec3*, double, sinew_ground*);

#define FIELD(type, name, offset) \
    check((char*)(type*){&v.name} - (char*)&v == (offset) || sizeof(void*) != 8, #name, __LINE__)

#define SIZED_STRUCT(type, bytes, ...)                    \
    {                                                     \
        type v;                                           \
        CHECK(sizeof v >= (bytes) || sizeof(void*) != 8); \
        __VA_ARGS__;                                      \
    }

#define FIXED_STRUCT(type, bytes, ...) SIZED_STRUCT(type, bytes, CHECK(sizeof v <= (bytes)), __VA_ARGS__)

static void structs(void) {
    FIXED_STRUCT(sinew_vec3, 12, FIELD(float, x, 0), FIELD(float, y, 4), FIELD(float, z, 8));
    FIXED_STRUCT(sinew_dvec3, 24, FIELD(double, x, 0), FIELD(double, y, 8), FIELD(double, z, 16));
    FIXED_STRUCT(sinew_quat, 16, FIELD(float, x, 0), FIELD(float, y, 4), FIELD(float, z, 8), FIELD(float, w, 12));
    FIXED_STRUCT(sinew_mat4, 64, FIELD(float, m[15], 60));
    FIXED_STRUCT(sinew_transform, 40, FIELD(sinew_vec3, translation, 0), FIELD(sinew_quat, rotation, 12),
                 FIELD(sinew_vec3, scale, 28));
    FIXED_STRUCT(sinew_placement, 48, FIELD(sinew_dvec3, position, 0), FIELD(sinew_quat, rotation, 24),
                 FIELD(double, scale, 40));
    FIXED_STRUCT(sinew_buffer, 24, FIELD(void*, data, 0), FIELD(uint64_t, bytes, 8), FIELD(uint64_t, stride, 16));
    FIXED_STRUCT(sinew_conventions, 24, FIELD(int32_t, handedness, 0), FIELD(int32_t, up, 4),
                 FIELD(int32_t, forward, 8), FIELD(int32_t, winding, 12), FIELD(double, units_per_metre, 16));
    SIZED_STRUCT(
        sinew_load_options, 136, FIELD(uint32_t, size, 0), FIELD(sinew_bool, strict, 4), FIELD(const void*, bytes, 8),
        FIELD(uint64_t, byte_count, 16), FIELD(const sinew_pack*, pack, 24), FIELD(const char*, entry, 32),
        FIELD(const char*, model_name, 40), FIELD(const char*, texture_path, 48), FIELD(sinew_bool, fetch_files, 56),
        FIELD(sinew_bool, repair, 60), FIELD(float, metres_per_unit, 64), FIELD(uint32_t, timeout_ms, 68),
        FIELD(uint64_t, max_file_bytes, 72), FIELD(uint64_t, max_unpacked_bytes, 80), FIELD(uint32_t, max_vertices, 88),
        FIELD(uint32_t, max_bones, 92), FIELD(uint32_t, max_image_side, 96), FIELD(uint32_t, max_depth, 100),
        FIELD(uint64_t, max_rig_work, 104), FIELD(uint32_t, max_expansion, 112),
        FIELD(sinew_bool, outside_sources, 116), FIELD(on_progress_call, on_progress, 120), FIELD(void*, user, 128));
    SIZED_STRUCT(sinew_files, 40, FIELD(uint32_t, size, 0), FIELD(uint32_t, path_count, 4),
                 FIELD(const char* const*, paths, 8), FIELD(void*, user, 16), FIELD(measure_call, measure, 24),
                 FIELD(read_call, read, 32));
    SIZED_STRUCT(sinew_pack_info, 40, FIELD(uint32_t, size, 0), FIELD(uint32_t, model_count, 4),
                 FIELD(uint32_t, motion_count, 8), FIELD(uint32_t, readme_count, 12),
                 FIELD(const char* const*, models, 16), FIELD(const char* const*, motions, 24),
                 FIELD(const char* const*, readmes, 32));
    SIZED_STRUCT(sinew_model_info, 48, FIELD(uint32_t, size, 0), FIELD(uint32_t, palette_count, 4),
                 FIELD(const char*, name, 8), FIELD(const char*, format, 16), FIELD(const char*, comment, 24),
                 FIELD(const char*, credits, 32), FIELD(const char*, terms, 40));
    SIZED_STRUCT(sinew_bone, 112, FIELD(uint32_t, size, 0), FIELD(uint32_t, parent, 4), FIELD(sinew_transform, rest, 8),
                 FIELD(sinew_mat4, rest_matrix, 48));
    SIZED_STRUCT(sinew_palette_entry, 72, FIELD(uint32_t, size, 0), FIELD(uint32_t, bone, 4),
                 FIELD(sinew_mat4, inverse_bind, 8));
    SIZED_STRUCT(sinew_mesh, 64, FIELD(uint32_t, size, 0), FIELD(uint32_t, vertex_count, 4),
                 FIELD(uint32_t, index_count, 8), FIELD(uint32_t, extra_uv_set_count, 12),
                 FIELD(const float*, positions, 16), FIELD(const float*, normals, 24),
                 FIELD(const float*, tangents, 32), FIELD(const float*, uvs, 40), FIELD(const float*, colors, 48),
                 FIELD(const float*, outline_scales, 56));
    SIZED_STRUCT(sinew_section, 16, FIELD(uint32_t, size, 0), FIELD(uint32_t, material, 4),
                 FIELD(uint32_t, first_index, 8), FIELD(uint32_t, index_count, 12));
    FIXED_STRUCT(sinew_vertex_offset, 16, FIELD(uint32_t, vertex, 0), FIELD(sinew_vec3, offset, 4));
    SIZED_STRUCT(sinew_morph, 32, FIELD(uint32_t, size, 0), FIELD(float, default_weight, 4),
                 FIELD(uint32_t, position_count, 8), FIELD(uint32_t, normal_count, 12),
                 FIELD(const sinew_vertex_offset*, positions, 16), FIELD(const sinew_vertex_offset*, normals, 24));
    SIZED_STRUCT(
        sinew_material, 84, FIELD(uint32_t, size, 0), FIELD(int32_t, shading, 4), FIELD(int32_t, alpha_mode, 8),
        FIELD(float, alpha_cutoff, 12), FIELD(sinew_bool, srgb_colors, 16), FIELD(sinew_bool, double_sided, 20),
        FIELD(sinew_bool, casts_shadow, 24), FIELD(sinew_bool, receives_shadow, 28), FIELD(float, normal_scale, 32),
        FIELD(float, metallic, 36), FIELD(float, roughness, 40), FIELD(float, occlusion_strength, 44),
        FIELD(uint32_t, stock_ramp, 48), FIELD(int32_t, sphere_mode, 52), FIELD(sinew_bool, outline, 56),
        FIELD(sinew_bool, outline_on_screen, 60), FIELD(float, shade_shift, 64), FIELD(float, shade_hardness, 68),
        FIELD(sinew_bool, shade_replaces_base, 72), FIELD(float, rim_power, 76), FIELD(float, rim_lift, 80));
    SIZED_STRUCT(sinew_material_values, 172, FIELD(uint32_t, size, 0), FIELD(uint32_t, base_texture, 4),
                 FIELD(float, base_color[3], 20), FIELD(float, emissive[2], 32), FIELD(float, specular[2], 44),
                 FIELD(float, specular_power, 48), FIELD(float, ambient[2], 60), FIELD(float, shade_color[2], 72),
                 FIELD(float, rim_color[2], 84), FIELD(float, outline_color[3], 100), FIELD(float, outline_width, 104),
                 FIELD(float, base_map_tint[3], 120), FIELD(float, sphere_map_tint[3], 136),
                 FIELD(float, ramp_tint[3], 152), FIELD(float, uv_offset[1], 160), FIELD(float, uv_scale[1], 168));
    SIZED_STRUCT(sinew_map, 44, FIELD(uint32_t, size, 0), FIELD(uint32_t, texture, 4), FIELD(uint32_t, uv_set, 8),
                 FIELD(int32_t, wrap_u, 12), FIELD(int32_t, wrap_v, 16), FIELD(sinew_bool, nearest, 20),
                 FIELD(float, offset[1], 28), FIELD(float, scale[1], 36), FIELD(float, rotation, 40));
    SIZED_STRUCT(sinew_texture, 32, FIELD(uint32_t, size, 0), FIELD(uint64_t, byte_count, 8),
                 FIELD(const void*, bytes, 16), FIELD(const char*, path, 24));
    SIZED_STRUCT(sinew_pixels, 24, FIELD(uint32_t, size, 0), FIELD(uint32_t, width, 4), FIELD(uint32_t, height, 8),
                 FIELD(const uint8_t*, rgba, 16));
    SIZED_STRUCT(sinew_clip_info, 24, FIELD(uint32_t, size, 0), FIELD(int32_t, playback, 4), FIELD(double, duration, 8),
                 FIELD(const char*, name, 16));
    FIXED_STRUCT(sinew_allocator, 24, FIELD(allocate_call, allocate, 0), FIELD(deallocate_call, deallocate, 8),
                 FIELD(void*, user, 16));
    SIZED_STRUCT(sinew_instance_options, 64, FIELD(uint32_t, size, 0), FIELD(sinew_bool, physics, 4),
                 FIELD(sinew_bool, springs, 8), FIELD(sinew_conventions, conventions, 16),
                 FIELD(sinew_allocator, allocator, 40));
    FIXED_STRUCT(sinew_fade, 8, FIELD(float, seconds, 0), FIELD(int32_t, kind, 4));
    SIZED_STRUCT(sinew_play_options, 56, FIELD(uint32_t, size, 0), FIELD(int32_t, playback, 4), FIELD(double, speed, 8),
                 FIELD(double, start, 16), FIELD(int32_t, layer, 24), FIELD(float, weight, 28),
                 FIELD(int32_t, mode, 32), FIELD(uint32_t, mask_bone, 36), FIELD(sinew_fade, fade, 40),
                 FIELD(double, fade_out, 48));
    SIZED_STRUCT(sinew_layer, 24, FIELD(uint32_t, size, 0), FIELD(sinew_bool, playing, 4), FIELD(double, time, 8),
                 FIELD(const char*, state, 16));
    SIZED_STRUCT(sinew_event, 48, FIELD(uint32_t, size, 0), FIELD(int32_t, kind, 4), FIELD(int32_t, layer, 8),
                 FIELD(float, weight, 12), FIELD(double, time, 16), FIELD(const char*, name, 24),
                 FIELD(const char*, value, 32), FIELD(const char*, anchor, 40));
    SIZED_STRUCT(sinew_root_motion, 96, FIELD(uint32_t, size, 0), FIELD(sinew_dvec3, translation, 8),
                 FIELD(sinew_quat, rotation, 32), FIELD(sinew_placement, moved, 48));
    FIXED_STRUCT(sinew_ground, 48, FIELD(sinew_dvec3, position, 0), FIELD(sinew_dvec3, normal, 24));
    SIZED_STRUCT(sinew_surroundings, 48, FIELD(uint32_t, size, 0), FIELD(sinew_vec3, wind, 4),
                 FIELD(const sinew_vec3*, gravity, 16), FIELD(const sinew_ground*, ground, 24),
                 FIELD(find_ground_call, find_ground, 32), FIELD(void*, user, 40));
    SIZED_STRUCT(sinew_vertex_buffers, 104, FIELD(uint32_t, size, 0), FIELD(sinew_buffer, positions, 8),
                 FIELD(sinew_buffer, normals, 32), FIELD(sinew_buffer, tangents, 56), FIELD(sinew_buffer, uvs, 80));
    SIZED_STRUCT(sinew_frame_info, 96, FIELD(uint32_t, size, 0), FIELD(sinew_bool, discontinuous, 4),
                 FIELD(uint32_t, palette_count, 8), FIELD(uint32_t, morph_count, 12),
                 FIELD(uint32_t, section_count, 16), FIELD(uint32_t, material_count, 20),
                 FIELD(const sinew_mat4*, palette, 24), FIELD(const float*, morph_weights, 32),
                 FIELD(const uint8_t*, section_visible, 40), FIELD(sinew_placement, placement, 48));
    SIZED_STRUCT(sinew_crowd_info, 24, FIELD(uint32_t, size, 0), FIELD(uint32_t, member_count, 4),
                 FIELD(uint32_t, batch_count, 8), FIELD(uint32_t, matrix_count, 12),
                 FIELD(const sinew_mat4*, palettes, 16));
    SIZED_STRUCT(sinew_batch, 24, FIELD(uint32_t, size, 0), FIELD(uint32_t, member_count, 4),
                 FIELD(uint32_t, palette_count, 8), FIELD(uint32_t, first_matrix, 12),
                 FIELD(sinew_instance* const*, members, 16));
    SIZED_STRUCT(sinew_assembler_options, 16, FIELD(uint32_t, size, 0), FIELD(uint32_t, max_entries, 4),
                 FIELD(uint64_t, max_cached_vertices, 8));
    SIZED_STRUCT(sinew_cache_counts, 40, FIELD(uint32_t, size, 0), FIELD(uint32_t, entries, 4),
                 FIELD(uint64_t, vertices, 8), FIELD(uint64_t, hits, 16), FIELD(uint64_t, misses, 24),
                 FIELD(uint64_t, evictions, 32));
}

#define FROM_ZERO(...)                                                              \
    {                                                                               \
        const int values[] = {__VA_ARGS__};                                         \
        for (size_t index = 0; index < sizeof values / sizeof values[0]; ++index) { \
            CHECK(values[index] == (int)index);                                     \
        }                                                                           \
    }

static void constants(void) {
    CHECK(SINEW_NONE == 0xFFFFFFFFU && sizeof(sinew_status) == 4 && sizeof(sinew_bool) == 4);
    CHECK(SINEW_FEATURE_PHYSICS == 1 && SINEW_FEATURE_IMAGES == 2 && SINEW_FEATURE_HTTP == 4 &&
          SINEW_FEATURE_DRACO == 8);
    FROM_ZERO(SINEW_OK, SINEW_FILE_NOT_FOUND, SINEW_FILE_UNREADABLE, SINEW_PATH_REFUSED, SINEW_UNKNOWN_FORMAT,
              SINEW_UNSUPPORTED, SINEW_TRUNCATED, SINEW_MALFORMED, SINEW_LIMIT_EXCEEDED, SINEW_OUT_OF_MEMORY,
              SINEW_INVALID_INDEX, SINEW_INVALID_NUMBER, SINEW_INVALID_TEXT, SINEW_INVALID_SIZE, SINEW_INVALID_WEIGHTS,
              SINEW_INVALID_RIG, SINEW_INVALID_KEYS, SINEW_INVALID_FORMULA, SINEW_CYCLE, SINEW_MISSING_TEXTURE,
              SINEW_UNMATCHED_CHANNEL, SINEW_INVALID_ARGUMENT, SINEW_HOST_FAILURE, SINEW_CANCELLED, SINEW_TIMED_OUT,
              SINEW_UNKNOWN_NAME, SINEW_INCOMPATIBLE_BIND, SINEW_CONFLICTING_RULES);
    FROM_ZERO(SINEW_RIGHT_HANDED, SINEW_LEFT_HANDED);
    FROM_ZERO(SINEW_PLUS_X, SINEW_MINUS_X, SINEW_PLUS_Y, SINEW_MINUS_Y, SINEW_PLUS_Z, SINEW_MINUS_Z);
    FROM_ZERO(SINEW_COUNTER_CLOCKWISE, SINEW_CLOCKWISE);
    FROM_ZERO(SINEW_PRESET_SINEW, SINEW_PRESET_UNITY, SINEW_PRESET_UNREAL, SINEW_PRESET_GODOT, SINEW_PRESET_THREE_JS);
    FROM_ZERO(SINEW_ITEM_BONE, SINEW_ITEM_MORPH, SINEW_ITEM_SECTION, SINEW_ITEM_MATERIAL, SINEW_ITEM_TEXTURE,
              SINEW_ITEM_IK_CHAIN, SINEW_ITEM_ANCHOR, SINEW_ITEM_NUMBER);
    FROM_ZERO(SINEW_SHADING_PBR, SINEW_SHADING_TOON, SINEW_SHADING_UNLIT);
    FROM_ZERO(SINEW_ALPHA_OPAQUE, SINEW_ALPHA_MASK, SINEW_ALPHA_BLEND, SINEW_ALPHA_ORDERED_BLEND);
    FROM_ZERO(SINEW_SPHERE_MULTIPLY, SINEW_SPHERE_ADD, SINEW_SPHERE_LAYER);
    FROM_ZERO(SINEW_MAP_BASE, SINEW_MAP_NORMAL, SINEW_MAP_EMISSIVE, SINEW_MAP_METALLIC_ROUGHNESS, SINEW_MAP_OCCLUSION,
              SINEW_MAP_RAMP, SINEW_MAP_SPHERE, SINEW_MAP_SHADE, SINEW_MAP_RIM, SINEW_MAP_OUTLINE_WIDTH);
    FROM_ZERO(SINEW_WRAP_REPEAT, SINEW_WRAP_CLAMP, SINEW_WRAP_MIRROR);
    FROM_ZERO(SINEW_PLAYBACK_DEFAULT, SINEW_PLAYBACK_HOLD, SINEW_PLAYBACK_LOOP, SINEW_PLAYBACK_ONCE,
              SINEW_PLAYBACK_PING_PONG);
    CHECK(SINEW_DETAIL_IK == 1 && SINEW_DETAIL_PHYSICS == 2 && SINEW_DETAIL_MORPHS == 4);
    FROM_ZERO(SINEW_FADE_CROSS, SINEW_FADE_INERTIAL);
    FROM_ZERO(SINEW_LAYER_DEFAULT, SINEW_LAYER_OVERRIDE, SINEW_LAYER_ADD, SINEW_LAYER_MAXIMUM);
    FROM_ZERO(SINEW_EVENT_CLIP, SINEW_EVENT_ENTERED_STATE, SINEW_EVENT_LEFT_STATE);
    FROM_ZERO(SINEW_VALUE_MORPH, SINEW_VALUE_IK, SINEW_VALUE_NUMBER, SINEW_VALUE_SECTION_VISIBLE,
              SINEW_VALUE_BONE_VISIBLE, SINEW_VALUE_BONE_PHYSICS, SINEW_VALUE_VISIBLE, SINEW_VALUE_RAGDOLL,
              SINEW_VALUE_FOOT_PLACEMENT);
    FROM_ZERO(SINEW_SPACE_MODEL, SINEW_SPACE_WORLD);
    CHECK(SINEW_ROOT_HORIZONTAL == 1 && SINEW_ROOT_VERTICAL == 2 && SINEW_ROOT_YAW == 4);
}

int main(void) {
    structs();
    constants();
    return failures != 0;
}
