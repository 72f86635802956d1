#include "readers/pack_choice.hpp"

#include "readers/file_kinds.hpp"
#include "readers/io/files.hpp"
#include "readers/io/model_path.hpp"
#include "readers/neighbours.hpp"
#include "readers/pack_files.hpp"
#include "src/report.hpp"

#include <algorithm>

namespace sinew::detail {
namespace {

using Paths = std::vector<std::string>;

std::string listed(const Paths& paths) {
    constexpr std::size_t most = 50;
    std::string text;
    for (std::size_t index = 0; index < std::min(paths.size(), most); ++index) {
        text += concat(index == 0 ? "\"" : ", \"", paths[index], '"');
    }
    return paths.size() > most ? concat(text, " and ", paths.size() - most, " more") : text;
}

/// The paths that `entry` is; or else spells; or else gives the name of; or else the stem of, which
/// for "bat.geo.json" may be "bat".
Paths named_by(const Paths& paths, std::string_view entry) {
    if (std::find(paths.begin(), paths.end(), entry) != paths.end()) {
        return {std::string{entry}};
    }
    using Part = std::string (*)(std::string_view);
    constexpr Part loose_file_name = [](std::string_view path) { return loose_name(name_of(path)); };
    constexpr Part loose_stem = [](std::string_view path) { return loose_name(file_stem(path)); };
    constexpr Part first_word = [](std::string_view path) {
        return loose_name(name_of(path).substr(0, name_of(path).find('.')));
    };
    const std::string wanted = spelling_free(entry);
    Paths found;
    for (const Part part : {Part{spelling_free}, loose_file_name, loose_stem, first_word}) {
        if (found.empty()) {
            std::copy_if(paths.begin(), paths.end(), std::back_inserter(found),
                         [&](const std::string& path) { return part(path) == wanted; });
        }
    }
    return found;
}

/// The first file that is of a neighbouring kind, with what it is. Empty if there is none.
std::string first_neighbour(const PackContents& pack, const Paths& paths) {
    constexpr std::size_t most_files = 16;
    constexpr std::uint64_t most_bytes = 64U << 20U;
    std::size_t files = 0;
    for (const std::string& path : paths) {
        if (is_junk(path) || is_readme(path) || is_media(path) || ++files > most_files) {
            continue;
        }
        const Result<Bytes> bytes = pack.files->read(path, most_bytes);
        if (const auto neighbour = describe_neighbour(bytes ? std::span{*bytes} : std::span<const std::byte>{}, path)) {
            return concat(quote(path), " is ", *neighbour);
        }
    }
    return {};
}

[[noreturn]] void fail_for_lack_of(std::string_view kind, const PackContents& pack) {
    // Some programs' projects are zips.
    if (const auto project = describe_neighbour({}, pack.name)) {
        fail(Code::unknown_format, {}, concat("this is ", *project));
    }
    const Paths all = pack.files->list();
    const std::string neighbour = first_neighbour(pack, all);
    fail(Code::unknown_format, {},
         concat("the pack has no ", kind, " in a format that Sinew reads; ", all.empty() ? "it is empty" : "it has ",
                listed(all), neighbour.empty() ? "" : ". ", neighbour));
}

std::string choose_one(const PackContents& pack, const Paths& paths, std::string_view entry, std::string_view kind) {
    const Paths found = entry.empty() ? paths : named_by(paths, entry);
    if (found.size() == 1) {
        return found.front();
    }
    if (found.size() > 1) {
        fail(Code::invalid_argument, {},
             concat("the pack has ", found.size(), ' ', kind, "s; name one of ", listed(found)));
    }
    if (!entry.empty() && pack.files->contains(entry)) {
        std::string path{entry};
        std::replace(path.begin(), path.end(), '\\', '/');
        return path;
    }
    if (!paths.empty()) {
        fail(Code::file_not_found, {}, concat("the pack has no ", kind, ' ', quote(entry), "; it has ", listed(paths)));
    }
    fail_for_lack_of(kind, pack);
}

std::string model_among(const PackContents& pack, std::string_view entry) {
    return choose_one(pack, pack.models, entry, "model");
}

Paths motions_among(const PackContents& pack, std::string_view entry) {
    if (entry.empty() && !pack.motions.empty()) {
        return pack.motions;
    }
    const bool is_motion = pack.models.empty() || (!pack.motions.empty() && named_by(pack.models, entry).empty()) ||
                           !named_by(pack.motions, entry).empty();
    return {is_motion ? choose_one(pack, pack.motions, entry, "motion") : model_among(pack, entry)};
}

}  // namespace

// A listing trusts extensions. Where that leaves no clear choice, one of them may be wrong.

std::string choose_model(const PackContents& pack, std::string_view entry, const ReadOptions& options) {
    const bool is_clear = (entry.empty() ? pack.models : named_by(pack.models, entry)).size() == 1;
    return is_clear ? model_among(pack, entry) : model_among(list_again_by_content(pack, options), entry);
}

Paths choose_motions(const PackContents& pack, std::string_view entry, const ReadOptions& options) {
    const bool is_clear = !(entry.empty() ? pack.motions : named_by(pack.motions, entry)).empty();
    return is_clear ? motions_among(pack, entry) : motions_among(list_again_by_content(pack, options), entry);
}

}  // namespace sinew::detail
