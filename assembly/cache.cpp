#include "assembly/cache_key.hpp"

#include <sinew/assembly/cache.hpp>

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>
#include <unordered_map>

namespace sinew {
namespace {

struct Origin {
    std::string source{};
    std::uint64_t revision = 0;
};

/// An assembly, from when it is begun. Once it has a result, nothing changes that.
struct Entry {
    Entry(std::string request_key, const detail::Request& request) : key(std::move(request_key)) {
        for (const detail::RequestedPiece& piece : request.pieces) {
            origins.push_back({piece.source->key, piece.source->revision});
        }
    }

    std::string key;
    std::vector<Origin> origins{};
    std::optional<Result<AssemblyPtr>> result{};
    std::size_t vertices = 0;
    bool is_dropped = false;
};

using EntryPtr = std::shared_ptr<Entry>;
using Entries = std::list<EntryPtr>;

}  // namespace

/// Models are neither built nor freed under the lock: what is dropped moves to a list that outlives it.
class AssemblyCache::Store {
public:
    explicit Store(const AssemblyCacheOptions& options) : options_(options) {}

    /// The entry has its result.
    EntryPtr get(const detail::Request& request) {
        std::string key = detail::cache_key(request);
        std::unique_lock lock{mutex_};
        if (const auto found = index_.find(key); found != index_.end()) {
            return reuse(found->second, lock);
        }

        const auto place = begin(std::make_shared<Entry>(std::move(key), request));
        EntryPtr entry = *place;
        lock.unlock();
        finish(*entry, place, detail::guarded(detail::Report{}, [&](detail::Report& report) {
            return detail::assemble(request, options_.limits, report);
        }));
        return entry;
    }

    template <class Test>
    void drop_if(const Test& is_stale) noexcept {
        Entries dropped;
        const std::lock_guard lock{mutex_};
        for (Entries* entries : {&kept_, &begun_}) {
            for (auto next = entries->begin(); next != entries->end();) {
                const auto place = next++;
                if (std::ranges::any_of((*place)->origins, is_stale)) {
                    drop(*entries, place, dropped);
                }
            }
        }
    }

    [[nodiscard]] AssemblyCacheCounts counts() const noexcept {
        const std::lock_guard lock{mutex_};
        AssemblyCacheCounts counts = counts_;
        counts.entries = kept_.size();
        return counts;
    }

private:
    EntryPtr reuse(Entries::iterator place, std::unique_lock<std::mutex>& lock) {
        ++counts_.hits;
        EntryPtr entry = *place;
        if (entry->result) {
            kept_.splice(kept_.begin(), kept_, place);
        } else {
            finished_.wait(lock, [&entry] { return entry->result.has_value(); });
        }
        return entry;
    }

    /// If memory runs out, nothing has changed.
    Entries::iterator begin(const EntryPtr& entry) {
        Entries added{entry};
        const auto place = added.begin();
        index_.emplace(entry->key, place);
        begun_.splice(begun_.end(), added);
        ++counts_.misses;
        return place;
    }

    /// `place` is valid unless the entry was dropped meanwhile.
    void finish(Entry& entry, const Entries::iterator& place, Result<AssemblyPtr> result) noexcept {
        const std::size_t vertices = result ? (*result)->model->mesh().vertices.size() : 0;
        const bool is_keepable = result && options_.max_entries > 0 && vertices <= options_.max_vertices;

        Entries dropped;
        const std::lock_guard lock{mutex_};
        entry.result = std::move(result);
        finished_.notify_all();
        if (entry.is_dropped) {
            return;
        }
        if (!is_keepable) {
            drop(begun_, place, dropped);
            return;
        }
        entry.vertices = vertices;
        counts_.vertices += vertices;
        kept_.splice(kept_.begin(), begun_, place);
        while (kept_.size() > options_.max_entries || counts_.vertices > options_.max_vertices) {
            drop(kept_, std::prev(kept_.end()), dropped);
            ++counts_.evictions;
        }
    }

    void drop(Entries& from, Entries::iterator place, Entries& dropped) noexcept {
        Entry& entry = **place;
        entry.is_dropped = true;
        counts_.vertices -= entry.vertices;
        index_.erase(entry.key);
        dropped.splice(dropped.end(), from, place);
    }

    const AssemblyCacheOptions options_;
    mutable std::mutex mutex_;
    std::condition_variable finished_;
    Entries kept_;                                                   // The most recently used first.
    Entries begun_;                                                  // Those with no result yet.
    std::unordered_map<std::string_view, Entries::iterator> index_;  // Of both.
    AssemblyCacheCounts counts_;
};

AssemblyCache::AssemblyCache(const AssemblyCacheOptions& options) : store_(std::make_unique<Store>(options)) {}
AssemblyCache::AssemblyCache(AssemblyCache&& other) noexcept = default;
AssemblyCache& AssemblyCache::operator=(AssemblyCache&& other) noexcept = default;
AssemblyCache::~AssemblyCache() = default;

Result<AssemblyPtr> AssemblyCache::get(const Outfit& outfit, std::span<const Source> sources) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        return report.take(*store_->get(detail::make_request(outfit, sources, report))->result);
    });
}

void AssemblyCache::invalidate(std::string_view source, std::optional<std::uint64_t> revision) noexcept {
    store_->drop_if(
        [&](const Origin& origin) { return origin.source == source && (!revision || origin.revision == *revision); });
}

void AssemblyCache::clear() noexcept {
    store_->drop_if([](const Origin& /*origin*/) { return true; });
}

AssemblyCacheCounts AssemblyCache::counts() const noexcept { return store_->counts(); }

}  // namespace sinew
