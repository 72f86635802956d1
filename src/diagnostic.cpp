#include <sinew/core/diagnostic.hpp>

#include "src/printable.hpp"

namespace sinew {

std::string_view to_string(Code code) noexcept {
    switch (code) {
        case Code::file_not_found: return "file_not_found";
        case Code::file_unreadable: return "file_unreadable";
        case Code::path_refused: return "path_refused";
        case Code::unknown_format: return "unknown_format";
        case Code::unsupported: return "unsupported";
        case Code::truncated: return "truncated";
        case Code::malformed: return "malformed";
        case Code::limit_exceeded: return "limit_exceeded";
        case Code::out_of_memory: return "out_of_memory";
        case Code::invalid_index: return "invalid_index";
        case Code::invalid_number: return "invalid_number";
        case Code::invalid_text: return "invalid_text";
        case Code::invalid_size: return "invalid_size";
        case Code::invalid_weights: return "invalid_weights";
        case Code::invalid_rig: return "invalid_rig";
        case Code::invalid_keys: return "invalid_keys";
        case Code::invalid_formula: return "invalid_formula";
        case Code::cycle: return "cycle";
        case Code::missing_texture: return "missing_texture";
        case Code::unmatched_channel: return "unmatched_channel";
        case Code::invalid_argument: return "invalid_argument";
        case Code::host_failure: return "host_failure";
        case Code::cancelled: return "cancelled";
        case Code::timed_out: return "timed_out";
        case Code::unknown_name: return "unknown_name";
        case Code::incompatible_bind: return "incompatible_bind";
        case Code::conflicting_rules: return "conflicting_rules";
    }
    return "unknown";
}

std::string Diagnostic::message() const {
    std::string text;
    for (const std::string* part : {&file, &place, &cause}) {
        if (!part->empty()) {
            text += text.empty() ? "" : ": ";
            text += detail::printable(*part);
        }
    }
    return text;
}

}  // namespace sinew
