#pragma once

#include <functional>

namespace sinew {

/// Runs a job once, now or later, on any thread that may block. Sinew starts no thread of its own.
/// It refuses a job by throwing.
using Executor = std::function<void(std::function<void()> job)>;

}  // namespace sinew
