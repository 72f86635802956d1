#include "bindings/c/load.hpp"

#include <sinew/readers/io/memory_source.hpp>

namespace sinew::c {
namespace {

/// The host's callbacks, as a source that finds paths as loosely as any other does.
class HostFiles final : public FileSource {
public:
    explicit HostFiles(const sinew_files& files) : files_(files) {
        if (files.measure == nullptr || files.read == nullptr) {
            fail(Code::invalid_argument, "files", "it needs both `measure` and `read`");
        }
        if (files.paths == nullptr && files.path_count != 0) {
            fail_null("paths");
        }
        for (const char* const given : std::span{files.paths, files.path_count}) {
            const std::string_view path = text(given, "a path of the files");
            const auto with_zero = std::as_bytes(std::span{path.data(), path.size() + 1});
            Report{path}.take(spellings_.add(path, {with_zero.begin(), with_zero.end()}));
        }
    }

    [[nodiscard]] Result<Bytes> read(std::string_view path, std::uint64_t max_bytes) const override {
        return detail::guarded(Report{path}, [&](Report& report) {
            const Bytes spelling = report.take(spellings_.read(path, UINT64_MAX));
            const auto* const listed = reinterpret_cast<const char*>(spelling.data());
            std::uint64_t count = 0;
            if (files_.measure(files_.user, listed, &count) == 0) {
                fail(Code::file_unreadable, {}, "the host could not measure it");
            }
            detail::check_limit(count, max_bytes, "bytes", "max_file_bytes");
            Bytes bytes(count);
            if (count != 0 && files_.read(files_.user, listed, bytes.data(), count) == 0) {
                fail(Code::file_unreadable, {}, "the host could not read it");
            }
            return bytes;
        });
    }

    [[nodiscard]] bool contains(std::string_view path) const override { return spellings_.contains(path); }
    [[nodiscard]] std::vector<std::string> list() const override { return spellings_.list(); }

private:
    sinew_files files_;       // Its paths are not kept.
    MemorySource spellings_;  // Each file's content is its path, as the host wrote it.
};

}  // namespace

std::shared_ptr<const FileSource> make_host_files(const sinew_files& files) {
    return std::make_shared<const HostFiles>(files);
}

}  // namespace sinew::c
