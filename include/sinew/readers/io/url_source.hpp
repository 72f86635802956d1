#pragma once

#include <sinew/core/file_source.hpp>
#include <sinew/core/limits.hpp>

#include <chrono>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

namespace sinew {

/// Fetches URLs: `http_transport()`, or the host's own. Calls may come from several threads at once.
class SINEW_API Transport {
public:
    /// Told the bytes received so far and those expected in all, or 0 if that is not known.
    using Progress = std::function<void(std::uint64_t received, std::uint64_t expected)>;

    struct Request {
        std::string url{};  ///< Percent-encoded already.
        std::uint64_t max_bytes = Limits{}.max_file_bytes;
        std::chrono::milliseconds timeout{300'000};       ///< For the whole transfer. 0 is no limit.
        std::chrono::milliseconds stall_timeout{30'000};  ///< For a time in which nothing arrives. 0 is no limit.
        std::stop_token stop_token{};
        Progress on_progress{};  ///< Optional. Called on the thread that called `get`.
    };

    virtual ~Transport() = default;

    /// Blocks until the whole body has come. The errors are `Code::file_not_found` (404 or 410),
    /// `limit_exceeded`, `timed_out`, `cancelled` and, for any other failure, `file_unreadable`.
    [[nodiscard]] virtual Result<Bytes> get(const Request& request) const = 0;
};

/// Whether the text starts with `http://` or `https://`, in any case.
[[nodiscard]] SINEW_API bool is_url(std::string_view text) noexcept;

/// What a `UrlSource` puts in each `Transport::Request`.
struct UrlOptions {
    std::chrono::milliseconds timeout = Transport::Request{}.timeout;
    std::chrono::milliseconds stall_timeout = Transport::Request{}.stall_timeout;
    std::stop_token stop_token{};
    Transport::Progress on_progress{};
};

/// The files below a base address. A path may have either separator and stray spaces, but its letter
/// case must be the server's. One that is absolute or leaves the base gives `Code::path_refused`,
/// and no request. Any thread may use it.
class SINEW_API UrlSource final : public FileSource {
public:
    /// `base_url` names a folder, with or without a last `/`, and is percent-encoded already. Its
    /// query, if any, goes with every request. `transport` must outlive the source; if it is null,
    /// reading gives `Code::unsupported`.
    UrlSource(std::string_view base_url, const Transport* transport, UrlOptions options = {});

    /// The address of a file. Each part of the path is trimmed and percent-encoded on its own.
    [[nodiscard]] Result<std::string> url_of(std::string_view path) const;

    /// Makes one request each time.
    [[nodiscard]] Result<Bytes> read(std::string_view path, std::uint64_t max_bytes) const override;

    /// Whether the path names something below the base. It makes no request, so `read` may still
    /// find nothing there.
    [[nodiscard]] bool contains(std::string_view path) const override;

private:
    std::string folder_;  // Has no last slash.
    std::string query_;   // With its question mark, or empty.
    const Transport* transport_;
    UrlOptions options_;
};

}  // namespace sinew
