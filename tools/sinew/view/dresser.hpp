#pragma once

#include "tools/sinew/selection.hpp"
#include "tools/sinew/view/file_watch.hpp"

#include <sinew/assembly/cache.hpp>

#include <map>
#include <set>

namespace sinew::cli::view {

/// What the user has made of the outfit. It outlasts a reload of the outfit's file.
struct Alterations {
    struct Added {
        std::string address{};
        std::string bone{};  ///< To mount it under. Empty: it is a garment.
    };

    std::vector<Added> added{};
    std::set<std::string> taken_off{};     ///< Parts, by name.
    std::map<std::string, bool> hidden{};  ///< By the names of `Outfit::hidden`, which these overrule.
};

/// Makes the viewer's model from an outfit file, or from a model as the body, and keeps its sources up to date.
class Dresser {
public:
    /// Opens nothing yet. The texts that `options` points to must outlive it.
    Dresser(std::string_view address, OpenOptions options);

    /// The model, with all its warnings. The alterations are kept only if it succeeds.
    [[nodiscard]] Result<ModelPtr> dress(Alterations alterations);
    /// As `dress`, if any file has changed. A file that can't be read is an error, and its old content stays.
    [[nodiscard]] std::optional<Result<ModelPtr>> reload();

    [[nodiscard]] const Alterations& alterations() const noexcept { return alterations_; }
    /// As altered, but with the parts that are taken off.
    [[nodiscard]] const Outfit& outfit() const noexcept { return outfit_; }
    /// The regions and sections of the pieces that are worn, as `Outfit::hidden` names them.
    [[nodiscard]] const std::vector<std::string>& regions() const noexcept { return regions_; }
    [[nodiscard]] AssemblyCacheCounts cache_counts() const noexcept { return cache_.counts(); }

private:
    struct Loaded {
        Source source{};
        std::vector<Diagnostic> warnings{};
    };

    void read_definition();
    void load(const std::string& key);
    [[nodiscard]] std::vector<Source> sources_of(const Outfit& outfit, detail::Report& report);
    void list_regions(const Outfit& outfit);

    std::string address_;
    OpenOptions options_;
    bool is_outfit_file_;
    std::optional<Outfit> definition_;
    Alterations alterations_;
    Outfit outfit_;
    std::vector<std::string> regions_;
    std::map<std::string, Loaded> loaded_;
    std::uint64_t revision_ = 0;
    AssemblyCache cache_;
    FileWatch files_;
};

}  // namespace sinew::cli::view
