#pragma once

#include <sinew/core/file_source.hpp>

#include <string>
#include <string_view>
#include <vector>

// What the files of a pack are for, other than its models and motions.

namespace sinew::detail {

/// Hidden files and backups.
[[nodiscard]] bool is_junk(std::string_view path);

/// Images, sounds and films, by their extension.
[[nodiscard]] bool is_media(std::string_view path);

/// Media, and the other large files that lie beside a model, by their extension.
[[nodiscard]] bool is_known_data(std::string_view path);

/// Whether the file's name says that it is for people to read.
[[nodiscard]] bool is_readme(std::string_view path);

/// Whether it is called terms, licence, readme or the like.
[[nodiscard]] bool promises_terms(std::string_view path);

/// The readme likeliest to hold the terms of the model in `folder`, or nothing.
[[nodiscard]] std::string choose_terms(const FileSource& files, const std::vector<std::string>& readmes,
                                       std::string_view folder);

}  // namespace sinew::detail
