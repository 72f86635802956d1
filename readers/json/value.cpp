#include "readers/json/json.hpp"

#include <algorithm>

namespace sinew::detail::json {
namespace {

/// A path costs a search, so a flood of warnings would take quadratic time. The report keeps fewer
/// than this many of one code.
constexpr std::size_t most_paths_for_one_code = 128;

void append_key(std::string& path, std::string_view key) {
    const auto is_plain = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || letter == '_';
    };
    constexpr std::size_t longest_plain_key = 64;
    if (key.empty() || key.size() > longest_plain_key || !std::all_of(key.begin(), key.end(), is_plain)) {
        path += concat('[', quote(key), ']');
    } else {
        path += concat(path.empty() ? "" : ".", key);
    }
}

}  // namespace

std::size_t Value::size() const noexcept {
    if (!is_array() && !is_object()) {
        return 0;
    }
    if (count_at(word_) != saturated_count) {
        return count_at(word_);
    }
    const Tape& tape = document_->tape_;
    std::size_t values = 0;
    for (const Word* child = word_ + 1; child != tape.after(word_) - 1; child = tape.after(child)) {
        ++values;
    }
    return is_object() ? values / 2 : values;
}

/// Many items may refer to one object, and so a huge one could make their lookups quadratic.
void Value::claim_walk() const {
    document_->budget_.claim(count_at(word_) * 2 * sizeof(Word), [this] { return path(); });
}

std::string Value::path() const {
    if (document_ == nullptr) {
        return {};
    }
    const Tape& tape = document_->tape_;
    std::string path;
    for (const Word* ancestor = tape.root(); ancestor != word_;) {
        const std::size_t key_words = tag_of(ancestor) == Tag::object ? 1 : 0;
        const Word* child = ancestor + 1 + key_words;
        std::size_t index = 0;
        for (; tape.after(child) <= word_; ++index) {
            child = tape.after(child) + key_words;
        }
        if (key_words != 0) {
            append_key(path, tape.string_at(child - 1));
        } else {
            path += concat('[', index, ']');
        }
        ancestor = child;
    }
    if (is_absent()) {
        append_key(path, missing_key_);
    }
    return path.empty() ? "top level" : path;
}

void Value::fail(Code code, std::string cause) const { detail::fail(code, path(), std::move(cause)); }

void Value::warn(Code code, std::string cause) const {
    assert(document_ != nullptr);
    std::vector<std::size_t>& counts = document_->warnings_by_code_;
    const auto slot = static_cast<std::size_t>(code);
    counts.resize(std::max(counts.size(), slot + 1));
    const bool may_be_kept = ++counts[slot] <= most_paths_for_one_code;
    document_->report_->warn(code, may_be_kept ? path() : std::string{}, std::move(cause));
}

std::string Value::mismatch(std::string_view expected) const {
    const auto found = [this]() -> std::string {
        switch (tag_) {
            case Tag::absent: return "nothing";
            case Tag::null: return "null";
            case Tag::yes: return "true";
            case Tag::no: return "false";
            case Tag::string: return concat("the string ", quote(text()));
            case Tag::array: return concat("an array of ", size());
            case Tag::object: return "an object";
            default: return number_text(number_at(word_));
        }
    };
    return concat("expected ", expected, ", but found ", found());
}

}  // namespace sinew::detail::json
