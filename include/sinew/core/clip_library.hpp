#pragma once

#include <sinew/core/clip.hpp>

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sinew {

/// Clips by name, from any number of files. Copying one is cheap, and changing a copy leaves the others as they were,
/// whichever threads use them.
class SINEW_API ClipLibrary {
public:
    ClipLibrary() = default;
    explicit ClipLibrary(std::span<const ClipPtr> clips) { add(clips); }

    /// Replaces a clip of the same name. Null removes it.
    void set(std::string name, ClipPtr clip);

    /// Sets each clip under its own name, after the prefix.
    void add(std::span<const ClipPtr> clips, std::string_view prefix = {});

    /// Null if there is none.
    [[nodiscard]] ClipPtr find(std::string_view name) const noexcept;

    /// In alphabetical order. The views last until this library changes.
    [[nodiscard]] std::vector<std::string_view> names() const;

private:
    using Clips = std::map<std::string, ClipPtr, std::less<>>;

    std::shared_ptr<const Clips> clips_;
};

}  // namespace sinew
