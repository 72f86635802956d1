#pragma once

#include <cstddef>
#include <functional>

namespace sinew {

/// Works on the items from `first` up to, but without, `last`. It doesn't throw.
using RangeJob = std::function<void(std::size_t first, std::size_t last)>;

/// The host's way to share work among threads. It calls `job` with ranges that cover 0 up to `count` exactly once,
/// on any threads and in any order, and returns when all have ended.
using ParallelFor = std::function<void(std::size_t count, const RangeJob& job)>;

}  // namespace sinew
