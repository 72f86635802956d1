#pragma once

#include <sinew/core/api.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace sinew {

/// The kind of an error or a warning. Values and names are stable; new ones go last.
enum class Code : std::uint16_t {
    file_not_found,     ///< A file is absent.
    file_unreadable,    ///< A file exists, but could not be read or written.
    path_refused,       ///< A path leads out of the folder or archive it belongs to.
    unknown_format,     ///< The bytes are of no format that a reader knows, or hold the wrong thing.
    unsupported,        ///< A version, extension or feature that Sinew doesn't read or play.
    truncated,          ///< The data ends early, or a count asks for more than remains.
    malformed,          ///< The data breaks its format's rules.
    limit_exceeded,     ///< The data is past one of the `Limits`.
    out_of_memory,      ///< An allocation failed.
    invalid_index,      ///< A reference to something that doesn't exist.
    invalid_number,     ///< A number is not finite, or outside its range.
    invalid_text,       ///< Text is not valid in its encoding.
    invalid_size,       ///< Lists that belong together differ in length.
    invalid_weights,    ///< A vertex has no usable bone weights, or too many.
    invalid_rig,        ///< A rule of the rig can't work on its skeleton.
    invalid_keys,       ///< Keys are absent, repeated or out of order.
    invalid_formula,    ///< An expression does not compile.
    cycle,              ///< Parents, inheritance or group morphs form a loop.
    missing_texture,    ///< A texture's file is absent.
    unmatched_channel,  ///< A clip's channel names something that the model lacks.
    invalid_argument,   ///< The caller asked for something impossible.
    host_failure,       ///< Code that the host supplied threw an exception.
    cancelled,          ///< The host asked for the work to stop.
    timed_out,          ///< A transfer took too long, or stalled.
    unknown_name,       ///< A definition names a state, clip, parameter or bone that doesn't exist.
    incompatible_bind,  ///< A garment was bound to other bone matrices than the body's.
    conflicting_rules,  ///< A bone that a garment shares with the body moves differently in each.
};

/// The code's name as written above, such as "invalid_index".
[[nodiscard]] SINEW_API std::string_view to_string(Code code) noexcept;

/// An error or a warning.
struct SINEW_API Diagnostic {
    Code code = Code::malformed;
    std::string file{};   ///< Empty if the data came from no file.
    std::string place{};  ///< A byte offset, a JSON path or an item, such as `bone 41 "hair_2"`.
    std::string cause{};

    /// One line, "file: place: cause", that is safe on a terminal: control characters, bidirectional controls and
    /// bytes that are not UTF-8 are written as `\xNN`. The fields themselves are not escaped.
    [[nodiscard]] std::string message() const;
};

}  // namespace sinew
