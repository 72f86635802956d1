#include "tools/sinew/allowance.hpp"

#include "src/text.hpp"

#include <charconv>

namespace sinew::cli {
namespace {

using detail::concat;

struct Field {
    std::string_view name;
    /// False unless the text is a whole number that the field can hold.
    bool (*set)(Limits& limits, std::string_view text);
};

template <auto Member>
bool parse_into(Limits& limits, std::string_view text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), limits.*Member);
    return error == std::errc{} && end == text.data() + text.size();
}

constexpr std::array fields{
    Field{"max_file_bytes", parse_into<&Limits::max_file_bytes>},
    Field{"max_unpacked_bytes", parse_into<&Limits::max_unpacked_bytes>},
    Field{"max_vertices", parse_into<&Limits::max_vertices>},
    Field{"max_bones", parse_into<&Limits::max_bones>},
    Field{"max_image_side", parse_into<&Limits::max_image_side>},
    Field{"max_depth", parse_into<&Limits::max_depth>},
    Field{"max_expansion", parse_into<&Limits::max_expansion>},
    Field{"max_rig_work", parse_into<&Limits::max_rig_work>},
    Field{"max_bake_work", parse_into<&Limits::max_bake_work>},
};

ReadOptions& allowance() noexcept {
    static ReadOptions options;
    return options;
}

void set_limit(std::string_view assignment, Limits& limits) {
    std::string names;
    for (const Field& field : fields) {
        if (assignment.starts_with(concat(field.name, '=')) &&
            field.set(limits, assignment.substr(field.name.size() + 1))) {
            return;
        }
        names += concat(names.empty() ? "" : ", ", field.name);
    }
    throw UsageError{concat(limit_option.name, " needs a name and a whole number that fits, not ",
                            detail::quote(assignment), "; the names are ", names)};
}

}  // namespace

void set_allowance(const Arguments& arguments) {
    for (const std::string_view assignment : arguments.texts(limit_option)) {
        set_limit(assignment, allowance().limits);
    }
    allowance().outside_sources = arguments.has(outside_sources_option);
}

const ReadOptions& allowed() noexcept { return allowance(); }

std::string with_remedy(const Diagnostic& error) {
    const auto names = [&](std::string_view words) { return error.cause.find(words) != std::string::npos; };
    for (const Field& field : fields) {
        if (error.code == Code::limit_exceeded && names(concat("raise Limits::", field.name))) {
            return concat(error.message(), " (", limit_option.name, ' ', field.name, "=N)");
        }
    }
    const bool is_outside = error.code == Code::path_refused && names("ReadOptions::outside_sources");
    return is_outside ? concat(error.message(), " (", outside_sources_option.name, ')') : error.message();
}

}  // namespace sinew::cli
