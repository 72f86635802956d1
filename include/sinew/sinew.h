/// \file
/// Sinew's C interface, in C99. Link `sinew::c`. These rules hold for every declaration:
///
/// - **Errors.** A call returns `SINEW_OK` or why it failed, and a null or wrong argument is such a failure. Its last
///   argument is a report, which may be null, for the message and the warnings. A pointer may be null only where
///   its declaration says so. A number must be finite, a time or speed within 1e10, and a place within 1e15.
/// - **Handles.** Each handle that a call makes is the caller's, to give to `sinew_release` once, in any order: a
///   handle keeps alive all that it needs. On failure it is set to null. No other pointer that is passed in is kept,
///   except a callback's `user`.
/// - **Sized structs.** One that begins with `size` may gain fields at its end. Set `size` to its `sizeof` before a
///   call fills it in, and start options with their `_init`. Null options are the defaults.
/// - **Text** is UTF-8 and ends with a zero. Text and arrays that a call points to are not the caller's to free, and
///   last as long as the handle that they came from, unless it says otherwise.
/// - **Space.** A model's own data is right-handed, with +Y up and +Z forward, in metres. Every place, direction,
///   length and matrix that goes into or comes out of an instance is in that instance's `sinew_conventions`. Times
///   are in seconds and angles in radians.
/// - **Threads.** The library has no global state, and starts no thread. Calls that take a handle as `const` may run
///   at the same time; any other call needs the handle to itself. Give each thread its own report. A callback must
///   return normally, and must not use the handles of the call that it runs in.

#ifndef SINEW_SINEW_H
#define SINEW_SINEW_H

#include <stdint.h>

/// Marks a function that the library exports.
#if defined(_WIN32) && defined(SINEW_BUILDING_SHARED)
#define SINEW_C_API __declspec(dllexport)
#elif defined(_WIN32)
#define SINEW_C_API __declspec(dllimport)
#else
#define SINEW_C_API __attribute__((visibility("default")))
#endif

/// An index that names nothing.
#define SINEW_NONE UINT32_MAX

