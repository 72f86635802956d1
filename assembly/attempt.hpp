#pragma once

#include "src/report.hpp"

namespace sinew::detail {

/// Whether `step` ran to its end. If not, `error` says why.
template <class Step>
bool attempt(const Step& step, Diagnostic& error) noexcept {
    try {
        step();
        return true;
    } catch (...) {
        error = Report{}.current_error();
        return false;
    }
}

}  // namespace sinew::detail
