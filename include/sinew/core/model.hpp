#pragma once

#include <sinew/core/clip.hpp>
#include <sinew/core/limits.hpp>
#include <sinew/core/material.hpp>
#include <sinew/core/mesh.hpp>
#include <sinew/core/metadata.hpp>
#include <sinew/core/morph.hpp>
#include <sinew/core/result.hpp>
#include <sinew/core/rig.hpp>
#include <sinew/core/skeleton.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sinew {

class Model;
using ModelPtr = std::shared_ptr<const Model>;

namespace detail {
class DerivedData;
}

/// A model while it is being put together. Fill in the fields, then call `build`.
struct SINEW_API ModelBuilder {
    std::vector<Bone> bones{};
    /// Empty: one entry for each bone, bound at rest, so that palette and bone indices agree.
    std::vector<PaletteEntry> palette{};
    Mesh mesh{};
    std::vector<Morph> morphs{};
    std::vector<Material> materials{};
    std::vector<Texture> textures{};
    Rig rig{};
    std::vector<ClipPtr> clips{};        ///< Those that came with the model.
    std::vector<std::string> numbers{};  ///< Names of the host's own channels in a pose.
    Metadata metadata{};

    /// Appends a bone and returns its index.
    BoneIndex add_bone(Bone bone);

    /// Checks everything, and names the first fault. Drops zero influences, joins repeated ones and
    /// normalises the rest. Reorders the vertices for skinning; all else keeps its index.
    [[nodiscard]] Result<ModelPtr> build(const Limits& limits = {}) &&;
    [[nodiscard]] Result<ModelPtr> build(const Limits& limits = {}) const&;
};

/// A character's definition, shared by its instances. It is always valid: indices are in range,
/// numbers finite, names UTF-8, and nothing loops. Immutable, so any thread may read it.
class SINEW_API Model {
public:
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;
    ~Model();

    [[nodiscard]] const Skeleton& skeleton() const noexcept { return skeleton_; }
    [[nodiscard]] const std::vector<PaletteEntry>& palette() const noexcept { return parts_.palette; }
    [[nodiscard]] const Mesh& mesh() const noexcept { return parts_.mesh; }
    [[nodiscard]] const std::vector<Morph>& morphs() const noexcept { return parts_.morphs; }
    [[nodiscard]] const std::vector<Material>& materials() const noexcept { return parts_.materials; }
    [[nodiscard]] const std::vector<Texture>& textures() const noexcept { return parts_.textures; }
    [[nodiscard]] const Rig& rig() const noexcept { return parts_.rig; }
    [[nodiscard]] const std::vector<ClipPtr>& clips() const noexcept { return parts_.clips; }
    [[nodiscard]] const std::vector<std::string>& numbers() const noexcept { return parts_.numbers; }
    [[nodiscard]] const Metadata& metadata() const noexcept { return parts_.metadata; }

    /// The first item of that name, or none. A search: keep the result for later frames.
    [[nodiscard]] BoneIndex find_bone(std::string_view name) const noexcept { return skeleton_.find(name); }
    [[nodiscard]] MorphIndex find_morph(std::string_view name) const noexcept;
    [[nodiscard]] MaterialIndex find_material(std::string_view name) const noexcept;
    [[nodiscard]] SectionIndex find_section(std::string_view name) const noexcept;
    [[nodiscard]] IkChainIndex find_ik_chain(std::string_view name) const noexcept;
    [[nodiscard]] ClosureIndex find_closure(std::string_view name) const noexcept;
    [[nodiscard]] HitShapeIndex find_hit_shape(std::string_view name) const noexcept;
    [[nodiscard]] AnchorIndex find_anchor(std::string_view name) const noexcept;
    [[nodiscard]] NumberIndex find_number(std::string_view name) const noexcept;
    [[nodiscard]] ClipPtr find_clip(std::string_view name) const noexcept;

    /// A copy to change and build again, such as with more of a rig. Textures and clips are shared.
    [[nodiscard]] ModelBuilder edit() const;

private:
    friend struct ModelBuilder;
    friend class detail::DerivedData;
    Model(Skeleton&& skeleton, ModelBuilder&& parts);

    Skeleton skeleton_;
    ModelBuilder parts_;  // Its bones have moved into the skeleton.
    std::unique_ptr<detail::DerivedData> derived_;
};

}  // namespace sinew
