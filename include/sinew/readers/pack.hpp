#pragma once

#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>
#include <sinew/readers/pack_options.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sinew {

namespace detail {
struct PackContents;
}

/// A folder or zip of models, motions and their files, as people download them. Open one to see what
/// it holds, or to load several things from one download. Copies share it, and any thread may use one.
class SINEW_API Pack {
public:
    /// A folder, a zip, or the URL of a zip.
    [[nodiscard]] static Result<Pack> open(std::string_view address, const ReadOptions& options = {},
                                           const PackOptions& pack_options = {});

    /// These take the pack's name in messages from `options.file_name`.
    [[nodiscard]] static Result<Pack> from_zip(Bytes archive, const ReadOptions& options = {});
    [[nodiscard]] static Result<Pack> from_source(std::shared_ptr<const FileSource> files,
                                                  const ReadOptions& options = {});

    /// Sorted paths in `files()`. Hidden files and backups are left out. Files in a host's format are
    /// among them if its reader was given when the pack was opened.
    [[nodiscard]] const std::vector<std::string>& models() const noexcept;
    [[nodiscard]] const std::vector<std::string>& motions() const noexcept;
    [[nodiscard]] const std::vector<std::string>& readmes() const noexcept;

    [[nodiscard]] const FileSource& files() const noexcept;

    /// As `sinew::load_model` and `sinew::load_clips`. An `entry` stands in for `pack_options.entry`.
    [[nodiscard]] Result<ModelPtr> load_model(std::string_view entry = {}, const ReadOptions& options = {},
                                              const PackOptions& pack_options = {}) const;
    [[nodiscard]] Result<std::vector<ClipPtr>> load_clips(std::string_view entry = {}, const ReadOptions& options = {},
                                                          const PackOptions& pack_options = {}) const;

private:
    explicit Pack(detail::PackContents contents);

    std::shared_ptr<const detail::PackContents> contents_;
};

}  // namespace sinew
