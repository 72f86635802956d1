#include "readers/io/text_decoding.hpp"
#include "readers/json/encoding.hpp"
#include "readers/json/json.hpp"
#include "readers/json/syntax.hpp"

#include <simdjson.h>

#include <algorithm>
#include <new>

namespace sinew::detail::json {
namespace {

/// A value takes two words of the tape, and then a reader's own record of it. Text that is too short to pass the
/// budget, whatever it holds, is spared the count.
void claim_values(std::string_view text, Budget& budget) {
    constexpr std::uint64_t bytes_per_value = 64;
    constexpr std::uint64_t copies = 3;  // Padded, tidied and unescaped.
    if (text.size() * (copies + bytes_per_value) > budget.left()) {
        const auto place = [] { return "top level"; };
        budget.claim(text.size() * copies, place);
        const auto starts_value = [](char letter) { return letter == ',' || letter == '[' || letter == '{'; };
        budget.claim(static_cast<std::uint64_t>(std::ranges::count_if(text, starts_value)) * bytes_per_value, place);
    }
}

/// simdjson reads up to SIMDJSON_PADDING bytes past the text, whatever they hold, and copies text that lacks them.
/// It refuses 4 GiB or more, and doesn't recurse. A parser serves one thread, and the document outlives it.
simdjson::error_code parse(simdjson::dom::document& document, std::string_view text, bool is_padded,
                           std::size_t depth) {
    simdjson::dom::parser parser;
    simdjson::error_code error = parser.allocate(text.size(), depth);
    if (error == simdjson::SUCCESS) {
        error = parser.parse_into_document(document, text.data(), text.size(), !is_padded).error();
    }
    if (error == simdjson::CAPACITY) {
        fail(Code::unsupported, {}, "JSON of 4 GiB or more is not read");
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

Document::Document(std::span<const std::byte> bytes, Report& report, const Limits& limits, std::size_t bytes_after)
    : Document(bytes, report, Budget{limits, bytes.size() + bytes_after}, bytes_after) {}

Document::Document(std::span<const std::byte> bytes, Report& report, Budget budget, std::size_t bytes_after)
    : storage_(std::make_unique<Storage>()), report_(&report), budget_(std::move(budget)) {
    const Limits& limits = budget_.limits();
    check_limit(bytes.size(), limits.max_file_bytes, "bytes of JSON", "max_file_bytes");
    std::string converted;
    const std::string_view text = text_in_utf8(bytes, converted);
    claim_values(text, budget_);
    const bool is_padded = converted.empty() && bytes_after >= simdjson::SIMDJSON_PADDING;

    // simdjson counts the root as a level, but not an empty container. So at this depth it passes
    // nothing too deep, and leaves a document that is just within the limit to the slow path.
    const std::size_t depth = std::min<std::size_t>(limits.max_depth, text.size());
    simdjson::dom::document& parsed = storage_->parsed;
    if (depth == 0 || parse(parsed, text, is_padded, depth) != simdjson::SUCCESS) {
        std::string tidy = check_and_tidy(text, limits.max_depth);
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
