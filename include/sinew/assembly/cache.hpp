#pragma once

#include <sinew/assembly/assembler.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace sinew {

struct AssemblyCacheOptions {
    std::size_t max_entries = 64;
    std::size_t max_vertices = std::size_t{1} << 22U;  ///< Of all entries together.
    Limits limits{};                                   ///< Of each assembly.
};

struct AssemblyCacheCounts {
    std::uint64_t hits = 0;       ///< Requests that found an entry, or waited for another thread's assembly.
    std::uint64_t misses = 0;     ///< Requests that ran the assembler.
    std::uint64_t evictions = 0;  ///< Entries dropped to keep within the bounds.
    std::size_t entries = 0;      ///< Held now.
    std::size_t vertices = 0;     ///< Held now.
};

/// Keeps the most recently used assemblies. It knows a source by its key and revision, and holds no source's Model.
/// Dropping an entry never harms an assembly in use. Any threads may call it at the same time.
class SINEW_API AssemblyCache {
public:
    explicit AssemblyCache(const AssemblyCacheOptions& options = {});
    AssemblyCache(AssemblyCache&& other) noexcept;
    AssemblyCache& operator=(AssemblyCache&& other) noexcept;
    ~AssemblyCache();

    /// As `assemble`, warnings included. Simultaneous requests for one outfit share one assembly, or its failure.
    /// A failure is not kept, and a result too large to keep is still returned.
    [[nodiscard]] Result<AssemblyPtr> get(const Outfit& outfit, std::span<const Source> sources);

    /// Drops all that was made from the source, or from one revision of it. An assembly under way still goes to
    /// those who asked for it before, but is not kept.
    void invalidate(std::string_view source, std::optional<std::uint64_t> revision = {}) noexcept;
    /// As `invalidate`, for every source.
    void clear() noexcept;

    [[nodiscard]] AssemblyCacheCounts counts() const noexcept;

private:
    class Store;
    std::unique_ptr<Store> store_;
};

}  // namespace sinew
