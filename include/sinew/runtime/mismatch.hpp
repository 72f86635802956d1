#pragma once

#include <sinew/core/diagnostic.hpp>
#include <sinew/runtime/sampling.hpp>

#include <cstddef>
#include <optional>

namespace sinew {

/// A warning for the user, if the clip names anything that the model lacks: whether none, few or
/// most of its bones play, and up to `most_names` of the names that missed, bones first.
/// Its code is `unmatched_channel`, and its file is left for the caller to fill in.
[[nodiscard]] SINEW_API std::optional<Diagnostic> describe_mismatch(const Binding& binding,
                                                                    std::size_t most_names = 20);

}  // namespace sinew
