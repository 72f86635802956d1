#pragma once

#include "src/text.hpp"

#include <sinew/core/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Inside the library a failure unwinds as an exception. Each public call runs under `guarded`,
// which turns it into a Result.

namespace sinew::detail {

struct SINEW_API Failure {
    Diagnostic diagnostic;
};

/// Ends the enclosing `guarded` call with this error.
[[noreturn]] SINEW_API void fail(Code code, std::string place, std::string cause);

/// Fails if `amount` of `what` is past `limit`, which is the field `Limits::field`.
SINEW_API void check_limit(std::uint64_t amount, std::uint64_t limit, std::string_view what, std::string_view field,
                           std::string_view place = {});

/// Fails unless the host's pointer, which the call names `argument`, points to something.
template <class Pointer>
void require_given(const Pointer& pointer, std::string_view argument) {
    if (!pointer) {
        fail(Code::invalid_argument, std::string{argument}, "it is null");
    }
}

/// The warnings of one public call.
class SINEW_API Report {
public:
    explicit Report(std::string_view file = {}, bool strict = false) noexcept : file_(file), strict_(strict) {}

    /// Records a repair, or fails if strict. Past a few dozen of one code, the rest are only counted.
    void warn(Code code, std::string place, std::string cause);

    /// The value of a nested call, whose warnings and error become this call's own.
    template <class T>
    T take(Result<T> result) {
        for (Diagnostic& warning : result.warnings()) {
            add(std::move(warning));
        }
        if (!result) {
            throw Failure{result.error()};
        }
        return *std::move(result);
    }

    /// The error for the exception in flight.
    [[nodiscard]] Diagnostic current_error() const noexcept;

    [[nodiscard]] std::vector<Diagnostic> finish();

private:
    void add(Diagnostic warning);

    std::string_view file_;
    bool strict_;
    std::vector<Diagnostic> warnings_;
    std::vector<std::size_t> counts_by_code_;
};

/// Returns `work(report)` with its warnings, or its failure. No exception gets past.
template <class Work>
[[nodiscard]] auto guarded(Report report, const Work& work) noexcept -> Result<decltype(work(report))> {
    try {
        Result<decltype(work(report))> result{work(report)};
        result.warnings() = report.finish();
        return result;
    } catch (...) {
        return report.current_error();
    }
}

}  // namespace sinew::detail
