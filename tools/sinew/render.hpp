#pragma once

#include "tools/sinew/camera_file.hpp"
#include "tools/sinew/render_options.hpp"
#include "tools/sinew/selection.hpp"

#include <array>

namespace sinew::cli {

inline constexpr Option unused_mesh_option{"--mesh", "", "Changes nothing, so that the options of `pose` can be kept."};
inline constexpr std::array picture_options{
    output_option, model_option,        geometry_option, texture_option, rig_option,         motion_option,
    clip_option,   clip_index_option,   time_option,     physics_option, repair_option,      retarget_option,
    source_option, correct_feet_option, size_option,     columns_option, view_option,        focus_option,
    camera_option, background_option,   skeleton_option, normals_option, unused_mesh_option, json_option};

/// Writes the PNG that `picture_options` ask for.
void write_picture(const Selection& selection, const Arguments& arguments);

}  // namespace sinew::cli
