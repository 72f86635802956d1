#include "readers/mmd/vpd_text.hpp"

#include "readers/io/byte_cursor.hpp"
#include "readers/io/model_path.hpp"
#include "readers/io/text_decoding.hpp"

#include <algorithm>
#include <array>

namespace sinew::detail::mmd {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view line_ends = "\r\n";

bool names_usual_bones(std::string_view text) {
    constexpr std::array<std::string_view, 4> words{"左", "右", "センター", "半身"};
    return std::any_of(words.begin(), words.end(),
                       [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

/// MMD writes CP932, or GBK on a Chinese system. Half-width names such as "ﾈｸﾀｲ" look like GBK, so a guess
/// stands against valid CP932 only if it makes sense.
std::string decode_pose(std::span<const std::byte> bytes) {
    std::string guess = decode_unknown_text(bytes);
    const std::string_view stored = as_text(bytes);
    if (!stored.starts_with(vpd_signature) || is_utf8(stored) || names_usual_bones(guess)) {
        return guess;
    }
    const DecodedText japanese = Cp932Decoder{}.decode(stored);
    return japanese.repaired ? guess : japanese.text;
}

}  // namespace

VpdText::VpdText(std::span<const std::byte> bytes) : text_(decode_pose(bytes)) {
    // Some tools pad the file, or end it with DOS's mark.
    text_.resize(text_.find_last_not_of(std::string_view{"\0\x1A", 2}) + 1);
}

void VpdText::skip_blanks() {
    while (next_ < text_.size()) {
        if (rest().starts_with("//")) {
            read_line();
        } else if (blanks.find(text_[next_]) != std::string_view::npos) {
            const bool ends_line = text_[next_] == '\n' || (text_[next_] == '\r' && !rest().starts_with("\r\n"));
            line_ += ends_line ? 1 : 0;
            ++next_;
        } else {
            return;
        }
    }
}

std::string_view VpdText::take(std::size_t size) {
    const std::string_view taken = rest().substr(0, size);
    next_ += taken.size();
    return trim_spaces(taken);
}

bool VpdText::at_end() {
    skip_blanks();
    return next_ == text_.size();
}

std::string_view VpdText::read_until(std::string_view ends) {
    skip_blanks();
    const std::string_view word = rest().substr(0, rest().find_first_of(concat(ends, line_ends)));
    return take(std::min(word.size(), word.find("//")));
}

std::string_view VpdText::read_line() { return take(rest().find_first_of(line_ends)); }

bool VpdText::skip(char mark) {
    const bool is_next = !at_end() && text_[next_] == mark;
    next_ += is_next ? 1 : 0;
    return is_next;
}

void VpdText::expect(char mark) {
    if (!skip(mark)) {
        reject(concat('"', mark, '"'), {});
    }
}

void VpdText::reject(std::string_view wanted, std::string_view found) {
    if (next_ == text_.size()) {
        fail(Code::truncated, place(), concat("the file ends where ", wanted, " should be"));
    }
    fail(Code::malformed, place(),
         concat(quote(found.empty() ? read_line() : found), " stands where ", wanted, " should be"));
}

}  // namespace sinew::detail::mmd
