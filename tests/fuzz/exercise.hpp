#pragma once

#include <sinew/core/formula.hpp>
#include <sinew/core/image.hpp>
#include <sinew/core/model.hpp>
#include <sinew/core/outfit.hpp>
#include <sinew/core/state_machine.hpp>

#include <cstddef>
#include <optional>

// Does to whatever has loaded what a host would, and checks each result.

namespace sinew {
class Instance;
}

namespace sinew::fuzz {

/// Which of the slower uses, such as baking and retargeting, join in. Any number will do. Absent: all of them.
using Variety = std::optional<std::size_t>;

/// Checks, poses, simulates, skins, assembles and exports it.
void exercise(const ModelPtr& model, Variety variety);

/// The same for `base` with these clips in place of its own.
void exercise(const std::vector<ClipPtr>& clips, const Model& base, Variety variety);

void exercise(const FormulaPtr& formula, Variety variety);
void exercise(const Image& image, std::span<const std::byte> encoded);
void exercise(const Outfit& outfit, Variety variety);
void exercise(const StateMachinePtr& machine);

/// Plays on with whatever it is doing, and saves, restores and transfers that.
void exercise(Instance& instance);

}  // namespace sinew::fuzz
