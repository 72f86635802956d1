#pragma once

#include "bindings/c/definitions.hpp"

#include <sinew/readers/pack.hpp>

namespace sinew::c {

/// A load's path and options, checked, and the ways to read what they name.
class Load {
public:
    Load(const char* path, const sinew_load_options* given);

    [[nodiscard]] const ReadOptions& read_options() const noexcept { return read_; }

    /// Whether any option only makes sense for one file.
    [[nodiscard]] bool is_of_one_file() const noexcept {
        return bytes_ || !fetching_.entry.empty() || !read_.model_name.empty() || !read_.texture_path.empty();
    }

    [[nodiscard]] Pack pack(Report& report) const;
    [[nodiscard]] ModelPtr model(Report& report) const;
    [[nodiscard]] std::vector<ClipPtr> clips(Report& report) const;

    /// The path, if it is one of the file system's or a URL.
    [[nodiscard]] std::optional<std::string_view> address() const;
    /// The bytes of a JSON definition, with the options to read them by.
    [[nodiscard]] std::pair<Bytes, ReadOptions> definition(Report& report) const;

private:
    /// The pack that was given, or else the zip in memory, if there is either.
    [[nodiscard]] std::optional<Pack> holder(Report& report) const;
    [[nodiscard]] std::string_view entry() const noexcept;

    const char* path_;
    std::optional<std::span<const std::byte>> bytes_;
    std::optional<Pack> pack_;
    ReadOptions read_;
    PackOptions fetching_;
    bool repairs_ = false;
};

[[nodiscard]] std::shared_ptr<const FileSource> make_host_files(const sinew_files& files);

}  // namespace sinew::c
