#pragma once

#include <sinew/core/file_source.hpp>

#include <glm/vec2.hpp>

#include <optional>

namespace sinew::detail::blockbench {

/// The pixels across and down that a PNG's header states.
[[nodiscard]] std::optional<glm::vec2> png_size(const Bytes& bytes);

}  // namespace sinew::detail::blockbench
