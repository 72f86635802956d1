#include "tools/sinew/json_writer.hpp"

#include "tools/sinew/console.hpp"

#include <algorithm>

namespace sinew::cli {
namespace {

/// Control characters are escaped, as JSON is read on terminals too. Each byte that is not UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string json = "\"";
    while (!text.empty()) {
        const auto [code, length] = detail::first_character(text);
        if (length == 0) {
            json += "\xEF\xBF\xBD";
        } else if (detail::is_control(code)) {
            json += {'\\', 'u', hex[code >> 12U], hex[code >> 8U & 15U], hex[code >> 4U & 15U], hex[code & 15U]};
        } else {
            json += code == '"' || code == '\\' ? "\\" : "";
            json += text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return json + '"';
}

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    pending_ += ':';
    needs_comma_ = false;
    return *this;
}

void JsonWriter::value(std::string_view text) { write_value(json_string(text)); }

void JsonWriter::value(const Diagnostic& diagnostic) {
    object([&] {
        key("code").value(to_string(diagnostic.code));
        key("message").value(diagnostic.message());
    });
}

void JsonWriter::open(char bracket) {
    write_value({&bracket, 1});
    needs_comma_ = false;
    ++depth_;
}

void JsonWriter::close(char bracket) {
    pending_ += bracket;
    needs_comma_ = true;
    // Nothing is printed until the value is whole, so a failure can't leave half of one.
    if (--depth_ == 0) {
        pending_ += '\n';
        print(pending_);
    }
}

void JsonWriter::write_value(std::string_view json) {
    if (needs_comma_) {
        pending_ += ',';
    }
    pending_ += json;
    needs_comma_ = true;
}

}  // namespace sinew::cli
