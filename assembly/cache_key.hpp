#pragma once

#include "assembly/request.hpp"

#include <string>

namespace sinew::detail {

/// Bytes that are equal only for requests that give the same result. No model's content is read.
[[nodiscard]] std::string cache_key(const Request& request);

}  // namespace sinew::detail
