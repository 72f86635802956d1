#include <sinew/readers/io/http.hpp>

#include "readers/io/url_text.hpp"
#include "src/report.hpp"

#include <curl/curl.h>

#include <algorithm>
#include <array>
#include <exception>
#include <memory>
#include <new>
#include <span>

namespace sinew {
namespace {

using Clock = std::chrono::steady_clock;
using detail::concat;
using detail::fail;
using std::chrono::milliseconds;

constexpr long most_redirects = 5;
/// Before 8.3, libcurl keeps as many headers as a server sends.
constexpr std::size_t most_header_bytes = 1U << 20U;
constexpr int longest_wait_milliseconds = 50;  // Between two looks at the clock.

/// One GET. It drives libcurl itself, so that a stall is noticed promptly and a stop ends the wait.
class Transfer {
public:
    explicit Transfer(const Transport::Request& request) : request_(request) {
        if (!easy_ || !multi_) {
            throw std::bad_alloc{};
        }
        const bool is_secure = detail::ascii_lower(request.url).starts_with("https:");
        set(CURLOPT_URL, request.url.c_str());
// This holds for redirects too, so none leads to a file or out of TLS.
#if CURL_AT_LEAST_VERSION(7, 85, 0)
        set(CURLOPT_PROTOCOLS_STR, is_secure ? "https" : "http,https");
#else
        set(CURLOPT_PROTOCOLS, long{is_secure ? CURLPROTO_HTTPS : CURLPROTO_HTTP | CURLPROTO_HTTPS});
#endif
        set(CURLOPT_FOLLOWLOCATION, 1L);
        set(CURLOPT_MAXREDIRS, most_redirects);
        set(CURLOPT_FAILONERROR, 1L);
        set(CURLOPT_NOSIGNAL, 1L);         // Threads need it.
        set(CURLOPT_ACCEPT_ENCODING, "");  // Any that libcurl can unpack. The limit counts unpacked bytes.
        set(CURLOPT_USERAGENT, "Sinew");
        set(CURLOPT_ERRORBUFFER, error_text_.data());
        set(CURLOPT_HEADERFUNCTION, &on_header);
        set(CURLOPT_HEADERDATA, this);
        set(CURLOPT_WRITEFUNCTION, &on_body);
        set(CURLOPT_WRITEDATA, this);
        check(curl_multi_add_handle(multi_.get(), easy_.get()));
    }
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;
    ~Transfer() { curl_multi_remove_handle(multi_.get(), easy_.get()); }

    Bytes run() {
        // The one call that libcurl allows on a handle from another thread.
        const std::stop_callback wake{request_.stop_token, [this] { curl_multi_wakeup(multi_.get()); }};
        check_stop();
        while (advance()) {
            check_time();
            check(curl_multi_poll(multi_.get(), nullptr, 0, longest_wait_milliseconds, nullptr));
            check_stop();
        }
        if (thrown_) {
            std::rethrow_exception(thrown_);
        }
        int others = 0;
        const CURLMsg* outcome = curl_multi_info_read(multi_.get(), &others);
        check_outcome(outcome == nullptr ? CURLE_FAILED_INIT : outcome->data.result);
        return std::move(body_);
    }

private:
    template <class Value>
    void set(CURLoption option, Value value) {
        if (const CURLcode code = curl_easy_setopt(easy_.get(), option, value); code != CURLE_OK) {
            fail(Code::file_unreadable, {}, concat("libcurl refused a setting: ", curl_easy_strerror(code)));
        }
    }

    static void check(CURLMcode code) {
        if (code != CURLM_OK) {
            fail(Code::file_unreadable, {}, concat("libcurl failed: ", curl_multi_strerror(code)));
        }
    }

    /// Does what can be done without waiting, and tells whether more remains.
    bool advance() {
        int running = 0;
        check(curl_multi_perform(multi_.get(), &running));
        return running > 0;
    }

    void check_stop() const {
        if (request_.stop_token.stop_requested()) {
            fail(Code::cancelled, {}, "the download was cancelled");
        }
    }

    void check_time() const {
        const auto has_passed = [](milliseconds limit, Clock::time_point since) {
            return limit.count() > 0 && std::chrono::duration_cast<milliseconds>(Clock::now() - since) >= limit;
        };
        if (has_passed(request_.stall_timeout, last_arrival_)) {
            fail(Code::timed_out, {},
                 concat("the download stalled: nothing came for ", request_.stall_timeout.count(), " ms, after ",
                        body_.size(), " bytes"));
        }
        if (has_passed(request_.timeout, start_)) {
            fail(Code::timed_out, {}, concat("the download took more than ", request_.timeout.count(), " ms"));
        }
    }

