#include "readers/load_session.hpp"

#include "src/report.hpp"

#include <sinew/readers/io/http.hpp>

#include <algorithm>

namespace sinew::detail {
namespace {

using std::chrono::milliseconds;

const Transport* default_transport() noexcept {
#ifdef SINEW_HAS_HTTP
    return http_transport();
#else
    return nullptr;
#endif
}

}  // namespace

Result<Bytes> LoadSession::read(std::string_view file,
                                const std::function<Result<Bytes>(std::uint64_t)>& read_at_most) {
    const Limits& limits = options_.limits;
    const std::uint64_t spent = progress_.bytes_done - archive_bytes_;
    const std::uint64_t left = limits.max_unpacked_bytes - std::min(spent, limits.max_unpacked_bytes);
    progress_.file = file;
    progress_.files_total = std::max(progress_.files_total, progress_.files_done + 1);
    Result<Bytes> bytes = guarded(Report{}, [&](Report& report) {
        check_running();
        report_progress(0, 0);
        return report.take(read_at_most(std::min(left, limits.max_file_bytes)));
    });
    ++progress_.files_done;
    progress_.bytes_done += bytes ? bytes->size() : 0;
    report_progress(0, 0);
    if (bytes) {
        return bytes;
    }
    Diagnostic error = bytes.error();
    error.file = file;
    if (error.code == Code::limit_exceeded && left < limits.max_file_bytes) {
        error.cause = concat("with this file the load is past ", limits.max_unpacked_bytes,
                             " bytes; raise Limits::max_unpacked_bytes to allow more");
    }
    return error;
}

void LoadSession::check_running() const {
    if (pack_options_.stop_token.stop_requested()) {
        fail(Code::cancelled, {}, "the load was cancelled");
    }
    if (pack_options_.timeout > milliseconds{0} && elapsed() >= pack_options_.timeout) {
        fail(Code::timed_out, {},
             concat("the load took more than ", pack_options_.timeout.count(),
                    " ms; raise PackOptions::timeout to allow more"));
    }
}

Result<Bytes> LoadSession::get(const Request& request) const {
    const Transport* transport = pack_options_.transport != nullptr ? pack_options_.transport : default_transport();
    if (transport == nullptr) {
        return Diagnostic{.code = Code::unsupported,
                          .file = request.url,
                          .cause = "this Sinew was built without libcurl, so a URL needs a PackOptions::transport"};
    }
    const milliseconds timeout = pack_options_.timeout;
    return transport->get({
        .url = request.url,
        .max_bytes = request.max_bytes,
        .timeout = timeout > milliseconds{0} ? std::max(timeout - elapsed(), milliseconds{1}) : milliseconds{0},
        .stall_timeout = pack_options_.stall_timeout,
        .stop_token = pack_options_.stop_token,
        .on_progress = [this](std::uint64_t received, std::uint64_t expected) { report_progress(received, expected); },
    });
}

milliseconds LoadSession::elapsed() const noexcept {
    return std::chrono::duration_cast<milliseconds>(std::chrono::steady_clock::now() - start_);
}

void LoadSession::report_progress(std::uint64_t received, std::uint64_t expected) const {
    if (pack_options_.on_progress) {
        LoadProgress progress = progress_;
        progress.bytes_total = progress.bytes_done + std::max(received, expected);
        progress.bytes_done += received;
        pack_options_.on_progress(progress);
    }
}

}  // namespace sinew::detail
