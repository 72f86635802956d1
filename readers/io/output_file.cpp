#include "readers/io/output_file.hpp"

#include "readers/io/native_path.hpp"
#include "src/report.hpp"

#include <cerrno>
#include <fstream>
#include <random>

namespace sinew::detail {
namespace {

namespace fs = std::filesystem;

std::error_code write_bytes(const fs::path& path, std::span<const std::byte> bytes) {
    errno = 0;
    std::ofstream file{path, std::ios::binary};
    file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    file.close();
    return file ? std::error_code{} : std::error_code{errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code replace_file(const fs::path& path, std::span<const std::byte> bytes) {
    std::error_code ignored;
    // A link stays, and the file that it names is replaced.
    const fs::path linked = fs::canonical(path, ignored);
    const fs::path& target = linked.empty() ? path : linked;
    const fs::path temporary = target.parent_path() / concat(".sinew-", std::random_device{}(), ".part");
    std::error_code error = write_bytes(temporary, bytes);
    if (!error) {
        fs::rename(temporary, target, error);
    }
    fs::remove(temporary, ignored);
    return error;
}

}  // namespace

void write_file(std::string_view path, std::span<const std::byte> bytes) {
    const fs::path target = native_path(path);
    std::error_code ignored;
    const bool is_stream = fs::is_other(fs::status(target, ignored));
    if (const std::error_code error = is_stream ? write_bytes(target, bytes) : replace_file(target, bytes)) {
        throw Failure{{.code = Code::file_unreadable,
                       .file = std::string{path},
                       .cause = concat("it can't be written: ", error.message())}};
    }
}

}  // namespace sinew::detail
