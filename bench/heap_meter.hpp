#pragma once

#include <cstddef>
#include <unordered_map>

namespace sinew::bench {

/// Follows the bytes that this thread asks of `operator new` while the meter lives. One at a time.
/// Without a meter, an allocation costs one test of a pointer more than the standard one.
class HeapMeter {
public:
    HeapMeter();
    HeapMeter(const HeapMeter&) = delete;
    HeapMeter& operator=(const HeapMeter&) = delete;
    ~HeapMeter();

    /// What has been allocated and not yet freed.
    [[nodiscard]] std::size_t held() const { return held_; }
    [[nodiscard]] std::size_t peak() const { return peak_; }

    // For the allocation functions.

    void add(void* block, std::size_t size);
    void remove(void* block) noexcept;

private:
    std::unordered_map<void*, std::size_t> sizes_;
    std::size_t held_ = 0;
    std::size_t peak_ = 0;
};

}  // namespace sinew::bench
