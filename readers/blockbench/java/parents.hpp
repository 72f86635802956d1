#pragma once

#include "readers/blockbench/java/assets.hpp"
#include "readers/blockbench/java/model_file.hpp"

namespace sinew::detail::blockbench::java {

/// Adds what the model inherits. The nearest ancestor with a shape supplies all of it, and the
/// nearest that sets a texture variable decides it.
void inherit_from_parents(ModelFile& model, Assets& assets, Report& report);

}  // namespace sinew::detail::blockbench::java
