#include "tools/sinew/render_options.hpp"

#include "src/text.hpp"
#include "tools/sinew/camera_file.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace sinew::cli {
namespace {

using detail::concat;

constexpr std::uint32_t longest_cell_side = 4096;
constexpr std::size_t longest_sheet_side = 16'384;

using Alias = std::pair<std::string_view, std::string_view>;
constexpr std::array<Alias, 6> named_views{
    {{"front", "0"}, {"back", "180"}, {"left", "90"}, {"right", "-90"}, {"top", "0,90"}, {"bottom", "0,-90"}}};
constexpr std::array<Alias, 3> named_colors{{{"white", "ffffff"}, {"black", "000000"}, {"transparent", "00000000"}}};

std::string_view spelled_out(std::string_view text, std::span<const Alias> aliases) {
    const auto found =
        std::find_if(aliases.begin(), aliases.end(), [&](const Alias& one) { return one.first == text; });
    return found == aliases.end() ? text : found->second;
}

[[noreturn]] void refuse(const Option& option, std::string_view wanted, std::string_view given) {
    throw UsageError{concat(option.name, " needs ", wanted, ", not ", detail::quote(given))};
}

/// Whether all of the text is a number.
template <class Number, class... Base>
bool parse(std::string_view text, Number& number, Base... base) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc{} && end == text.data() + text.size();
}

/// One number, or two with a separator. Without a second, `pair.y` is left alone.
template <class Pair>
bool parse_pair(std::string_view text, char separator, Pair& pair) {
    const std::size_t middle = text.find(separator);
    return parse(text.substr(0, middle), pair.x) &&
           (middle == std::string_view::npos || parse(text.substr(middle + 1), pair.y));
}

glm::uvec2 parse_size(std::string_view text) {
    glm::uvec2 size{0};
    const bool is_read = parse_pair(text, 'x', size);
    size.y = text.find('x') == std::string_view::npos ? size.x : size.y;
    if (!is_read || std::min(size.x, size.y) == 0 || std::max(size.x, size.y) > longest_cell_side) {
        refuse(size_option, concat("sides of 1 to ", longest_cell_side, " pixels, such as 512 or 800x600"), text);
    }
    return size;
}

glm::vec2 parse_view(std::string_view text) {
    glm::vec2 degrees{0.0F};
    if (!parse_pair(spelled_out(text, named_views), ',', degrees) || !std::isfinite(degrees.x + degrees.y)) {
        refuse(view_option, "front, back, left, right, top, bottom, or degrees such as 30,10", text);
    }
    return glm::radians(degrees);
}

glm::vec4 parse_color(std::string_view text) {
    const std::string_view digits = spelled_out(text.substr(text.starts_with('#') ? 1 : 0), named_colors);
    std::uint32_t bits = 0;
    if ((digits.size() != 6 && digits.size() != 8) || !parse(digits, bits, 16)) {
        refuse(background_option, "RRGGBB, RRGGBBAA, white, black or transparent", text);
    }
    bits = digits.size() == 6 ? bits << 8U | 0xFFU : bits;
    return glm::vec4{glm::uvec4{bits >> 24U, bits >> 16U, bits >> 8U, bits} & 0xFFU} / 255.0F;
}

/// As few rows of at most six as will do, or a square for many, filled evenly.
std::size_t default_columns(std::size_t count) {
    const std::size_t most = std::max(std::size_t{6}, static_cast<std::size_t>(std::ceil(std::sqrt(count))));
    const std::size_t rows = (count + most - 1) / most;
    return (count + rows - 1) / rows;
}

}  // namespace

RenderOptions::RenderOptions(const Arguments& arguments, std::size_t time_count)
    : output(arguments.text(output_option).value_or("")),
      cell(parse_size(arguments.text(size_option).value_or(time_count == 1 ? "1024" : "400x560"))),
      view(parse_view(arguments.text(view_option).value_or("20,8"))),
      focus(arguments.text(focus_option)),
      camera(arguments.text(camera_option)),
      background(parse_color(arguments.text(background_option).value_or("dfe4ec"))),
      skeleton(arguments.has(skeleton_option)),
      normals(arguments.has(normals_option)) {
    if (output.empty()) {
        throw UsageError{concat(output_option.name, ' ', output_option.value, " is missing")};
    }
    if (camera && (focus || arguments.has(view_option))) {
        throw UsageError{
            concat("give ", camera_option.name, " or ", (focus ? focus_option : view_option).name, ", not both")};
    }
    const std::size_t columns =
        std::min(arguments.whole_number(columns_option).value_or(default_columns(time_count)), time_count);
    if (columns == 0) {
        refuse(columns_option, "a whole number from 1 up", "0");
    }
    const std::size_t rows = (time_count + columns - 1) / columns;
    if (std::max(columns * cell.x, rows * cell.y) > longest_sheet_side) {
        throw UsageError{concat("the contact sheet would be ", columns * cell.x, " by ", rows * cell.y,
                                " pixels, and may be at most ", longest_sheet_side, " a side")};
    }
    cells = {columns, rows};
}

}  // namespace sinew::cli
