#pragma once

#include <sinew/core/result.hpp>

#include <cstdio>
#include <stdexcept>
#include <utility>

namespace walkabout {

/// The result's value, after printing its warnings. If it has none, its error is thrown.
template <class T>
T or_throw(sinew::Result<T> result) {
    for (const sinew::Diagnostic& warning : result.warnings()) {
        std::fprintf(stderr, "warning: %s\n", warning.message().c_str());
    }
    if (!result) {
        throw std::runtime_error{result.error().message()};
    }
    return *std::move(result);
}

}  // namespace walkabout
