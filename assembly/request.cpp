#include "assembly/request.hpp"

#include "src/lookup.hpp"

#include <algorithm>

namespace sinew::detail {
namespace {

/// Each part is fitted to all that is beneath it, and each name or region is looked for in a whole model.
void check_size(const Outfit& outfit) {
    const auto check = [](std::size_t count, std::size_t most, std::string_view what) {
        if (count > most) {
            fail(Code::limit_exceeded, "outfit", concat("it has ", count, ' ', what, ", but the most is ", most));
        }
    };
    constexpr std::size_t most_parts = 256;
    constexpr std::size_t most_names = 4096;
    constexpr std::size_t most_affixes = 256;

    check(outfit.parts.size(), most_parts, "parts");
    std::size_t names = outfit.hidden.size() + outfit.body.regions.size();
    for (const Part& part : outfit.parts) {
        names += part.hides.size() + part.regions.size();
        check(part.bones.names.prefixes.size() + part.bones.names.suffixes.size(), most_affixes,
              "prefixes and suffixes in one part");
    }
    check(names, most_names, "regions and hidden names");
}

const Source& require_source(std::span<const Source> sources, const std::string& key, std::string_view user) {
    const auto found =
        std::find_if(sources.begin(), sources.end(), [&](const Source& each) { return each.key == key; });
    if (found == sources.end()) {
        std::vector<std::string_view> keys;
        for (const Source& source : sources) {
            keys.emplace_back(source.key);
        }
        fail_unknown(std::string{user}, "source", key, keys);
    }
    if (!found->model) {
        fail(Code::invalid_argument, "source " + quote(key), "its model is null");
    }
    return *found;
}

/// Calls `visit` with each name by which something of the piece can be hidden.
template <class Visit>
void for_each_region_name(const RequestedPiece& piece, const Visit& visit) {
    const auto visit_all = [&visit](const auto& items) {
        for (const auto& item : items) {
            visit(std::string_view{item.name});
        }
    };
    visit_all(piece.regions);
    visit_all(piece.model().mesh().sections);
    visit_all(piece.model().materials());
}

/// False if the piece has nothing of that name.
bool hide(RequestedPiece& piece, std::string_view name) {
    bool is_known = false;
    for_each_region_name(piece, [&](std::string_view known) { is_known = is_known || known == name; });
    if (is_known) {
        piece.hidden.push_back(name);
    }
    return is_known;
}

/// "part/region" is a part's, and all else the body's.
void hide_in_outfit(std::span<RequestedPiece> pieces, std::string_view name) {
    for (RequestedPiece& piece : pieces.subspan(1)) {
        const std::size_t length = piece.name().size();
        if (name.starts_with(piece.name()) && name.substr(length).starts_with('/') &&
            hide(piece, name.substr(length + 1))) {
            return;
        }
    }
    if (!hide(pieces.front(), name)) {
        std::vector<std::string> names;
        for (const RequestedPiece& piece : pieces) {
            for_each_region_name(piece, [&](std::string_view known) {
                names.push_back(concat(piece.name(), piece.part == nullptr ? "" : "/", known));
            });
        }
        fail_unknown("hidden", "region", name, std::vector<std::string_view>{names.begin(), names.end()});
    }
}

void add_part(std::vector<RequestedPiece>& pieces, const Part& part, std::span<const Source> sources, Report& report) {
    const RequestedPiece added{&require_source(sources, part.source, "part"), &part, part.sections, part.regions};
    for (const RequestedPiece& earlier : pieces) {
        if (earlier.part != nullptr && earlier.name() == added.name()) {
            fail(Code::invalid_argument, added.place(), "an earlier part has this name; give one of them another");
        }
    }
    for (const std::string& name : part.hides) {
        bool is_found = false;
        for (RequestedPiece& beneath : pieces) {
            is_found = hide(beneath, name) || is_found;
        }
        if (!is_found) {
            report.warn(Code::unknown_name, added.place(),
                        concat("it hides ", quote(name), ", but nothing beneath it has such a region"));
        }
    }
    pieces.push_back(added);
}

}  // namespace

std::string_view RequestedPiece::name() const noexcept {
    if (part == nullptr) {
        return {};
    }
    return part->name.empty() ? part->source : part->name;
}

std::string RequestedPiece::place() const {
    return part == nullptr ? "body " + quote(source->key) : "part " + quote(name());
}

Request make_request(const Outfit& outfit, std::span<const Source> sources, Report& report) {
    check_size(outfit);
    Request request{.settings = outfit.settings};
    request.pieces.reserve(outfit.parts.size() + 1);
    request.pieces.push_back(
        {&require_source(sources, outfit.body.source, "body"), nullptr, outfit.body.sections, outfit.body.regions});
    for (const Part& part : outfit.parts) {
        add_part(request.pieces, part, sources, report);
    }
    for (const std::string& name : outfit.hidden) {
        hide_in_outfit(request.pieces, name);
    }
    for (RequestedPiece& piece : request.pieces) {
        std::sort(piece.hidden.begin(), piece.hidden.end());
        piece.hidden.erase(std::unique(piece.hidden.begin(), piece.hidden.end()), piece.hidden.end());
    }
    return request;
}

}  // namespace sinew::detail
