#pragma once

#include <sinew/core/result.hpp>

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace example {

/// The result's value. If it has none, the program ends with its error.
template <class T>
T or_exit(sinew::Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "error: %s\n", result.error().message().c_str());
        std::exit(1);
    }
    return *std::move(result);
}

}  // namespace example
