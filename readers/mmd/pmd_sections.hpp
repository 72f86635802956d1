#pragma once

#include "readers/mmd/bones.hpp"
#include "readers/mmd/materials.hpp"
#include "readers/mmd/pmd_input.hpp"

#include <sinew/core/model.hpp>

#include <array>
#include <string>
#include <unordered_map>
#include <vector>

// The sections of a PMD file that say less than a PMX file's do, and leave the rest to MMD's rules.

namespace sinew::detail::mmd {

/// Materials name their textures by path, and their toon ramps by a table near the end of the file.
class PmdMaterials {
public:
    /// Reads the materials, and adds a section for each that has the count given in the file.
    PmdMaterials(PmdInput& input, ModelBuilder& model);

    void read_toon_paths();

    /// Gives each material its ramp. A stock ramp's name means the model's own file, if `files` has one.
    void bind_toons(const FileSource* files);

private:
    void read_material(std::size_t index);
    void set_maps(std::string_view paths, Material& material);
    [[nodiscard]] TextureIndex texture_at(std::string_view path);

    PmdInput& input_;
    ModelBuilder& model_;
    std::unordered_map<std::string, TextureIndex> textures_;
    std::vector<std::uint8_t> toon_of_material_;
    std::array<std::string, stock_ramps> toon_paths_;
};

/// The bones and the IK list, with the rules and layers that their types and names imply.
[[nodiscard]] std::vector<BoneRecord> read_bones(PmdInput& input);

}  // namespace sinew::detail::mmd