#ifdef __cplusplus
extern "C" {
#endif

/// \name Handles
/// @{

typedef struct sinew_report sinew_report;        ///< The message and the warnings of one call.
typedef struct sinew_pack sinew_pack;            ///< A folder, a zip or the host's own files. Immutable.
typedef struct sinew_model sinew_model;          ///< A character's definition, which instances share. Immutable.
typedef struct sinew_image sinew_image;          ///< A decoded texture. Immutable.
typedef struct sinew_clips sinew_clips;          ///< Animations by name, which belong to no model.
typedef struct sinew_machine sinew_machine;      ///< A state machine's definition. Immutable.
typedef struct sinew_instance sinew_instance;    ///< One character, playing.
typedef struct sinew_frame sinew_frame;          ///< A copy of what a renderer needs of an instance.
typedef struct sinew_crowd sinew_crowd;          ///< Instances that are updated in one call.
typedef struct sinew_outfit sinew_outfit;        ///< A body and its parts, which it names by key. Immutable.
typedef struct sinew_assembler sinew_assembler;  ///< Models by key, and a cache of the outfits made from them.

/// Ends a handle of any kind, which must not be used again. Null is ignored.
SINEW_C_API void sinew_release(void* handle);

/// @}
/// \name Values
/// These structs never change.
/// @{

typedef int32_t sinew_bool;  ///< 0 or 1. Going in, anything but 0 is 1.

/// A direction, an offset or three scales.
typedef struct sinew_vec3 {
    float x, y, z;
} sinew_vec3;

/// A place in the world.
typedef struct sinew_dvec3 {
    double x, y, z;
} sinew_dvec3;

/// A rotation. Going in, it is normalised, and must not be all zeros.
typedef struct sinew_quat {
    float x, y, z, w;
} sinew_quat;

/// Column by column, so the translation is in `m[12]` to `m[14]`.
typedef struct sinew_mat4 {
    float m[16];
} sinew_mat4;

/// Scales, then rotates, then translates.
typedef struct sinew_transform {
    sinew_vec3 translation;
    sinew_quat rotation;
    sinew_vec3 scale;
} sinew_transform;

/// Where a character stands in the world.
typedef struct sinew_placement {
    sinew_dvec3 position;
    sinew_quat rotation;
    double scale;
} sinew_placement;

/// The caller's memory, for a list of items. Bytes between the items are left alone. If it is too short, the call
/// fails and writes nothing.
typedef struct sinew_buffer {
    void* data;       ///< The first item, at a multiple of 4 bytes.
    uint64_t bytes;   ///< From `data` to the end of the memory.
    uint64_t stride;  ///< Bytes from one item to the next, a multiple of 4. 0: tightly packed.
} sinew_buffer;

/// @}
/// \name The library, and its errors
/// @{

/// The library's version, as `major * 1000000 + minor * 1000 + patch`.
SINEW_C_API uint32_t sinew_version(void);

/// What a build may lack. Asking for one that it lacks gives `SINEW_UNSUPPORTED`.
enum { SINEW_FEATURE_PHYSICS = 1, SINEW_FEATURE_IMAGES = 2, SINEW_FEATURE_HTTP = 4, SINEW_FEATURE_DRACO = 8 };

/// The sum of the features that this build has.
SINEW_C_API uint32_t sinew_features(void);

/// `SINEW_OK`, or the kind of an error or a warning. Later versions may add more.
typedef int32_t sinew_status;

/// The values of `sinew_status`. They mean what those of `sinew::Code` do.
enum {
    SINEW_OK = 0,
    SINEW_FILE_NOT_FOUND = 1,
    SINEW_FILE_UNREADABLE = 2,
    SINEW_PATH_REFUSED = 3,  ///< A path leads out of its pack.
    SINEW_UNKNOWN_FORMAT = 4,
    SINEW_UNSUPPORTED = 5,
    SINEW_TRUNCATED = 6,
    SINEW_MALFORMED = 7,
    SINEW_LIMIT_EXCEEDED = 8,
    SINEW_OUT_OF_MEMORY = 9,
    SINEW_INVALID_INDEX = 10,
    SINEW_INVALID_NUMBER = 11,  ///< Not finite, or outside its range.
    SINEW_INVALID_TEXT = 12,
    SINEW_INVALID_SIZE = 13,  ///< Of a struct, a buffer or a list.
    SINEW_INVALID_WEIGHTS = 14,
    SINEW_INVALID_RIG = 15,
    SINEW_INVALID_KEYS = 16,
    SINEW_INVALID_FORMULA = 17,
    SINEW_CYCLE = 18,
    SINEW_MISSING_TEXTURE = 19,
    SINEW_UNMATCHED_CHANNEL = 20,  ///< A clip animates something that the model lacks.
    SINEW_INVALID_ARGUMENT = 21,   ///< Null, a handle of another kind, an unknown constant, or impossible.
    SINEW_HOST_FAILURE = 22,
    SINEW_CANCELLED = 23,
    SINEW_TIMED_OUT = 24,
    SINEW_UNKNOWN_NAME = 25,
    SINEW_INCOMPATIBLE_BIND = 26,
    SINEW_CONFLICTING_RULES = 27
};

/// Such as "ok" or "invalid_index", or else "unknown". It lasts for ever.
SINEW_C_API const char* sinew_status_name(sinew_status status);

/// Each call that is given a report replaces all that it holds, its text included.
SINEW_C_API sinew_status sinew_report_create(sinew_report** report);
/// One line that names the place and the cause of the error. Empty, and never null, if there is none or no report.
SINEW_C_API const char* sinew_report_message(const sinew_report* report);
/// How many things the call repaired or left out.
SINEW_C_API uint32_t sinew_report_warning_count(const sinew_report* report);
/// One line, or null past the last. `kind` may be null.
SINEW_C_API const char* sinew_report_warning(const sinew_report* report, uint32_t index, sinew_status* kind);

/// @}
/// \name The host's conventions
/// @{

/// Handedness.
enum { SINEW_RIGHT_HANDED = 0, SINEW_LEFT_HANDED = 1 };
/// Axes.
enum { SINEW_PLUS_X = 0, SINEW_MINUS_X = 1, SINEW_PLUS_Y = 2, SINEW_MINUS_Y = 3, SINEW_PLUS_Z = 4, SINEW_MINUS_Z = 5 };
/// The way round that a front face's corners go, as seen on the screen.
enum { SINEW_COUNTER_CLOCKWISE = 0, SINEW_CLOCKWISE = 1 };

/// How a host lays out its world. This struct never changes.
typedef struct sinew_conventions {
    int32_t handedness;
    int32_t up;
    int32_t forward;  ///< The way that a character faces before it is turned.
    int32_t winding;
    double units_per_metre;
} sinew_conventions;

/// Presets.
enum {
    SINEW_PRESET_SINEW = 0,
    SINEW_PRESET_UNITY = 1,
    SINEW_PRESET_UNREAL = 2,
    SINEW_PRESET_GODOT = 3,
    SINEW_PRESET_THREE_JS = 4
};

/// The conventions of a known engine.
SINEW_C_API sinew_status sinew_conventions_preset(int32_t preset, sinew_conventions* conventions, sinew_report* report);

/// @}
/// \name Loading
/// Formats are told apart by content, and any bytes are safe to pass.
/// @{

/// A load's `path` is that of a file, folder or zip, or a URL, unless `bytes` or `pack` is given. Only one may be.
typedef struct sinew_load_options {
    uint32_t size;
    sinew_bool strict;  ///< Fails on the first warning.
    /// A file or a zip in memory. `path` then only names it, and may be null. No file beside it is opened.
    const void* bytes;
    uint64_t byte_count;
    /// `path` is then a file in it, and may be null for the only model or for all the motions.
    const sinew_pack* pack;
    const char* entry;         ///< Which file of a folder or zip: its path there, or its name. May be null.
    const char* model_name;    ///< Which model of a file that holds several. Null: the first.
    const char* texture_path;  ///< The image for a model whose format names none. Null: a likely one.
    sinew_bool fetch_files;    ///< Reads the model's textures and its terms of use too. At first 1.
    sinew_bool repair;         ///< Welds the seams of a model's normals, and makes tangents.
    float metres_per_unit;     ///< For a format with no fixed scale. 0: the usual one.
    uint32_t timeout_ms;       ///< For the whole load. 0: none.

    /// This and the next seven are the most that input may ask for, as in `sinew::Limits`.
    uint64_t max_file_bytes;
    uint64_t max_unpacked_bytes;
    uint32_t max_vertices;
    uint32_t max_bones;
    uint32_t max_image_side;
    uint32_t max_depth;  ///< Nesting of JSON and of formulas.
    uint64_t max_rig_work;
    uint32_t max_expansion;
    sinew_bool outside_sources;  ///< Lets an outfit file name URLs, and paths out of its folder. At first 0.

    /// Called on the loading thread as files are read. The total may grow. Returning 0 cancels. May be null.
    sinew_bool (*on_progress)(void* user, uint64_t bytes_done, uint64_t bytes_total);
    void* user;
} sinew_load_options;

/// Sets the defaults. `size` is the struct's `sizeof`.
SINEW_C_API sinew_status sinew_load_options_init(sinew_load_options* options, uint32_t size);

/// The host's own files. The callbacks are only given paths of the list, and may run on any thread that loads.
typedef struct sinew_files {
    uint32_t size;
    uint32_t path_count;
    const char* const* paths;  ///< Relative. A model finds them in any letter case, and with either separator.
    void* user;                ///< It must last until the pack is released.
    /// Writes the file's length, and returns 1 if it could.
    sinew_bool (*measure)(void* user, const char* path, uint64_t* byte_count);
    /// Writes the whole file, and returns 1 if it could.
    sinew_bool (*read)(void* user, const char* path, void* bytes, uint64_t byte_count);
} sinew_files;

/// Opens a folder or a zip, to see what it holds or to load several things from it.
SINEW_C_API sinew_status sinew_pack_open(const char* path, const sinew_load_options* options, sinew_pack** pack,
                                         sinew_report* report);
/// Makes a pack of the host's files. It may read some, to learn what they are. Of the options it takes the limits.
SINEW_C_API sinew_status sinew_pack_from_files(const sinew_files* files, const sinew_load_options* options,
                                               sinew_pack** pack, sinew_report* report);

/// The paths in a pack, sorted.
typedef struct sinew_pack_info {
    uint32_t size;
    uint32_t model_count;
    uint32_t motion_count;
    uint32_t readme_count;
    const char* const* models;
    const char* const* motions;
    const char* const* readmes;
} sinew_pack_info;

/// What the pack holds.
SINEW_C_API sinew_status sinew_pack_get_info(const sinew_pack* pack, sinew_pack_info* info, sinew_report* report);

/// Reads a model, with the clips that its file holds. A texture that is absent is an error in a pack or at a URL,
/// and otherwise a warning.
SINEW_C_API sinew_status sinew_model_load(const char* path, const sinew_load_options* options, sinew_model** model,
                                          sinew_report* report);
/// Makes a copy of the model with the rig of a local rig file added. All that it had keeps its index.
SINEW_C_API sinew_status sinew_model_load_rig(const sinew_model* model, const char* path,
                                              const sinew_load_options* options, sinew_model** rigged,
                                              sinew_report* report);

/// @}
/// \name A model's data
/// @{

/// The kinds of item that a model has. Each is numbered from 0.
enum {
    SINEW_ITEM_BONE = 0,
    SINEW_ITEM_MORPH = 1,
    SINEW_ITEM_SECTION = 2,
    SINEW_ITEM_MATERIAL = 3,
    SINEW_ITEM_TEXTURE = 4,
    SINEW_ITEM_IK_CHAIN = 5,
    SINEW_ITEM_ANCHOR = 6,
    SINEW_ITEM_NUMBER = 7  ///< One of the host's own channels.
};

/// How many items of a kind there are.
SINEW_C_API sinew_status sinew_model_count(const sinew_model* model, int32_t kind, uint32_t* count,
                                           sinew_report* report);
/// An item's name, which may be empty or repeat.
SINEW_C_API sinew_status sinew_model_get_name(const sinew_model* model, int32_t kind, uint32_t index, const char** name,
                                              sinew_report* report);
/// The first item of that name, or `SINEW_UNKNOWN_NAME`. A search: keep the index for later frames.
SINEW_C_API sinew_status sinew_model_find(const sinew_model* model, int32_t kind, const char* name, uint32_t* index,
                                          sinew_report* report);
/// The same for the bone or morph that has a humanoid role, such as "left_hand" or "blink", whatever its name.
SINEW_C_API sinew_status sinew_model_find_role(const sinew_model* model, int32_t kind, const char* role,
                                               uint32_t* index, sinew_report* report);

/// What rides along with a model. Any text may be empty.
typedef struct sinew_model_info {
    uint32_t size;
    uint32_t palette_count;  ///< How many matrices skin it.
    const char* name;
    const char* format;  ///< For people, such as "PMX 2.0".
    const char* comment;
    const char* credits;
    const char* terms;  ///< The licence, in the author's words.
} sinew_model_info;

/// About the whole model.
SINEW_C_API sinew_status sinew_model_get_info(const sinew_model* model, sinew_model_info* info, sinew_report* report);

/// A bone at rest.
typedef struct sinew_bone {
    uint32_t size;
    uint32_t parent;         ///< `SINEW_NONE` for a root. It may come later in the list.
    sinew_transform rest;    ///< Relative to the parent.
    sinew_mat4 rest_matrix;  ///< In model space.
} sinew_bone;

/// One bone.
SINEW_C_API sinew_status sinew_model_get_bone(const sinew_model* model, uint32_t index, sinew_bone* bone,
                                              sinew_report* report);

/// What a vertex is bound to. One bone may have several entries.
typedef struct sinew_palette_entry {
    uint32_t size;
    uint32_t bone;            ///< `SINEW_NONE`: the vertices stay fixed in model space.
    sinew_mat4 inverse_bind;  ///< From the mesh's space to the bone's.
} sinew_palette_entry;

/// One of `palette_count` entries.
SINEW_C_API sinew_status sinew_model_get_palette_entry(const sinew_model* model, uint32_t index,
                                                       sinew_palette_entry* entry, sinew_report* report);

/// The vertices before skinning, tightly packed. Upload them as they are: an instance's palette takes them into
/// the host's conventions.
typedef struct sinew_mesh {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t index_count;  ///< Three for each triangle.
    uint32_t extra_uv_set_count;
    const float* positions;       ///< Three a vertex.
    const float* normals;         ///< Three a vertex.
    const float* tangents;        ///< Four a vertex, or null. The bitangent is `cross(normal, xyz) * w`.
    const float* uvs;             ///< Two a vertex, with the origin at the top left.
    const float* colors;          ///< Four a vertex, linear, or null.
    const float* outline_scales;  ///< One a vertex, or null.
} sinew_mesh;

/// The mesh, without a copy.
SINEW_C_API sinew_status sinew_model_get_mesh(const sinew_model* model, sinew_mesh* mesh, sinew_report* report);
/// One of the extra UV sets, numbered from 1: four floats a vertex, of which textures use two.
SINEW_C_API sinew_status sinew_model_get_extra_uvs(const sinew_model* model, uint32_t uv_set, const float** uvs,
                                                   sinew_report* report);
/// Writes `index_count` `uint32_t`s, in the winding of the conventions. Null conventions: Sinew's own.
SINEW_C_API sinew_status sinew_model_copy_indices(const sinew_model* model, const sinew_conventions* conventions,
                                                  const sinew_buffer* indices, sinew_report* report);
/// Writes each vertex's four largest influences, for skinning on a GPU: four `uint32_t`s into the palette, and
/// four floats that sum to 1.
SINEW_C_API sinew_status sinew_model_copy_influences(const sinew_model* model, const sinew_buffer* entries,
                                                     const sinew_buffer* weights, sinew_report* report);

/// A range of the indices, drawn with one material. Sections are in draw order.
typedef struct sinew_section {
    uint32_t size;
    uint32_t material;
    uint32_t first_index;
    uint32_t index_count;
} sinew_section;

/// One section.
SINEW_C_API sinew_status sinew_model_get_section(const sinew_model* model, uint32_t index, sinew_section* section,
                                                 sinew_report* report);

/// Added to a vertex before skinning, times the morph's weight. This struct never changes.
typedef struct sinew_vertex_offset {
    uint32_t vertex;
    sinew_vec3 offset;
} sinew_vertex_offset;

/// What a morph does to vertices, sorted by vertex. What it does to bones, materials and other morphs is already
/// in an instance's results.
typedef struct sinew_morph {
    uint32_t size;
    float default_weight;
    uint32_t position_count;
    uint32_t normal_count;
    const sinew_vertex_offset* positions;
    const sinew_vertex_offset* normals;
} sinew_morph;

/// One morph, without a copy.
SINEW_C_API sinew_status sinew_model_get_morph(const sinew_model* model, uint32_t index, sinew_morph* morph,
                                               sinew_report* report);

/// Shading.
enum { SINEW_SHADING_PBR = 0, SINEW_SHADING_TOON = 1, SINEW_SHADING_UNLIT = 2 };
/// Alpha modes.
enum {
    SINEW_ALPHA_OPAQUE = 0,
    SINEW_ALPHA_MASK = 1,          ///< Cut out below `alpha_cutoff`.
    SINEW_ALPHA_BLEND = 2,         ///< Blended after all that writes depth, without writing it.
    SINEW_ALPHA_ORDERED_BLEND = 3  ///< Blended in the order of sections, writing depth.
};
/// What a sphere map does. A layer is looked up by UV, not by normal, and multiplies.
enum { SINEW_SPHERE_MULTIPLY = 0, SINEW_SPHERE_ADD = 1, SINEW_SPHERE_LAYER = 2 };

/// What never changes in a material. The fields mean what those of `sinew::Material` do.
typedef struct sinew_material {
    uint32_t size;
    int32_t shading;
    int32_t alpha_mode;
    float alpha_cutoff;
    sinew_bool srgb_colors;  ///< Whether its colours are sRGB, not linear. Colour textures always are.
    sinew_bool double_sided;
    sinew_bool casts_shadow;
    sinew_bool receives_shadow;
    float normal_scale;
    float metallic;
    float roughness;
    float occlusion_strength;
    uint32_t stock_ramp;  ///< 1 to 10: one of MMD's shared ramps. 0: none.
    int32_t sphere_mode;
    sinew_bool outline;
    sinew_bool outline_on_screen;  ///< The outline's width is a share of the picture's height, not metres.
    float shade_shift;
    float shade_hardness;
    sinew_bool shade_replaces_base;
    float rim_power;
    float rim_lift;
} sinew_material;

/// What morphs and clips can change in a material.
typedef struct sinew_material_values {
    uint32_t size;
    uint32_t base_texture;  ///< May be `SINEW_NONE`.
    float base_color[4];
    float emissive[3];
    float specular[3];
    float specular_power;
    float ambient[3];
    float shade_color[3];
    float rim_color[3];
    float outline_color[4];
    float outline_width;  ///< Metres, in any conventions, as the mesh before skinning is.
    float base_map_tint[4];
    float sphere_map_tint[4];
    float ramp_tint[4];
    float uv_offset[2];  ///< With `uv_scale`, applied after each map's own transform.
    float uv_scale[2];
} sinew_material_values;

/// One material.
SINEW_C_API sinew_status sinew_model_get_material(const sinew_model* model, uint32_t index, sinew_material* material,
                                                  sinew_report* report);
/// Its values before any morph. A frame has the present ones.
SINEW_C_API sinew_status sinew_model_get_material_values(const sinew_model* model, uint32_t index,
                                                         sinew_material_values* values, sinew_report* report);

/// What a material uses a texture for.
enum {
    SINEW_MAP_BASE = 0,
    SINEW_MAP_NORMAL = 1,
    SINEW_MAP_EMISSIVE = 2,
    SINEW_MAP_METALLIC_ROUGHNESS = 3,  ///< Roughness in green, metal in blue.
    SINEW_MAP_OCCLUSION = 4,
    SINEW_MAP_RAMP = 5,  ///< Lit at the top, shaded at the bottom.
    SINEW_MAP_SPHERE = 6,
    SINEW_MAP_SHADE = 7,
    SINEW_MAP_RIM = 8,
    SINEW_MAP_OUTLINE_WIDTH = 9
};
/// What lies beyond a texture's edge.
enum { SINEW_WRAP_REPEAT = 0, SINEW_WRAP_CLAMP = 1, SINEW_WRAP_MIRROR = 2 };

/// One use of a texture. UVs are scaled, turned counter-clockwise as seen on the image, then offset.
typedef struct sinew_map {
    uint32_t size;
    uint32_t texture;  ///< `SINEW_NONE`: the material has no such map.
    uint32_t uv_set;
    int32_t wrap_u;
    int32_t wrap_v;
    sinew_bool nearest;  ///< Whether it is drawn without filtering.
    float offset[2];
    float scale[2];
    float rotation;
} sinew_map;

/// One of a material's maps.
SINEW_C_API sinew_status sinew_model_get_map(const sinew_model* model, uint32_t material, int32_t use, sinew_map* map,
                                             sinew_report* report);

/// An image that is still encoded, such as a PNG.
typedef struct sinew_texture {
    uint32_t size;
    uint64_t byte_count;
    const void* bytes;  ///< Null if its file was absent, or not fetched, or if nothing draws it.
    const char* path;   ///< Relative to the model. Empty if it is embedded.
} sinew_texture;

/// One texture, without a copy.
SINEW_C_API sinew_status sinew_model_get_texture(const sinew_model* model, uint32_t index, sinew_texture* texture,
                                                 sinew_report* report);
/// Decodes a texture's bytes, within the limits that the model was loaded with. Needs `SINEW_FEATURE_IMAGES`.
SINEW_C_API sinew_status sinew_model_decode_texture(const sinew_model* model, uint32_t index, sinew_image** image,
                                                    sinew_report* report);

/// 8-bit red, green, blue and alpha, top row first, tightly packed, not premultiplied.
typedef struct sinew_pixels {
    uint32_t size;
    uint32_t width;
    uint32_t height;
    const uint8_t* rgba;
} sinew_pixels;

/// An image's pixels, without a copy.
SINEW_C_API sinew_status sinew_image_get_pixels(const sinew_image* image, sinew_pixels* pixels, sinew_report* report);

/// @}
/// \name Clips and state machines
/// @{

/// Starts with the clips that came with `model`, or with none if that is null.
SINEW_C_API sinew_status sinew_clips_create(const sinew_model* model, sinew_clips** clips, sinew_report* report);
/// Adds the clips of a motion or model file, each under its own name after `prefix`, which may be null. They
/// replace those of the same names. A clip without a name has its file's.
SINEW_C_API sinew_status sinew_clips_load(sinew_clips* clips, const char* path, const char* prefix,
                                          const sinew_load_options* options, sinew_report* report);
/// Gives a clip an event, such as a footstep. `value` may be null.
SINEW_C_API sinew_status sinew_clips_add_event(sinew_clips* clips, const char* clip, float seconds, const char* name,
                                               const char* value, sinew_report* report);

/// What a clip does at its end.
enum {
    SINEW_PLAYBACK_DEFAULT = 0,  ///< As the clip says.
    SINEW_PLAYBACK_HOLD = 1,     ///< Stays at its last moment.
    SINEW_PLAYBACK_LOOP = 2,
    SINEW_PLAYBACK_ONCE = 3,  ///< Lets its channels go.
    SINEW_PLAYBACK_PING_PONG = 4
};

/// One clip.
typedef struct sinew_clip_info {
    uint32_t size;
    int32_t playback;
    double duration;
    const char* name;  ///< It lasts until the clips change.
} sinew_clip_info;

/// How many clips there are.
SINEW_C_API sinew_status sinew_clips_count(const sinew_clips* clips, uint32_t* count, sinew_report* report);
/// One of them, in the order of their names.
SINEW_C_API sinew_status sinew_clips_get_info(const sinew_clips* clips, uint32_t index, sinew_clip_info* info,
                                              sinew_report* report);

/// Reads a state machine from a local file, and checks it against the names in `clips`.
SINEW_C_API sinew_status sinew_machine_load(const char* path, const sinew_clips* clips,
                                            const sinew_load_options* options, sinew_machine** machine,
                                            sinew_report* report);

/// @}
/// \name Instances
/// Updating, placing, setting values and reading results allocate nothing, the physics engine's own work aside.
/// Calls that start something do.
/// @{

/// The host's memory. This struct never changes. With both functions null, it is the standard allocator.
typedef struct sinew_allocator {
    void* (*allocate)(void* user, uint64_t bytes, uint64_t alignment);  ///< Null means out of memory.
    void (*deallocate)(void* user, void* memory, uint64_t bytes, uint64_t alignment);
    void* user;  ///< It must last until the handle is released.
} sinew_allocator;

/// What an instance keeps for life.
typedef struct sinew_instance_options {
    uint32_t size;
    sinew_bool physics;  ///< Simulates rigid bodies and joints. Needs `SINEW_FEATURE_PHYSICS`. At first 0.
    sinew_bool springs;  ///< Swings the rig's springs, which needs no engine. At first 1.
    sinew_conventions conventions;
    sinew_allocator allocator;  ///< For its poses, players and solvers. The physics engine has its own.
} sinew_instance_options;

/// Sets the defaults. `size` is the struct's `sizeof`.
SINEW_C_API sinew_status sinew_instance_options_init(sinew_instance_options* options, uint32_t size);

/// It starts at rest, ready to read and to skin.
SINEW_C_API sinew_status sinew_instance_create(const sinew_model* model, const sinew_instance_options* options,
                                               sinew_instance** instance, sinew_report* report);
/// Carries on in another model, such as a new outfit, with its clips, machines, parameters, overrides, goals,
/// placement, riders, place in a crowd, and the swing of its hair. These go by name, and what the model lacks is a
/// warning. Find indices again afterwards. On failure it is as it was.
SINEW_C_API sinew_status sinew_instance_set_model(sinew_instance* instance, const sinew_model* model,
                                                  sinew_report* report);

/// `sinew_instance_advance`, then `sinew_instance_evaluate`. A crowd's member refuses all three.
SINEW_C_API sinew_status sinew_instance_update(sinew_instance* instance, double seconds, sinew_report* report);
/// Moves the clocks on, by 0 or more, without posing.
SINEW_C_API sinew_status sinew_instance_advance(sinew_instance* instance, double seconds, sinew_report* report);
/// Poses the character at its present time. Physics catches up with the clocks.
SINEW_C_API sinew_status sinew_instance_evaluate(sinew_instance* instance, sinew_report* report);

/// Work that a distant character can do without.
enum { SINEW_DETAIL_IK = 1, SINEW_DETAIL_PHYSICS = 2, SINEW_DETAIL_MORPHS = 4 };

/// Leaves out the sum of those, at first none.
SINEW_C_API sinew_status sinew_instance_skip_detail(sinew_instance* instance, uint32_t skipped, sinew_report* report);

/// @}
/// \name Playing
/// Each layer plays one thing, over the layers with lower numbers.
/// @{

/// Kinds of fade.
enum {
    SINEW_FADE_CROSS = 0,    ///< The old motion plays on while it fades.
    SINEW_FADE_INERTIAL = 1  ///< The old motion stops, and its bones coast to a halt.
};

/// How one motion gives way to the next. This struct never changes.
typedef struct sinew_fade {
    float seconds;
    int32_t kind;
} sinew_fade;

/// How a layer meets what lies beneath.
enum {
    SINEW_LAYER_DEFAULT = 0,  ///< An additive clip adds, and any other overrides.
    SINEW_LAYER_OVERRIDE = 1,
    SINEW_LAYER_ADD = 2,
    SINEW_LAYER_MAXIMUM = 3  ///< Single numbers, such as morph weights, take the larger.
};

/// How a clip plays.
typedef struct sinew_play_options {
    uint32_t size;
    int32_t playback;
    double speed;  ///< Negative plays backwards. At first 1.
    double start;  ///< Seconds into the clip. Negative, as at first: its beginning, or backwards its end.
    int32_t layer;
    float weight;  ///< At first 1.
    int32_t mode;
    uint32_t mask_bone;  ///< Only this bone and its descendants play. At first `SINEW_NONE`: everything does.
    sinew_fade fade;     ///< From what the layer showed before.
    double fade_out;     ///< Seconds over which a clip that plays once lets go after its end.
} sinew_play_options;

/// Sets the defaults. `size` is the struct's `sizeof`.
SINEW_C_API sinew_status sinew_play_options_init(sinew_play_options* options, uint32_t size);

/// Where names of clips are looked up, before the model's own. It takes them as they are now.
SINEW_C_API sinew_status sinew_instance_set_clips(sinew_instance* instance, const sinew_clips* clips,
                                                  sinew_report* report);
/// Replaces what a layer plays. Warns of what the clip animates and the model lacks.
SINEW_C_API sinew_status sinew_instance_play(sinew_instance* instance, const char* clip,
                                             const sinew_play_options* options, sinew_report* report);
/// Starts a machine's layers on `first_layer` and up, and adds its parameters. A null fade is none.
SINEW_C_API sinew_status sinew_instance_run(sinew_instance* instance, const sinew_machine* machine, int32_t first_layer,
                                            const sinew_fade* fade, sinew_report* report);
/// Lets a layer's channels go. A null fade is none. An idle layer ignores this and the next three.
SINEW_C_API sinew_status sinew_instance_stop(sinew_instance* instance, int32_t layer, const sinew_fade* fade,
                                             sinew_report* report);
/// Jumps to a time in the clip, with no events or root motion on the way. Physics starts afresh.
SINEW_C_API sinew_status sinew_instance_seek(sinew_instance* instance, int32_t layer, double seconds,
                                             sinew_report* report);
/// Of what a layer plays, and of what fades out on it.
SINEW_C_API sinew_status sinew_instance_set_weight(sinew_instance* instance, int32_t layer, float weight,
                                                   sinew_report* report);
/// Likewise.
SINEW_C_API sinew_status sinew_instance_set_speed(sinew_instance* instance, int32_t layer, double speed,
                                                  sinew_report* report);

/// What a layer is doing.
typedef struct sinew_layer {
    uint32_t size;
    sinew_bool playing;  ///< 0 once stopped, or past the end of a clip that doesn't repeat.
    double time;         ///< Seconds into the clip.
    const char* state;   ///< The path of its machine's state, or empty. It lasts until the instance changes.
} sinew_layer;

/// One layer, by any number.
SINEW_C_API sinew_status sinew_instance_get_layer(const sinew_instance* instance, int32_t layer, sinew_layer* info,
                                                  sinew_report* report);

/// A parameter that a machine has brought, or `SINEW_UNKNOWN_NAME`. A search: keep the index for later frames.
SINEW_C_API sinew_status sinew_instance_find_parameter(const sinew_instance* instance, const char* name,
                                                       uint32_t* parameter, sinew_report* report);
/// A flag or trigger is set by 1. A trigger stays set until a transition uses it.
SINEW_C_API sinew_status sinew_instance_set_parameter(sinew_instance* instance, uint32_t parameter, float value,
                                                      sinew_report* report);
/// Its present value.
SINEW_C_API sinew_status sinew_instance_get_parameter(const sinew_instance* instance, uint32_t parameter, float* value,
                                                      sinew_report* report);

/// Kinds of event.
enum { SINEW_EVENT_CLIP = 0, SINEW_EVENT_ENTERED_STATE = 1, SINEW_EVENT_LEFT_STATE = 2 };

/// Something that happened in the last advance. Its text lasts until the instance changes.
typedef struct sinew_event {
    uint32_t size;
    int32_t kind;
    int32_t layer;
    float weight;      ///< Of the motion that fired it, which may be fading.
    double time;       ///< On the instance's clock, which counts all that it has advanced.
    const char* name;  ///< A state's is its path.
    const char* value;
    const char* anchor;  ///< Where it happens. May be empty.
} sinew_event;

/// How many events the last advance fired.
SINEW_C_API sinew_status sinew_instance_count_events(const sinew_instance* instance, uint32_t* count,
                                                     sinew_report* report);
/// One of them, in order of time.
SINEW_C_API sinew_status sinew_instance_get_event(const sinew_instance* instance, uint32_t index, sinew_event* event,
                                                  sinew_report* report);

/// Writes the clock, layers, states, fades, parameters and variables as bytes that later versions read too.
/// `byte_count` gets their length, also if `capacity` is too small. With null `bytes`, that is all it does.
SINEW_C_API sinew_status sinew_instance_save(const sinew_instance* instance, void* bytes, uint64_t capacity,
                                             uint64_t* byte_count, sinew_report* report);
/// It needs clips of the same names, and must have run the same machines on the same layers. Any bytes are safe;
/// on failure nothing changes.
SINEW_C_API sinew_status sinew_instance_restore(sinew_instance* instance, const void* bytes, uint64_t byte_count,
                                                sinew_report* report);

/// @}
/// \name Overrides and IK
/// What is set here lies over every layer, from the next evaluation until it is cleared.
/// @{

/// The single numbers of a pose, each with the kind of item that its index names. Switches are 1 or 0.
enum {
    SINEW_VALUE_MORPH = 0,            ///< A morph's weight.
    SINEW_VALUE_IK = 1,               ///< How far an IK chain is solved, 0 to 1.
    SINEW_VALUE_NUMBER = 2,           ///< One of the host's own channels.
    SINEW_VALUE_SECTION_VISIBLE = 3,  ///< Whether a section is drawn.
    SINEW_VALUE_BONE_VISIBLE = 4,     ///< Whether a bone and its descendants are.
    SINEW_VALUE_BONE_PHYSICS = 5,     ///< When off, a bone's bodies follow it.
    SINEW_VALUE_VISIBLE = 6,          ///< Of the whole model. The index is 0, as it is for the next two.
    SINEW_VALUE_RAGDOLL = 7,          ///< How much the ragdoll shows, 0 to 1.
    SINEW_VALUE_FOOT_PLACEMENT = 8    ///< How far feet keep to the ground, 0 to 1.
};

/// Overrides a number.
SINEW_C_API sinew_status sinew_instance_set_value(sinew_instance* instance, int32_t kind, uint32_t index, float value,
                                                  sinew_report* report);
/// Gives it back to the clips.
SINEW_C_API sinew_status sinew_instance_clear_value(sinew_instance* instance, int32_t kind, uint32_t index,
                                                    sinew_report* report);
/// What clips and overrides gave it in the last evaluation.
SINEW_C_API sinew_status sinew_instance_get_value(const sinew_instance* instance, int32_t kind, uint32_t index,
                                                  float* value, sinew_report* report);

/// Overrides a bone's transform relative to its parent. Each part that is null is given back to the clips.
SINEW_C_API sinew_status sinew_instance_set_bone(sinew_instance* instance, uint32_t bone, const sinew_vec3* translation,
                                                 const sinew_quat* rotation, const sinew_vec3* scale,
                                                 sinew_report* report);
/// What clips and overrides gave that transform in the last evaluation, before IK and physics.
SINEW_C_API sinew_status sinew_instance_get_bone(const sinew_instance* instance, uint32_t bone, sinew_transform* local,
                                                 sinew_report* report);

/// Spaces.
enum { SINEW_SPACE_MODEL = 0, SINEW_SPACE_WORLD = 1 };

/// Gives an IK chain a place to reach, instead of its goal bone. Null clears it.
SINEW_C_API sinew_status sinew_instance_set_goal(sinew_instance* instance, uint32_t chain, int32_t space,
                                                 const sinew_dvec3* place, sinew_report* report);
/// How far short of its goal the last evaluation left a chain, in model space. 0 if it was off.
SINEW_C_API sinew_status sinew_instance_get_gap(const sinew_instance* instance, uint32_t chain, float* gap,
                                                sinew_report* report);

/// @}
/// \name In the world
/// @{

/// Moving and turning a character swings its hair and cloth. With `teleport` they come along as they are.
SINEW_C_API sinew_status sinew_instance_set_placement(sinew_instance* instance, const sinew_placement* placement,
                                                      sinew_bool teleport, sinew_report* report);
/// At first it stands at the origin, unturned, at scale 1.
SINEW_C_API sinew_status sinew_instance_get_placement(const sinew_instance* instance, sinew_placement* placement,
                                                      sinew_report* report);
/// The world's origin has moved to `shift`, which is taken off its placement and its goals. Nothing swings.
SINEW_C_API sinew_status sinew_instance_shift_origin(sinew_instance* instance, const sinew_dvec3* shift,
                                                     sinew_report* report);
/// From now on it stands on the carrier's anchor, and the carrier updates it, so the two count as one handle
/// between threads. A null carrier dismounts it, and so does releasing the carrier.
SINEW_C_API sinew_status sinew_instance_ride(sinew_instance* instance, sinew_instance* carrier, uint32_t anchor,
                                             sinew_report* report);

/// The parts of a bone's travel.
enum { SINEW_ROOT_HORIZONTAL = 1, SINEW_ROOT_VERTICAL = 2, SINEW_ROOT_YAW = 4 };

/// Takes the sum of those parts out of the pose, and gives it to the host. `SINEW_NONE`, as at first, takes none.
SINEW_C_API sinew_status sinew_instance_set_root_motion(sinew_instance* instance, uint32_t bone, uint32_t parts,
                                                        sinew_report* report);

/// How far the last advance took a character.
typedef struct sinew_root_motion {
    uint32_t size;
    sinew_dvec3 translation;  ///< In its model space as that stood before.
    sinew_quat rotation;      ///< After the translation.
    sinew_placement moved;    ///< Where that takes it from its present placement.
} sinew_root_motion;

/// It doesn't move the character: pass `moved` to `sinew_instance_set_placement` for that.
SINEW_C_API sinew_status sinew_instance_get_root_motion(const sinew_instance* instance, sinew_root_motion* motion,
                                                        sinew_report* report);

/// A point of the ground, with the way that is up there. This struct never changes.
typedef struct sinew_ground {
    sinew_dvec3 position;
    sinew_dvec3 normal;
} sinew_ground;

/// The world as a character's rig feels it. Any pointer may be null, and zeros are the defaults.
typedef struct sinew_surroundings {
    uint32_t size;
    sinew_vec3 wind;             ///< The air's velocity.
    const sinew_vec3* gravity;   ///< Null: as the rig says.
    const sinew_ground* ground;  ///< A plane that bodies and springs stay above.
    /// For a rig's foot placement: writes the first ground straight below `from`, within `depth`, and returns 1 if
    /// there is any. It runs on the thread that poses the character.
    sinew_bool (*find_ground)(void* user, const sinew_dvec3* from, double depth, sinew_ground* found);
    void* user;  ///< It must last until the surroundings are replaced, or the instance is released.
} sinew_surroundings;

/// Copies them. Null takes them away.
SINEW_C_API sinew_status sinew_instance_set_surroundings(sinew_instance* instance,
                                                         const sinew_surroundings* surroundings, sinew_report* report);

/// @}
/// \name Results
/// These are of the last evaluation.
/// @{

/// The frame of a `SINEW_ITEM_BONE` or a `SINEW_ITEM_ANCHOR` in the world. `origin`, which may be null, is taken off
/// in double precision.
SINEW_C_API sinew_status sinew_instance_get_world_matrix(const sinew_instance* instance, int32_t kind, uint32_t index,
                                                         const sinew_dvec3* origin, sinew_mat4* matrix,
                                                         sinew_report* report);
/// Writes a `sinew_mat4` for each bone: its frame in model space.
SINEW_C_API sinew_status sinew_instance_copy_bone_matrices(const sinew_instance* instance, const sinew_buffer* matrices,
                                                           sinew_report* report);
/// Writes a `sinew_mat4` for each palette entry, which takes the mesh's own vertices to model space.
SINEW_C_API sinew_status sinew_instance_copy_palette(const sinew_instance* instance, const sinew_buffer* matrices,
                                                     sinew_report* report);
/// Writes a float for each morph: its final weight, with groups applied.
SINEW_C_API sinew_status sinew_instance_copy_morph_weights(const sinew_instance* instance, const sinew_buffer* weights,
                                                           sinew_report* report);

/// The caller's vertex layout. An attribute whose `data` is null is not wanted. It is fastest to put each normal
/// right behind its position.
typedef struct sinew_vertex_buffers {
    uint32_t size;
    sinew_buffer positions;  ///< Three floats, in model space.
    sinew_buffer normals;    ///< Three floats.
    sinew_buffer tangents;   ///< Four floats. Left alone if the mesh has none.
    sinew_buffer uvs;        ///< Two floats, morphed.
} sinew_vertex_buffers;

/// Morphs and skins every vertex.
SINEW_C_API sinew_status sinew_instance_skin(const sinew_instance* instance, const sinew_vertex_buffers* vertices,
                                             sinew_report* report);

/// A frame starts empty.
SINEW_C_API sinew_status sinew_frame_create(sinew_frame** frame, sinew_report* report);
/// Fills a frame, which another thread may then draw. It allocates only the first time for a model.
SINEW_C_API sinew_status sinew_instance_copy_frame(const sinew_instance* instance, sinew_frame* frame,
                                                   sinew_report* report);

/// What a frame holds. The arrays last until it is filled again.
typedef struct sinew_frame_info {
    uint32_t size;
    sinew_bool discontinuous;  ///< It doesn't continue the frame before, so don't blend or blur the two.
    uint32_t palette_count;
    uint32_t morph_count;
    uint32_t section_count;
    uint32_t material_count;
    const sinew_mat4* palette;
    const float* morph_weights;
    const uint8_t* section_visible;  ///< 1 or 0.
    sinew_placement placement;
} sinew_frame_info;

/// A frame's arrays, without a copy.
SINEW_C_API sinew_status sinew_frame_get_info(const sinew_frame* frame, sinew_frame_info* info, sinew_report* report);
/// A material's values in that frame.
SINEW_C_API sinew_status sinew_frame_get_material_values(const sinew_frame* frame, uint32_t index,
                                                         sinew_material_values* values, sinew_report* report);

/// @}
/// \name Crowds
/// A member is played, placed and read through its own handle. Adding, removing or releasing one, or setting its
/// model, changes the crowd, which then has no palettes until its next update. Releasing a crowd frees its members
/// to go on alone.
/// @{

/// `allocator`, which may be null, is for the crowd's lists and its palettes.
SINEW_C_API sinew_status sinew_crowd_create(const sinew_allocator* allocator, sinew_crowd** crowd,
                                            sinew_report* report);
/// An instance may be in one crowd at a time.
SINEW_C_API sinew_status sinew_crowd_add(sinew_crowd* crowd, sinew_instance* instance, sinew_report* report);
/// The instance goes on alone.
SINEW_C_API sinew_status sinew_crowd_remove(sinew_crowd* crowd, sinew_instance* instance, sinew_report* report);
/// Poses a member in only one of that many updates, 1 to 255. Its clocks stay exact, and its palette in the crowd
/// glides between its last two poses.
SINEW_C_API sinew_status sinew_crowd_set_interval(sinew_crowd* crowd, const sinew_instance* instance, uint32_t updates,
                                                  sinew_report* report);

/// Works on the items from `first` up to, but without, `last`.
typedef void (*sinew_job)(void* job_data, uint32_t first, uint32_t last);
/// The host's way to share work. It calls `job` with ranges that cover 0 up to `count` exactly once, on any threads
/// and in any order, and returns when all have ended.
typedef void (*sinew_parallel_for)(void* user, uint32_t count, sinew_job job, void* job_data);

/// Advances and poses all members, on this thread if `parallel_for` is null. The bits are the same however the work
/// is shared. It allocates only after members have changed.
SINEW_C_API sinew_status sinew_crowd_update(sinew_crowd* crowd, double seconds, sinew_parallel_for parallel_for,
                                            void* user, sinew_report* report);

/// The result of a crowd's last update. Its arrays, and a batch's, last until the crowd is updated or changed.
typedef struct sinew_crowd_info {
    uint32_t size;
    uint32_t member_count;
    uint32_t batch_count;
    uint32_t matrix_count;
    const sinew_mat4* palettes;  ///< Of all batches, one after another.
} sinew_crowd_info;

/// The members that share a model, which one instanced draw can show.
typedef struct sinew_batch {
    uint32_t size;
    uint32_t member_count;
    uint32_t palette_count;  ///< Of each member.
    uint32_t first_matrix;   ///< In the crowd's `palettes`, where those of the members follow in order.
    sinew_instance* const* members;
} sinew_batch;

/// All palettes, without a copy.
SINEW_C_API sinew_status sinew_crowd_get_info(const sinew_crowd* crowd, sinew_crowd_info* info, sinew_report* report);
/// One batch.
SINEW_C_API sinew_status sinew_crowd_get_batch(const sinew_crowd* crowd, uint32_t index, sinew_batch* batch,
                                               sinew_report* report);

/// @}
/// \name Outfits
/// @{

/// Reads a local outfit file, whose keys become paths from its folder. From memory or a pack they stay as written.
SINEW_C_API sinew_status sinew_outfit_load(const char* path, const sinew_load_options* options, sinew_outfit** outfit,
                                           sinew_report* report);

/// The bounds of the cache, which keeps the most recently used outfits.
typedef struct sinew_assembler_options {
    uint32_t size;
    uint32_t max_entries;
    uint64_t max_cached_vertices;  ///< Of all entries together.
} sinew_assembler_options;

/// Sets the defaults. `size` is the struct's `sizeof`.
SINEW_C_API sinew_status sinew_assembler_options_init(sinew_assembler_options* options, uint32_t size);

/// It starts with no sources.
SINEW_C_API sinew_status sinew_assembler_create(const sinew_assembler_options* options, sinew_assembler** assembler,
                                                sinew_report* report);
/// Gives a key its model, or with null takes it away. The cache forgets what was made from the one before.
SINEW_C_API sinew_status sinew_assembler_set_source(sinew_assembler* assembler, const char* key,
                                                    const sinew_model* model, sinew_report* report);
/// Loads a model for each of the outfit's keys that has none, with the key as its path. On failure none is added.
/// The options that are about one file are refused.
SINEW_C_API sinew_status sinew_assembler_load_sources(sinew_assembler* assembler, const sinew_outfit* outfit,
                                                      const sinew_load_options* options, sinew_report* report);
/// Joins the outfit's pieces into an ordinary model, or finds that in the cache. The body's items keep their
/// indices. Instances of one cached model share a batch, through whichever handle.
SINEW_C_API sinew_status sinew_assembler_assemble(const sinew_assembler* assembler, const sinew_outfit* outfit,
                                                  sinew_model** model, sinew_report* report);

/// How the cache has fared.
typedef struct sinew_cache_counts {
    uint32_t size;
    uint32_t entries;   ///< Held now.
    uint64_t vertices;  ///< Held now.
    uint64_t hits;
    uint64_t misses;
    uint64_t evictions;
} sinew_cache_counts;

/// The counts so far.
SINEW_C_API sinew_status sinew_assembler_get_counts(const sinew_assembler* assembler, sinew_cache_counts* counts,
                                                    sinew_report* report);

/// @}

#ifdef __cplusplus
}
#endif

#endif
