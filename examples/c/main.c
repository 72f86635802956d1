// Loads the sample character from C, plays her walk, and skins her mesh in each frame.

#include <sinew/sinew.h>

#include <stdio.h>
#include <stdlib.h>

static sinew_report* report;

static void or_exit(sinew_status status) {
    if (status != SINEW_OK) {
        fprintf(stderr, "error: %s\n", sinew_report_message(report));
        exit(1);
    }
}

int main(void) {
    or_exit(sinew_report_create(&report));

    sinew_model* model = NULL;
    sinew_clips* clips = NULL;
    sinew_instance* wren = NULL;
    or_exit(sinew_model_load(SAMPLE_FOLDER "sample.pmx", NULL, &model, report));
    or_exit(sinew_clips_create(model, &clips, report));
    or_exit(sinew_clips_load(clips, SAMPLE_FOLDER "walk.vmd", NULL, NULL, report));
    or_exit(sinew_instance_create(model, NULL, &wren, report));
    or_exit(sinew_instance_set_clips(wren, clips, report));

    sinew_play_options looping;
    or_exit(sinew_play_options_init(&looping, sizeof looping));
    looping.playback = SINEW_PLAYBACK_LOOP;
    or_exit(sinew_instance_play(wren, "walk", &looping, report));

    uint32_t foot = 0;
    sinew_mesh mesh = {.size = sizeof mesh};
    or_exit(sinew_model_find_role(model, SINEW_ITEM_BONE, "left_foot", &foot, report));
    or_exit(sinew_model_get_mesh(model, &mesh, report));

    const size_t bytes = mesh.vertex_count * sizeof(sinew_vec3);
    sinew_vec3* positions = malloc(bytes);
    const sinew_vertex_buffers vertices = {.size = sizeof vertices, .positions = {positions, bytes, 0}};

    for (int frame = 1; frame <= 10; ++frame) {
        sinew_mat4 matrix;
        or_exit(sinew_instance_update(wren, 0.1, report));
        or_exit(sinew_instance_skin(wren, &vertices, report));  // A renderer would upload `positions` here.
        or_exit(sinew_instance_get_world_matrix(wren, SINEW_ITEM_BONE, foot, NULL, &matrix, report));
        printf("%.1f s  left foot at %.3f %.3f %.3f\n", 0.1 * frame, matrix.m[12], matrix.m[13], matrix.m[14]);
    }

    free(positions);
    sinew_release(model);  // In any order.
    sinew_release(clips);
    sinew_release(wren);
    sinew_release(report);
    return 0;
}
