#pragma once

#include <sinew/assembly/wardrobe.hpp>

#include <atomic>
#include <map>

namespace sinew::detail {

/// One generation of a source. Beside the wardrobe, only preparations hold it.
struct Publication {
    Source source{};
    std::atomic<bool> is_removed = false;
};

using PublicationPtr = std::shared_ptr<Publication>;
using OutfitPtr = std::shared_ptr<const Outfit>;

struct WardrobeState {
    /// Tells the wearers.
    ~WardrobeState();

    std::shared_ptr<AssemblyCache> cache{};  ///< Tasks that are running share it.
    Executor executor{};
    std::map<std::string, PublicationPtr, std::less<>> sources{};
    std::map<std::string, OutfitPtr, std::less<>> definitions{};
    std::uint64_t generation = 0;
    std::vector<WearerState*> wearers{};  ///< Each adds and removes itself.
};

/// The pointer under a key of `sources` or `definitions`, or null.
template <class Map>
[[nodiscard]] typename Map::mapped_type find_by_key(const Map& map, std::string_view key) noexcept {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : found->second;
}

}  // namespace sinew::detail
