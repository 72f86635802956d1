#pragma once

#include "src/report.hpp"

#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>

namespace sinew::detail::mmd {

/// Builds a model whose file has been read, after the repairs and warnings that need all of it.
[[nodiscard]] ModelPtr finish_model(ModelBuilder model, const ReadOptions& options, Report& report);

}  // namespace sinew::detail::mmd
