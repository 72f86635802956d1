#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sinew::detail::roles {

/// The words of a name, with ASCII letters in lower case and full-width letters and digits as ASCII. A word ends
/// at punctuation, before a capital, and between letters, digits and other scripts: "DEF-leftArm01" has four.
[[nodiscard]] std::vector<std::string> split_words(std::string_view name);

}  // namespace sinew::detail::roles
