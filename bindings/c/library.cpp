// Handles, reports and what the build has.

#include "bindings/c/call.hpp"

#include <array>
#include <limits>

namespace sinew::c {

template <>
struct Object<sinew_report> : HandleOf<Kind::report> {
    struct Warning {
        sinew_status kind = SINEW_OK;
        std::string message{};
    };

    std::string message{};
    std::vector<Warning> warnings{};
};

namespace {

constexpr sinew_status status_of(Code code) noexcept { return static_cast<sinew_status>(code) + 1; }

static_assert(status_of(Code::file_not_found) == SINEW_FILE_NOT_FOUND &&
              status_of(Code::invalid_argument) == SINEW_INVALID_ARGUMENT &&
              status_of(Code::conflicting_rules) == SINEW_CONFLICTING_RULES);

std::string_view name_of(Kind kind) {
    constexpr std::array names{"report",   "pack",  "model", "image",  "clips",    "machine",
                               "instance", "frame", "crowd", "outfit", "assembler"};
    return names.at(static_cast<std::size_t>(kind));
}

/// Null if it is no report.
Object<sinew_report>* find_report(const sinew_report* report) noexcept {
    const Handle* const handle = Handle::at(report);
    return handle != nullptr && handle->kind() == Kind::report
               ? static_cast<Object<sinew_report>*>(const_cast<Handle*>(handle))
               : nullptr;
}

void write_down(const Status& status, Object<sinew_report>& report) noexcept {
    report.message.clear();
    report.warnings.clear();
    try {
        if (!status) {
            report.message = status.error().message();
        }
        for (const Diagnostic& warning : status.warnings()) {
            report.warnings.push_back({status_of(warning.code), warning.message()});
        }
    } catch (const std::bad_alloc&) {
        // The status still tells how the call ended.
    }
}

}  // namespace

const Handle* Handle::at(const void* pointer) noexcept {
    if (pointer == nullptr || reinterpret_cast<std::uintptr_t>(pointer) % alignof(Handle) != 0) {
        return nullptr;
    }
    const auto* const handle = static_cast<const Handle*>(pointer);
    return handle->mark_ == live_mark ? handle : nullptr;
}

void fail_null(std::string_view argument) { fail(Code::invalid_argument, std::string{argument}, "it is null"); }

Handle& require_handle(const void* pointer, Kind kind, std::string_view argument) {
    const Handle* const handle = Handle::at(pointer);
    if (handle != nullptr && handle->kind() == kind) {
        return *const_cast<Handle*>(handle);
    }
    argument = argument.empty() ? name_of(kind) : argument;
    if (pointer == nullptr) {
        fail_null(argument);
    }
    fail(Code::invalid_argument, std::string{argument},
         concat("it is ", handle != nullptr ? concat("a sinew_", name_of(handle->kind())) : "no handle",
                ", not a sinew_", name_of(kind)));
}

sinew_status run_call(sinew_report* report, void (*step)(const void*, Report&), const void* work) noexcept {
    Object<sinew_report>* const log = find_report(report);
    if (log == nullptr && report != nullptr) {
        return SINEW_INVALID_ARGUMENT;
    }
    const Status status = detail::guarded(Report{}, [&](Report& warnings) {
        step(work, warnings);
        return Done{};
    });
    if (log != nullptr) {
        write_down(status, *log);
    }
    return status ? SINEW_OK : status_of(status.error().code);
}

}  // namespace sinew::c

using namespace sinew;
using namespace sinew::c;

void sinew_release(void* handle) { delete Handle::at(handle); }

uint32_t sinew_version() { return SINEW_VERSION_NUMBER; }

uint32_t sinew_features() {
    return SINEW_HAS_PHYSICS * SINEW_FEATURE_PHYSICS | SINEW_HAS_IMAGE * SINEW_FEATURE_IMAGES |
           SINEW_HAS_HTTP * SINEW_FEATURE_HTTP | SINEW_HAS_DRACO * SINEW_FEATURE_DRACO;
}

const char* sinew_status_name(sinew_status status) {
    if (status == SINEW_OK) {
        return "ok";
    }
    const bool fits = status > 0 && status <= std::numeric_limits<std::underlying_type_t<Code>>::max();
    return fits ? to_string(static_cast<Code>(status - 1)).data() : "unknown";  // Each name is a literal.
}

sinew_status sinew_report_create(sinew_report** report) {
    return call(nullptr, [&] { NewHandle{report, "report"}.deliver(); });
}

const char* sinew_report_message(const sinew_report* report) {
    const auto* const log = find_report(report);
    return log != nullptr ? log->message.c_str() : "";
}

uint32_t sinew_report_warning_count(const sinew_report* report) {
    const auto* const log = find_report(report);
    return log != nullptr ? static_cast<uint32_t>(log->warnings.size()) : 0;
}

const char* sinew_report_warning(const sinew_report* report, uint32_t index, sinew_status* kind) {
    const auto* const log = find_report(report);
    if (log == nullptr || index >= log->warnings.size()) {
        return nullptr;
    }
    if (kind != nullptr) {
        *kind = log->warnings[index].kind;
    }
    return log->warnings[index].message.c_str();
}
