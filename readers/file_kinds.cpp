#include "readers/file_kinds.hpp"

#include "readers/io/model_path.hpp"
#include "readers/io/text_decoding.hpp"
#include "readers/pack_files.hpp"
#include "src/text.hpp"
#include "src/tolerating.hpp"

#include <algorithm>
#include <initializer_list>
#include <tuple>

namespace sinew::detail {
namespace {

/// Bounds on the readmes that are searched for the words of terms.
constexpr std::size_t most_searched_readmes = 16;
constexpr std::uint64_t most_searched_bytes = 256U << 10U;

bool holds_any(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::any_of(words.begin(), words.end(),
                       [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

bool has_extension(std::string_view path, std::initializer_list<std::string_view> extensions) {
    return std::find(extensions.begin(), extensions.end(), extension_of(path)) != extensions.end();
}

/// How surely a file's name promises the terms: from 0, not at all, to 3.
int terms_rank(std::string_view path) {
    const std::string name = loose_name(name_of(path));
    if (holds_any(name, {"terms", "規約", "规约", "条款", "規則", "规则"})) {
        return 3;
    }
    if (holds_any(name, {"license", "licence", "copying", "ライセンス"})) {
        return 2;
    }
    return holds_any(name, {"readme", "read me", "read_me", "ｒｅａｄｍｅ", "りーどみー", "れあどめ", "読", "説明",
                            "说明", "必读"})
               ? 1
               : 0;
}

bool speaks_of_terms(const FileSource& files, std::string_view path) {
    const Result<Bytes> bytes = files.read(path, most_searched_bytes);
    return succeeded(bytes) && holds_any(ascii_lower(decode_unknown_text(*bytes)),
                                         {"license", "licence", "terms of", "redistribut", "commercial", "規約",
                                          "再配布", "商用", "禁止", "二次配布", "授权"});
}

}  // namespace

bool is_junk(std::string_view path) {
    return holds_any(concat('/', path), {"/.", macos_folder}) || path.ends_with('~') ||
           has_extension(path, {".bak", ".old", ".orig", ".tmp", ".db", ".ini"});
}

bool is_media(std::string_view path) {
    return has_extension(path, {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".dds", ".gif", ".sph", ".spa", ".psd",
                                ".webp", ".ktx2", ".wav", ".mp3", ".mp4", ".ogg"});
}

bool is_known_data(std::string_view path) {
    return is_media(path) || has_extension(path, {".bin", ".zip", ".blend", ".fbx"});
}

bool is_readme(std::string_view path) {
    return !is_junk(path) && (has_extension(path, {".txt", ".md"}) ||
                              (has_extension(path, {"", ".htm", ".html"}) && terms_rank(path) > 0));
}

bool promises_terms(std::string_view path) { return terms_rank(path) > 0; }

std::string choose_terms(const FileSource& files, const std::vector<std::string>& readmes, std::string_view folder) {
    std::string best;
    std::tuple<bool, bool, bool, std::size_t, int> best_score;
    std::size_t searched = 0;
    for (const std::string& path : readmes) {
        const int rank = terms_rank(path);
        const std::string_view place = folder_of(path);
        const bool is_above = folder.starts_with(place);
        // One in a folder beside the model's is another model's, and one below it may be a part's.
        if (!is_above && (rank == 0 || !place.starts_with(folder))) {
            continue;
        }
        const bool is_named_so = rank >= 2;
        const bool holds_terms =
            is_named_so || (readmes.size() > 1 && ++searched <= most_searched_readmes && speaks_of_terms(files, path));
        const std::tuple score{is_above && (rank > 0 || holds_terms), is_named_so, holds_terms,
                               is_above ? place.size() : 0, rank};
        if (best.empty() || score > best_score) {
            best = path;
            best_score = score;
        }
    }
    return best;
}

}  // namespace sinew::detail
