#pragma once

#include <sinew/core/result.hpp>

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace sinew {

/// The result's value, for a small program that has no use for a failure. Warnings go to standard error.
/// So does an error, and then the program ends with status 1.
template <class T>
T or_exit(Result<T> result) {
    for (const Diagnostic& warning : result.warnings()) {
        std::fprintf(stderr, "warning: %s\n", warning.message().c_str());
    }
    if (!result) {
        std::fprintf(stderr, "error: %s\n", result.error().message().c_str());
        std::exit(1);
    }
    return *std::move(result);
}

}  // namespace sinew
