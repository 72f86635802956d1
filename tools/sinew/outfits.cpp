#include "tools/sinew/outfits.hpp"

#include "readers/io/files.hpp"
#include "readers/io/native_path.hpp"
#include "src/text.hpp"

#include <sinew/readers/definitions/outfit.hpp>

#include <algorithm>
#include <fstream>

namespace sinew::cli {

using detail::concat;

bool is_outfit_file(std::string_view address) {
    constexpr std::streamsize most_searched = 1 << 18;
    const std::filesystem::path path = detail::native_path(address);
    if (std::error_code error; !std::filesystem::is_regular_file(path, error)) {
        return false;
    }
    std::string start(most_searched, '\0');
    std::ifstream file{path, std::ios::binary};
    start.resize(static_cast<std::size_t>(file.read(start.data(), most_searched).gcount()));
    return is_outfit(std::as_bytes(std::span{start}));
}

Part& add_part(Outfit& outfit, std::string_view address) {
    const std::string stem = detail::file_stem(address.substr(0, address.find_last_not_of('/') + 1));
    Part part;
    part.source = address;
    part.name = stem;
    const auto has_name = [&](const Part& other) { return other.name == part.name; };
    for (int number = 2; std::any_of(outfit.parts.begin(), outfit.parts.end(), has_name); ++number) {
        part.name = concat(stem, '_', number);
    }
    return outfit.parts.emplace_back(std::move(part));
}

std::vector<Diagnostic> unmatched_bones(const Assembly& assembly) {
    std::vector<Diagnostic> warnings;
    for (const PieceMap& piece : assembly.pieces) {
        std::string names;
        for (const std::string& bone : piece.unmatched_bones) {
            names += concat(names.empty() ? "" : ", ", detail::quote(bone));
        }
        if (!names.empty()) {
            Diagnostic& warning = warnings.emplace_back();
            warning.code = Code::unknown_name;
            warning.place = concat("part ", detail::quote(piece.name));
            warning.cause = concat("these bones match none of the body's, and stay its own: ", names);
        }
    }
    return warnings;
}

}  // namespace sinew::cli
