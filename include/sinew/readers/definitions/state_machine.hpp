#pragma once

#include <sinew/core/read_options.hpp>
#include <sinew/core/state_machine.hpp>

#include <cstddef>
#include <span>
#include <string_view>

namespace sinew {

/// Reads a state machine from JSON, and builds it against the names in `clips`. Any bytes are safe to pass,
/// and an error's place starts with the JSON path.
[[nodiscard]] SINEW_API Result<StateMachinePtr> read_state_machine(std::span<const std::byte> bytes,
                                                                   const ClipLibrary& clips,
                                                                   const ReadOptions& options = {});

/// As `read_state_machine`, for the file at a UTF-8 path.
[[nodiscard]] SINEW_API Result<StateMachinePtr> load_state_machine(std::string_view path, const ClipLibrary& clips,
                                                                   const ReadOptions& options = {});

}  // namespace sinew
