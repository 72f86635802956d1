#include "readers/address.hpp"

#include "readers/file_kinds.hpp"
#include "readers/host_readers.hpp"
#include "readers/io/data_url.hpp"
#include "readers/io/files.hpp"
#include "readers/io/native_path.hpp"
#include "readers/io/url_text.hpp"
#include "readers/pack_files.hpp"

#include <sinew/readers/io/folder_source.hpp>
#include <sinew/readers/io/zip_source.hpp>

#include <algorithm>

namespace sinew::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view library_model = "model.pmx";
constexpr std::string_view library_terms = "terms.txt";

/// A URL as people paste it, made fit to send: no fragment, and no raw space or foreign letter.
std::string tidy_url(std::string_view url) {
    std::string tidy;
    for (const char letter : url.substr(0, url.find('#'))) {
        const auto byte = static_cast<unsigned char>(letter);
        tidy += byte <= ' ' || byte >= 0x7F ? percent_encode({&letter, 1}) : concat(letter);
    }
    return tidy;
}

std::string name_for_messages(std::string_view address, const LoadSession& session) {
    const std::string& given = session.options().file_name;
    return given.empty() ? std::string{address} : given;
}

/// The terms that lie right beside a model. Its folder may hold anything, so some file's name must promise them.
std::string terms_beside(const std::string& folder) {
    std::vector<std::string> readmes;
    std::error_code error;
    for (fs::directory_iterator entry{native_path(folder.empty() ? "." : folder), error}, end; !error && entry != end;
         entry.increment(error)) {
        std::error_code ignored;
        if (std::string name = utf8_path(entry->path().filename());
            is_readme(name) && entry->is_regular_file(ignored)) {
            readmes.push_back(std::move(name));
        }
    }
    std::sort(readmes.begin(), readmes.end());
    return std::any_of(readmes.begin(), readmes.end(), promises_terms) ? choose_terms(FolderSource{folder}, readmes, {})
                                                                       : std::string{};
}

/// Makes a pack of a zip that is no format of the host's, and completes the origin of any other file.
// The parts come apart, as g++ 12 destroys a nested aggregate twice if a later initialiser throws.
Opened identify(Origin file, Bytes bytes, std::unique_ptr<const FileSource> source, LoadSession& session) {
    if (is_zip(bytes) && find_host_reader(bytes, session.options()) == nullptr) {
        session.discount_archive();
        return {.pack = list_zip(file.name, std::move(bytes), session.options())};
    }
    file.bytes = bytes;
    file.files = session.options().files != nullptr ? session.options().files : source.get();
    return {.file = std::move(file), .bytes = std::move(bytes), .source = std::move(source)};
}

Opened open_url(std::string_view address, LoadSession& session) {
    const std::string url = tidy_url(address);
    const std::size_t path_end = std::min(url.find('?'), url.size());
    const std::size_t folder_end = url.rfind('/', path_end);
    const std::string folder = url.substr(0, folder_end > url.find("//") + 1 ? folder_end : path_end);
    const std::string name = name_for_messages(printable_address(url), session);
    const auto get = [&](std::uint64_t most) { return session.get({.url = url, .max_bytes = most}); };
    return identify({.kind = Origin::Kind::url,
                     .name = name,
                     .root = printable_address(folder),
                     .terms = std::string{library_terms}},
                    Report{}.take(session.read(name, get)),
                    std::make_unique<const UrlSource>(folder + url.substr(path_end), &session), session);
}

Opened open_path(std::string_view path, LoadSession& session) {
    const std::string name = name_for_messages(path, session);
    std::error_code error;
    if (path.find('\0') == std::string_view::npos && fs::is_directory(native_path(path), error)) {
        return {.pack = list_pack(name, std::make_shared<const FolderSource>(path), session.options())};
    }
    const std::string folder = parent_folder(path);
    const bool needs_terms = session.pack_options().fetch_files.value_or(false) && session.options().files == nullptr;
    const auto read = [&](std::uint64_t most) { return read_file(path, most); };
    return identify({.name = name, .root = folder, .terms = needs_terms ? terms_beside(folder) : std::string{}},
                    Report{}.take(session.read(name, read)), std::make_unique<const FolderSource>(folder), session);
}

void check_id(std::string_view id) {
    const bool has_control = std::any_of(id.begin(), id.end(), [](unsigned char letter) { return letter < ' '; });
    if (has_control || id.find_first_of("/\\:") != std::string_view::npos ||
        id.find_first_not_of(". ") == std::string_view::npos) {
        fail(Code::path_refused, concat("character ", quote(id)),
             "an id must be the name of one folder in the library");
    }
}

}  // namespace

std::string printable_address(std::string_view address) {
    return is_url(address) ? percent_decode(printable_url(address)) : std::string{address};
}

Opened open_address(std::string_view address, LoadSession& session) {
    return is_url(address) ? open_url(address, session) : open_path(address, session);
}

Opened open_character(std::string_view base, std::string_view id, LoadSession& session) {
    check_id(id);
    Opened opened;
    std::string root = address_in(base, id);
    if (is_url(base)) {
        const std::string url = Report{}.take(UrlSource{tidy_url(base), nullptr}.url_of(id));
        opened.source = std::make_unique<const UrlSource>(url, &session);
        root = printable_address(url);
    } else {
        opened.source = std::make_unique<const FolderSource>(root);
    }
    const std::string name = address_in(root, library_model);
    opened.bytes =
        Report{}.take(session.read(name, [&](std::uint64_t most) { return opened.source->read(library_model, most); }));
    opened.file = {.kind = Origin::Kind::library,
                   .name = name,
                   .bytes = opened.bytes,
                   .files = opened.source.get(),
                   .root = root,
                   .terms = std::string{library_terms}};
    return opened;
}

}  // namespace sinew::detail
