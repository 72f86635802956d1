#pragma once

#include "readers/mmd/bones.hpp"
#include "readers/mmd/pmx_input.hpp"
#include "readers/mmd/vertices.hpp"

#include <sinew/core/model.hpp>

#include <vector>

// The sections of a PMX file, in its order. Each is checked against those before it; what names a
// later section is finished by a second function, once that has been read.

namespace sinew::detail::mmd {

[[nodiscard]] WeightSurvey read_vertices(PmxInput& input, Vertices& vertices);

/// Textures, materials, and a section for each material that has the count given in the file.
void read_materials(PmxInput& input, ModelBuilder& model);

/// The numbers that materials and their morphs store alike.
void read_surface_values(PmxInput& input, MaterialValues& values);

[[nodiscard]] std::vector<BoneRecord> read_bones(PmxInput& input);

void read_morphs(PmxInput& input, ModelBuilder& model);
void bind_impulses(ModelBuilder& model, Report& report);

}  // namespace sinew::detail::mmd
