#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sinew::detail {

/// What a file is that people take for a model or a motion, and what to do with it, as in "an FBX
/// file; export it as glTF". Its name counts only for kinds whose content has no sign.
[[nodiscard]] std::optional<std::string> describe_neighbour(std::span<const std::byte> bytes, std::string_view name);

}  // namespace sinew::detail
