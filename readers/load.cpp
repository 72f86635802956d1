#include <sinew/readers/load.hpp>

#include "readers/address.hpp"
#include "readers/file_kinds.hpp"
#include "readers/io/budget.hpp"
#include "readers/io/footprint.hpp"
#include "readers/pack_choice.hpp"
#include "readers/pack_files.hpp"

#include <sinew/readers/character.hpp>
#include <sinew/readers/pack.hpp>

namespace sinew {
namespace {

using detail::LoadSession;
using detail::Opened;
using detail::Origin;
using detail::PackContents;
using detail::Report;

template <class Value>
using Step = Value (*)(const Origin&, LoadSession&, Report&);

/// Runs `work` as one load. What goes wrong in no file of its own is said of `name`.
template <class Work>
auto in_session(std::string_view name, const ReadOptions& options, const PackOptions& pack_options, const Work& work) {
    LoadSession session{options, pack_options};
    std::string printable;  // Outlives the report, which points to it.
    return detail::guarded(Report{}, [&](Report& report) {
        printable = options.file_name.empty() ? detail::printable_address(name) : options.file_name;
        report = Report{printable, options.strict};
        return work(session, report);
    });
}

template <class Value>
Value from_entry(Step<Value> step, const PackContents& pack, const std::string& path, LoadSession& session,
                 Report& report) {
    const std::string name = detail::address_in(pack.name, path);
    const Bytes bytes =
        report.take(session.read(name, [&](std::uint64_t most) { return pack.files->read(path, most); }));
    const std::string folder{detail::folder_of(path)};
    return step({.kind = Origin::Kind::pack,
                 .name = name,
                 .bytes = bytes,
                 .files = pack.files.get(),
                 .root = pack.name,
                 .folder = folder,
                 .terms = detail::choose_terms(*pack.files, pack.readmes, folder),
                 .archive_size = pack.archive_size},
                session, report);
}

ModelPtr model_in(const PackContents& pack, std::string_view entry, LoadSession& session, Report& report) {
    return from_entry(detail::model_at, pack, detail::choose_model(pack, entry, session.options()), session, report);
}

std::vector<ClipPtr> clips_in(const PackContents& pack, std::string_view entry, LoadSession& session, Report& report) {
    const std::vector<std::string> paths = detail::choose_motions(pack, entry, session.options());
    session.expect(paths.size());
    // Each file has a budget of its own, and there may be many.
    detail::Budget budget{session.options().limits, pack.archive_size.value_or(UINT64_MAX)};
    std::vector<ClipPtr> clips;
    for (const std::string& path : paths) {
        for (const ClipPtr& clip : from_entry(detail::clips_at, pack, path, session, report)) {
            budget.claim(detail::footprint(*clip), [&] { return detail::concat("motion ", detail::quote(path)); });
            clips.push_back(clip);
        }
    }
    return clips;
}

template <class Value, class PackStep>
Result<Value> from_address(Step<Value> step, PackStep pack_step, std::string_view address, const ReadOptions& options,
                           const PackOptions& pack_options) {
    return in_session(address, options, pack_options, [&](LoadSession& session, Report& report) {
        const Opened opened = detail::open_address(address, session);
        if (opened.pack) {
            return pack_step(*opened.pack, pack_options.entry, session, report);
        }
        if (!pack_options.entry.empty()) {
            detail::fail(
                Code::invalid_argument, {},
                detail::concat("this is one file, not a pack that could hold ", detail::quote(pack_options.entry)));
        }
        return step(opened.file, session, report);
    });
}

template <class Value>
Result<Value> from_memory(Step<Value> step, std::span<const std::byte> bytes, const ReadOptions& options) {
    return in_session({}, options, {}, [&](LoadSession& session, Report& report) {
        return step({.name = options.file_name, .bytes = bytes, .files = options.files}, session, report);
    });
}

}  // namespace

Result<ModelPtr> load_model(std::string_view address, const ReadOptions& options, const PackOptions& pack_options) {
    return from_address(detail::model_at, model_in, address, options, pack_options);
}

Result<std::vector<ClipPtr>> load_clips(std::string_view address, const ReadOptions& options,
                                        const PackOptions& pack_options) {
    return from_address(detail::clips_at, clips_in, address, options, pack_options);
}

Result<ModelPtr> read_model(std::span<const std::byte> bytes, const ReadOptions& options) {
    return from_memory(detail::model_at, bytes, options);
}

Result<std::vector<ClipPtr>> read_clips(std::span<const std::byte> bytes, const ReadOptions& options) {
    return from_memory(detail::clips_at, bytes, options);
}

Result<ModelPtr> CharacterLibrary::load(std::string_view id, const ReadOptions& options,
                                        const PackOptions& pack_options) const {
    return in_session(base_, options, pack_options, [&](LoadSession& session, Report& report) {
        return detail::model_at(detail::open_character(base_, id, session).file, session, report);
    });
}

Pack::Pack(PackContents contents) : contents_(std::make_shared<const PackContents>(std::move(contents))) {}

Result<Pack> Pack::open(std::string_view address, const ReadOptions& options, const PackOptions& pack_options) {
    return in_session(address, options, pack_options, [&](LoadSession& session, Report&) {
        Opened opened = detail::open_address(address, session);
        if (!opened.pack) {
            detail::fail(Code::unknown_format, {}, "this is neither a folder nor a zip");
        }
        return Pack{*std::move(opened.pack)};
    });
}

Result<Pack> Pack::from_zip(Bytes archive, const ReadOptions& options) {
    return detail::guarded(Report{options.file_name}, [&](Report&) {
        return Pack{detail::list_zip(options.file_name, std::move(archive), options)};
    });
}

Result<Pack> Pack::from_source(std::shared_ptr<const FileSource> files, const ReadOptions& options) {
    return detail::guarded(Report{options.file_name}, [&](Report&) {
        if (!files) {
            detail::fail(Code::invalid_argument, {}, "the file source is null");
        }
        return Pack{detail::list_pack(options.file_name, std::move(files), options)};
    });
}

const std::vector<std::string>& Pack::models() const noexcept { return contents_->models; }
const std::vector<std::string>& Pack::motions() const noexcept { return contents_->motions; }
const std::vector<std::string>& Pack::readmes() const noexcept { return contents_->readmes; }
const FileSource& Pack::files() const noexcept { return *contents_->files; }

Result<ModelPtr> Pack::load_model(std::string_view entry, const ReadOptions& options,
                                  const PackOptions& pack_options) const {
    return in_session(contents_->name, options, pack_options, [&](LoadSession& session, Report& report) {
        return model_in(*contents_, entry.empty() ? pack_options.entry : entry, session, report);
    });
}

Result<std::vector<ClipPtr>> Pack::load_clips(std::string_view entry, const ReadOptions& options,
                                              const PackOptions& pack_options) const {
    return in_session(contents_->name, options, pack_options, [&](LoadSession& session, Report& report) {
        return clips_in(*contents_, entry.empty() ? pack_options.entry : entry, session, report);
    });
}

}  // namespace sinew
