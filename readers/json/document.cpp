#include "readers/io/text_decoding.hpp"
#include "readers/json/encoding.hpp"
#include "readers/json/json.hpp"
#include "readers/json/syntax.hpp"

#include <simdjson.h>

#include <algorithm>
#include <new>

namespace sinew::detail::json {
namespace {

simdjson::error_code parse(simdjson::dom::document& document, std::string_view text, bool is_padded,
                           std::size_t depth) {
    simdjson::dom::parser parser;
    simdjson::error_code error = parser.allocate(text.size(), depth);
    if (error == simdjson::SUCCESS) {
        error = parser.parse_into_document(document, text.data(), text.size(), !is_padded).error();
    }
    if (error == simdjson::MEMALLOC) {
        throw std::bad_alloc{};
    }
    return error;
}

}  // namespace

struct Document::Storage {
    simdjson::dom::document parsed;
};

Document::Document(std::span<const std::byte> bytes, Report& report, const Limits& limits, const ParseOptions& options)
    : storage_(std::make_unique<Storage>()), report_(&report) {
    check_limit(bytes.size(), limits.max_file_bytes, "bytes of JSON", "max_file_bytes");
    std::string converted;
    const std::string_view text = text_in_utf8(bytes, converted);
    const bool is_padded = converted.empty() && options.bytes_after >= simdjson::SIMDJSON_PADDING;

    // simdjson counts the root as a level, but not an empty container. So at this depth it passes
    // nothing too deep, and leaves a document that is just within the limit to the slow path.
    const std::size_t depth = std::min<std::size_t>(limits.max_depth, text.size());
    simdjson::dom::document& parsed = storage_->parsed;
    if (depth == 0 || parse(parsed, text, is_padded, depth) != simdjson::SUCCESS) {
        std::string tidy = check_and_tidy(text, options.relaxed, limits.max_depth);
        if (!is_utf8(tidy)) {
            report.warn(Code::invalid_text, line_and_column(text, valid_utf8_length(text)),
                        "the text is not UTF-8; each stray byte becomes U+FFFD");
            tidy = repair_utf8(tidy).text;
        }
        if (const simdjson::error_code error = parse(parsed, tidy, false, depth + 1); error != simdjson::SUCCESS) {
            fail(Code::malformed, "top level", concat("invalid JSON: ", simdjson::error_message(error)));
        }
    }
    tape_ = {parsed.tape.get(), parsed.string_buf.get()};
}

Document::~Document() = default;

}  // namespace sinew::detail::json
