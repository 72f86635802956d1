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

template <class Work>
void run_work(const void* work, [[maybe_unused]] Report& warnings) {
    if constexpr (std::is_invocable_v<Work, Report&>) {
        (*static_cast<const Work*>(work))(warnings);
    } else {
        (*static_cast<const Work*>(work))();
    }
}

/// The body of each C function: runs `work`, which may take a `Report` for its warnings, and turns what it throws into
/// a status. A call that goes well and gives no warning allocates nothing.
template <class Work>
[[nodiscard]] sinew_status call(sinew_report* report, const Work& work) noexcept {
    return run_call(report, run_work<Work>, &work);
}

}  // namespace sinew::c
