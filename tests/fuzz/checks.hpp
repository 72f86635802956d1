#pragma once

#include <sinew/core/model.hpp>

#include <string_view>

// What must hold whatever the input. A check that fails throws std::logic_error, which ends a fuzzer or fails a test.

namespace sinew::fuzz {

void require(bool holds, std::string_view promise, std::string_view detail = {});

/// It gives a cause in UTF-8, and blames neither memory nor the host.
void check_clear(const Diagnostic& diagnostic);

/// What `Model` and `Clip` promise.
void check_valid(const Model& model);
void check_valid(const Clip& clip);

/// Whether the result is good. Its error and its warnings must be clear.
template <class T>
bool is_good(const Result<T>& result) {
    for (const Diagnostic& warning : result.warnings()) {
        check_clear(warning);
    }
    if (!result) {
        check_clear(result.error());
    }
    return static_cast<bool>(result);
}

/// The value of a call that may not fail.
template <class T>
T required(Result<T> result, std::string_view promise) {
    if (!is_good(result)) {
        require(false, promise, result.error().message());
    }
    return *std::move(result);
}

}  // namespace sinew::fuzz
