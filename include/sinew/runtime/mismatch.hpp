#pragma once

#include <sinew/core/diagnostic.hpp>
#include <sinew/runtime/sampling.hpp>

#include <cstddef>
#include <optional>

namespace sinew {

/// A warning for the user, if the clip names anything that the model lacks: whether none, few or
/// most of its bones play, and up to `max_names` of the names that missed, bones first.
/// Its code is `unmatched_channel`, and its file is left for the caller to fill in.
[[nodiscard]] SINEW_API std::optional<Diagnostic> describe_mismatch(const Binding& binding, std::size_t max_names = 20);

/// Whether few or none of the clip's bones play, so that it needs `retarget`. Bones that it names by a role
/// which a humanoid may lack, such as a finger's, are not missed.
[[nodiscard]] SINEW_API bool is_for_another_skeleton(const Binding& binding);

}  // namespace sinew
