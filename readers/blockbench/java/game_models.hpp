#pragma once

#include "readers/blockbench/java/model_file.hpp"

namespace sinew::detail::blockbench::java {

/// Stands in for one of the commonest parents that come with the game, such as "block/cube_all".
[[nodiscard]] std::optional<ModelFile> find_game_model(std::string_view path);

}  // namespace sinew::detail::blockbench::java
