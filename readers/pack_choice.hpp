#pragma once

#include "readers/pack_contents.hpp"

namespace sinew::detail {

/// The path of the model that `entry` names, or of the only one. The error lists what there is.
[[nodiscard]] std::string choose_model(const PackContents& pack, std::string_view entry, const ReadOptions& options);

/// The path of the motion or model that `entry` names, or else all motions, or else the only model.
[[nodiscard]] std::vector<std::string> choose_motions(const PackContents& pack, std::string_view entry,
                                                      const ReadOptions& options);

}  // namespace sinew::detail
