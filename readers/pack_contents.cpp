#include "readers/pack_contents.hpp"

#include "readers/archive_limits.hpp"
#include "readers/file_kinds.hpp"
#include "readers/formats.hpp"
#include "readers/pack_files.hpp"
#include "src/tolerating.hpp"

#include <sinew/readers/io/zip_source.hpp>

#include <algorithm>

namespace sinew::detail {
namespace {

using Paths = std::vector<std::string>;

/// How hard a listing looks into files, and the most that it reads for that.
struct Scrutiny {
    bool trusts_extensions = true;
    std::uint64_t bytes_of_each = 0;
    std::uint64_t bytes_in_all = 0;
};
constexpr Scrutiny quick{.trusts_extensions = true, .bytes_of_each = 16U << 20U, .bytes_in_all = 64U << 20U};
constexpr Scrutiny thorough{.trusts_extensions = false, .bytes_of_each = 256U << 20U, .bytes_in_all = 512U << 20U};

/// The models of a zip that have a say in its encoding.
constexpr std::size_t most_voting_models = 4;

/// Returns `work(options, files)` for a look at one file of the pack, which counts towards no load.
template <class Work>
auto try_out(const PackContents& pack, const std::string& path, const ReadOptions& given, const Work& work) {
    const Limits limits = ArchiveLimits{given.limits, pack.archive_size}.limits();
    ReadOptions options{.file_name = path, .limits = limits, .readers = given.readers};
    const PackOptions pack_options;
    LoadSession session{options, pack_options};
    const PackFiles files{*pack.files, pack.name, folder_of(path), session};
    options.files = &files;
    return work(options, files);
}

struct Resolved {
    std::size_t found = 0;
    std::size_t missing = 0;
};

void count_resolved(std::string_view name, const ReadOptions& options, const PackFiles& files, Resolved& count) {
    const Result<ModelPtr> model = guarded(
        Report{}, [&](Report& report) { return parse_model(*report.take(files.fetch(name)), options, report); });
    if (!succeeded(model)) {
        ++count.missing;  // Perhaps for want of a buffer. Loading it will tell why.
        return;
    }
    ++count.found;
    for (const Texture& texture : (*model)->textures()) {
        ++(texture.bytes || files.contains(texture.path) ? count.found : count.missing);
    }
}

Resolved count_resolved(const PackContents& pack, const ReadOptions& given) {
    Resolved count;
    for (const std::string& path : std::span{pack.models}.first(std::min(pack.models.size(), most_voting_models))) {
        try_out(pack, path, given, [&](const ReadOptions& options, const PackFiles& files) {
            count_resolved(name_of(path), options, files, count);
        });
    }
    return count;
}

PackContents sort_files(PackContents pack, const ReadOptions& options, const Scrutiny& scrutiny) {
    Paths paths = pack.files->list();
    std::erase_if(paths, is_junk);
    std::sort(paths.begin(), paths.end());
    std::uint64_t allowance =
        std::min(scrutiny.bytes_in_all, ArchiveLimits{options.limits, pack.archive_size}.most_searched());
    const auto look_inside = [&](const std::string& path) {
        const std::uint64_t most = std::min({allowance, scrutiny.bytes_of_each, options.limits.max_file_bytes});
        const Result<Bytes> bytes = pack.files->read(path, most);
        if (!succeeded(bytes)) {
            return FileKind::unknown;
        }
        allowance -= std::min<std::uint64_t>(bytes->size(), most);
        return try_out(pack, path, options,
                       [&](const ReadOptions& own, const PackFiles&) { return kind_by_content(*bytes, own); });
    };
    for (std::string& path : paths) {
        FileKind kind = kind_by_extension(extension_of(path));
        const bool is_told = kind != FileKind::unknown || is_known_data(path);
        if (allowance > 0 && (scrutiny.trusts_extensions ? !is_told : !is_media(path))) {
            const FileKind content = look_inside(path);
            kind = content == FileKind::unknown ? kind : content;
        }
        if (kind != FileKind::unknown) {
            (kind == FileKind::model ? pack.models : pack.motions).push_back(std::move(path));
        } else if (is_readme(path)) {
            pack.readmes.push_back(std::move(path));
        }
    }
    return pack;
}

}  // namespace

PackContents list_pack(std::string_view name, std::shared_ptr<const FileSource> files, const ReadOptions& options) {
    return sort_files({.name = std::string{name}, .files = std::move(files)}, options, quick);
}

PackContents list_again_by_content(const PackContents& pack, const ReadOptions& options) {
    return sort_files({.name = pack.name, .files = pack.files, .archive_size = pack.archive_size}, options, thorough);
}

PackContents list_zip(std::string_view name, Bytes archive, const ReadOptions& options) {
    const std::uint64_t size = archive.size();
    const ZipSource zip = Report{}.take(ZipSource::open(std::move(archive), options.limits));
    const std::vector<NameEncoding> encodings = zip.possible_encodings();
    PackContents best;
    std::size_t most_found = 0;
    for (const NameEncoding encoding : encodings) {
        auto files = std::make_shared<const ZipSource>(zip.with_encoding(encoding));
        PackContents pack =
            sort_files({.name = std::string{name}, .files = std::move(files), .archive_size = size}, options, quick);
        const Resolved count = encodings.size() == 1 ? Resolved{} : count_resolved(pack, options);
        if (!best.files || count.found > most_found) {
            best = std::move(pack);
            most_found = count.found;
        }
        if (count.missing == 0) {
            break;
        }
    }
    return best;
}

}  // namespace sinew::detail
