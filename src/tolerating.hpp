#pragma once

#include <sinew/core/result.hpp>

#include <new>

namespace sinew::detail {

/// Tests the result of a step that may fail without ending the work. A lack of memory still ends it, as it says
/// nothing of the input.
template <class T>
[[nodiscard]] bool succeeded(const Result<T>& result) {
    if (!result && result.error().code == Code::out_of_memory) {
        throw std::bad_alloc{};
    }
    return static_cast<bool>(result);
}

}  // namespace sinew::detail
