#include "runtime/humanoid/guesses.hpp"
#include "src/rebuild.hpp"
#include "src/report.hpp"

#include <sinew/runtime/roles.hpp>

namespace sinew {

Result<std::vector<BoneRole>> find_bone_roles(const Model& model, std::span<const RoleCorrection> corrections) {
    using namespace detail::roles;
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        Cast cast{model.skeleton(), corrections};
        const Clues clues{model};
        for (const Side side : {Side::left, Side::right}) {
            guess_limbs(clues, side, cast);
        }
        guess_trunk(clues, cast);
        settle_sides(clues, cast);
        for (const Side side : {Side::left, Side::right}) {
            guess_fingers(clues, side, cast);
        }
        return cast.roles();
    });
}

Result<ModelPtr> with_roles(const Model& model, std::span<const RoleCorrection> corrections) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        const std::vector<BoneRole> bone_roles = report.take(find_bone_roles(model, corrections));
        const std::vector<MorphRole> morph_roles = find_morph_roles(model);
        ModelBuilder builder = model.edit();
        for (std::size_t bone = 0; bone < bone_roles.size(); ++bone) {
            builder.bones[bone].role = bone_roles[bone];
        }
        for (std::size_t morph = 0; morph < morph_roles.size(); ++morph) {
            builder.morphs[morph].role = morph_roles[morph];
        }
        return report.take(detail::rebuild(std::move(builder)));
    });
}

}  // namespace sinew
