#pragma once

#include "bindings/c/handles.hpp"
#include "src/report.hpp"

namespace sinew::c {

using detail::concat;
using detail::fail;
using detail::Report;

/// `call`, compiled once.
[[nodiscard]] sinew_status run_call(sinew_report* report, void (*step)(const void*, Report&),
                                    const void* work) noexcept;

/// The body of each C function: runs `work`, which may take a `Report` for its warnings, and turns what it throws into
/// a status. A call that goes well and gives no warning allocates nothing.
template <class Work>
[[nodiscard]] sinew_status call(sinew_report* report, const Work& work) noexcept {
    const auto step = [](const void* erased, [[maybe_unused]] Report& warnings) {
        if constexpr (std::is_invocable_v<Work, Report&>) {
            (*static_cast<const Work*>(erased))(warnings);
        } else {
            (*static_cast<const Work*>(erased))();
        }
    };
    return run_call(report, step, &work);
}

}  // namespace sinew::c
