#include <sinew/readers/io/url_source.hpp>

#include "readers/io/model_path.hpp"
#include "readers/io/url_text.hpp"
#include "src/report.hpp"

#include <utility>

namespace sinew {

bool is_url(std::string_view text) noexcept {
    const std::string start = detail::ascii_lower(text.substr(0, 8));  // Short enough not to allocate.
    return start.starts_with("http://") || start.starts_with("https://");
}

UrlSource::UrlSource(std::string_view base_url, const Transport* transport, UrlOptions options)
    : transport_(transport), options_(std::move(options)) {
    base_url = base_url.substr(0, base_url.find('#'));
    const std::string_view folder = base_url.substr(0, base_url.find('?'));
    query_ = base_url.substr(folder.size());
    folder_ = folder.substr(0, folder.find_last_not_of('/') + 1);
}

Result<std::string> UrlSource::url_of(std::string_view path) const {
    return detail::guarded(detail::Report{path}, [&](detail::Report&) {
        // With no host in the base, the path's first name would become the host.
        if (folder_.find("://") == std::string::npos) {
            detail::fail(Code::invalid_argument, {}, "the base address needs a scheme and a host");
        }
        std::string url = folder_;
        for (const std::string_view name : detail::split_model_path(path)) {
            url.append("/").append(detail::percent_encode(detail::trim_spaces(name)));
        }
        if (url == folder_) {
            detail::fail(Code::file_not_found, {}, "the path names no file");
        }
        return url + query_;
    });
}

Result<Bytes> UrlSource::read(std::string_view path, std::uint64_t max_bytes) const {
    return detail::guarded(detail::Report{path}, [&](detail::Report& report) {
        const std::string url = report.take(url_of(path));
        const std::string place = detail::printable_url(url);
        if (transport_ == nullptr) {
            detail::fail(Code::unsupported, place, "a URL needs a transport, such as sinew::http_transport()");
        }
        if (options_.stop_token.stop_requested()) {
            detail::fail(Code::cancelled, place, "the download was cancelled");
        }
        Result<Bytes> body = transport_->get(
            {url, max_bytes, options_.timeout, options_.stall_timeout, options_.stop_token, options_.on_progress});
        if (!body) {
            const std::string_view hint = "; letter case may be the cause, since a server can't be searched";
            const Diagnostic& error = body.error();
            detail::fail(error.code, place,
                         detail::concat(error.cause, error.code == Code::file_not_found ? hint : ""));
        }
        detail::check_limit(body->size(), max_bytes, "bytes", "max_file_bytes", place);
        return report.take(std::move(body));
    });
}

bool UrlSource::contains(std::string_view path) const { return static_cast<bool>(url_of(path)); }

}  // namespace sinew
