#include "readers/json/syntax.hpp"

#include "src/report.hpp"

#include <algorithm>
#include <charconv>

namespace sinew::detail::json {
namespace {

/// Reads JSON one token at a time, and writes each token out again.
class Checker {
public:
    Checker(std::string_view text, std::uint32_t max_depth) : text_(text), max_depth_(max_depth) {}

    std::string run() && {
        do {
            if (!closers_.empty() && closers_.back() == '}') {
                key();
            }
        } while (value_opens_container() || comma_follows());
        skip_space();
        if (at_ < text_.size()) {
            expected("the end of the text");
        }
        return std::move(tidy_);
    }

private:
    [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }

    [[noreturn]] void expected(std::string_view what) const {
        const std::string place = line_and_column(text_, at_);
        if (at_ == text_.size()) {
            fail(Code::truncated, place, concat("the JSON ends where ", what, " should be"));
        }
        const std::string_view found = rest().substr(0, std::min<std::size_t>(12, rest().find_first_of("\r\n", 1)));
        fail(Code::malformed, place, concat("invalid JSON: expected ", what, ", but found ", quote(found)));
    }

    /// Copies the next character if it is one of `choices`.
    bool take(std::string_view choices) {
        if (choices.find(peek()) == std::string_view::npos) {
            return false;
        }
        tidy_ += text_[at_++];
        return true;
    }

    void skip_space() {
        while (true) {
            at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
            if (rest().starts_with("//")) {
                at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
            } else if (rest().starts_with("/*")) {
                at_ = std::min(text_.find("*/", at_ + 2), text_.size());
                if (at_ == text_.size()) {
                    expected("the */ of a comment");
                }
                at_ += 2;
            } else {
                return;
            }
        }
    }

    void key() {
        skip_space();
        if (!take("\"")) {
            expected("a key in double quotes");
        }
        rest_of_string();
        skip_space();
        if (!take(":")) {
            expected("a colon");
        }
    }

    /// Reads a whole value, or only the opening bracket of a container that has children.
    bool value_opens_container() {
        skip_space();
        if (peek() == '[' || peek() == '{') {
            check_depth();
            closers_ += peek() == '[' ? ']' : '}';
            take("[{");
            skip_space();
            return peek() != closers_.back();
        }
        if (take("\"")) {
            rest_of_string();
        } else if (!word("true") && !word("false") && !word("null")) {
            number();
        }
        return false;
    }

    void check_depth() const {
        if (closers_.size() >= max_depth_) {
            check_limit(closers_.size() + 1, max_depth_, "levels of JSON", "max_depth", line_and_column(text_, at_));
        }
    }

    /// Reads closing brackets up to the comma before another value.
    bool comma_follows() {
        for (; !closers_.empty(); closers_.pop_back()) {
            skip_space();
            if (take(",")) {
                skip_space();
                if (peek() != closers_.back()) {
                    return true;
                }
                tidy_.pop_back();
            }
            if (!take({&closers_.back(), 1})) {
                expected(concat("a comma or ", closers_.back()));
            }
        }
        return false;
    }

    bool word(std::string_view letters) {
        if (!rest().starts_with(letters)) {
            return false;
        }
        tidy_ += letters;
        at_ += letters.size();
        return true;
    }

    void digits(std::string_view what) {
        const std::size_t start = at_;
        while (take("0123456789")) {
        }
        if (at_ == start) {
            expected(what);
        }
    }

    void number() {
        const std::size_t start = at_;
        const bool negative = take("-");
        if (!take("0")) {
            digits(negative ? "a digit" : "a value");
        }
        const std::size_t integer_end = at_;
        if (take(".")) {
            digits("a digit");
        }
        bool tiny = false;
        if (take("eE")) {
            tiny = take("+-") && tidy_.back() == '-';
            digits("a digit");
        }
        constexpr std::size_t longest_safe_integer = 18;
        if (at_ == integer_end && at_ - start > longest_safe_integer) {
            tidy_ += ".0";
        }
        double value = 0.0;
        if (!tiny && std::from_chars(text_.data() + start, text_.data() + at_, value).ec != std::errc{}) {
            at_ = start;
            expected("a number that a double can hold");
        }
    }

    void rest_of_string() {
        while (!take("\"")) {
            if (static_cast<unsigned char>(peek()) < ' ') {
                expected("the closing quote of a string");
            }
            if (rest().starts_with("\\u")) {
                unicode_escape();
            } else if (!take("\\")) {
                tidy_ += text_[at_++];
            } else if (!take("\"\\/bfnrt")) {
                expected("the letter of an escape");
            }
        }
    }

    static constexpr std::size_t escape_length = 6;

    /// The UTF-16 unit of the \u escape that `text` starts with, or -1.
    static int escaped_unit(std::string_view text) {
        if (text.size() < escape_length || !text.starts_with("\\u")) {
            return -1;
        }
        std::uint16_t unit = 0;
        const char* end = text.data() + escape_length;
        return std::from_chars(text.data() + 2, end, unit, 16).ptr == end ? unit : -1;
    }

    void unicode_escape() {
        const int unit = escaped_unit(rest());
        if (unit < 0) {
            expected("\\u and four hexadecimal digits");
        }
        const auto is_high = [](int code) { return code >= 0xD800 && code < 0xDC00; };
        const auto is_low = [](int code) { return code >= 0xDC00 && code < 0xE000; };
        const bool pair = is_high(unit) && is_low(escaped_unit(rest().substr(escape_length)));
        const std::size_t length = pair ? 2 * escape_length : escape_length;
        tidy_ += !pair && (is_high(unit) || is_low(unit)) ? "\\uFFFD" : rest().substr(0, length);
        at_ += length;
    }

    std::string_view text_;
    std::uint32_t max_depth_;
    std::size_t at_ = 0;
    std::string closers_;  // The bracket that each open container waits for.
    std::string tidy_;
};

}  // namespace

std::string line_and_column(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
    return concat("line ", std::count(before.begin(), before.end(), '\n') + 1, ", column ",
                  std::count_if(line.begin(), line.end(), starts_character) + 1);
}

std::string check_and_tidy(std::string_view text, std::uint32_t max_depth) { return Checker{text, max_depth}.run(); }

}  // namespace sinew::detail::json