    void check_outcome(CURLcode code) const {
        if (header_bytes_ > most_header_bytes) {
            fail(Code::file_unreadable, {},
                 concat("the server sent more than ", most_header_bytes, " bytes of headers"));
        }
        long status = 0;
        curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &status);
        const bool has_answer = code == CURLE_OK || code == CURLE_HTTP_RETURNED_ERROR;
        if (has_answer && (status == 404 || status == 410)) {
            fail(Code::file_not_found, {}, concat("the server has no such file (HTTP ", status, ")"));
        }
        if (has_answer && status != 200 && status != 203) {
            fail(Code::file_unreadable, {}, concat("the server answered with HTTP ", status));
        }
        if (code == CURLE_PARTIAL_FILE || code == CURLE_RECV_ERROR || code == CURLE_GOT_NOTHING) {
            fail(Code::file_unreadable, {}, concat("the connection was cut after ", body_.size(), " bytes"));
        }
        if (code != CURLE_OK) {
            fail(code == CURLE_OPERATION_TIMEDOUT ? Code::timed_out : Code::file_unreadable, {},
                 concat("the download failed: ", error_text_[0] != 0 ? error_text_.data() : curl_easy_strerror(code)));
        }
    }

    void receive(std::span<const std::byte> piece) {
        check_stop();
        curl_off_t length = 0;
        curl_easy_getinfo(easy_.get(), CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
        const auto announced = static_cast<std::uint64_t>(std::max<curl_off_t>(length, 0));
        const std::uint64_t received = body_.size() + piece.size();
        detail::check_limit(std::max(announced, received), request_.max_bytes, "bytes", "max_file_bytes");
        body_.insert(body_.end(), piece.begin(), piece.end());
        if (request_.on_progress) {
            request_.on_progress(received, announced >= received ? announced : 0);  // Compressed bodies outgrow it.
        }
        last_arrival_ = Clock::now();
    }

    static std::size_t on_header(char* /*line*/, std::size_t /*one*/, std::size_t size, void* self) noexcept {
        Transfer& transfer = *static_cast<Transfer*>(self);
        transfer.last_arrival_ = Clock::now();
        transfer.header_bytes_ += size;
        return transfer.header_bytes_ <= most_header_bytes ? size : 0;  // Any other count ends the transfer.
    }

    static std::size_t on_body(char* bytes, std::size_t /*one*/, std::size_t size, void* self) noexcept {
        Transfer& transfer = *static_cast<Transfer*>(self);
        try {
            transfer.receive(std::as_bytes(std::span{bytes, size}));
            return size;
        } catch (...) {  // Nothing may unwind through libcurl.
            transfer.thrown_ = std::current_exception();
            return size == 0 ? 1 : 0;
        }
    }

    const Transport::Request& request_;
    Bytes body_;
    std::size_t header_bytes_ = 0;
    std::exception_ptr thrown_;
    std::array<char, CURL_ERROR_SIZE> error_text_{};
    Clock::time_point start_ = Clock::now();
    Clock::time_point last_arrival_ = start_;
    std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{curl_multi_init(), &curl_multi_cleanup};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy_{curl_easy_init(), &curl_easy_cleanup};
};

class CurlTransport final : public Transport {
public:
    [[nodiscard]] Result<Bytes> get(const Request& request) const override {
        const std::string address = detail::printable_url(request.url);
        return detail::guarded(detail::Report{address}, [&](detail::Report&) {
            if (!is_url(request.url) || request.url.find('\0') != std::string::npos) {
                fail(Code::invalid_argument, {}, "only http and https addresses are fetched");
            }
            // It counts its callers, so a host may call it too. Before libcurl 7.84 the two must not do so at once.
            static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
            if (started != CURLE_OK) {
                fail(Code::file_unreadable, {}, concat("libcurl can't start: ", curl_easy_strerror(started)));
            }
            return Transfer{request}.run();
        });
    }
};

}  // namespace

const Transport* http_transport() noexcept {
    static const CurlTransport transport;
    return &transport;
}

}  // namespace sinew
