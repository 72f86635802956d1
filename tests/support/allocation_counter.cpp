#include "tests/support/allocation_counter.hpp"

#include "tests/support/failing_allocation.hpp"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> total_count{0};
std::atomic<std::size_t> total_bytes{0};
std::atomic<std::size_t> freed_count{0};

// The calls that fail, by their number in `total_count`.
std::atomic<std::size_t> first_failure{SIZE_MAX};
std::atomic<std::size_t> last_failure{0};

void* try_allocate(std::size_t size, std::size_t alignment = alignof(std::max_align_t)) noexcept {
    if (const std::size_t number = total_count++; number >= first_failure && number <= last_failure) {
        ++freed_count;
        return nullptr;
    }
    total_bytes += size;
    if (alignment <= alignof(std::max_align_t)) {
        return std::malloc(size == 0 ? 1 : size);
    }
    return std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
}

void release(void* memory) noexcept {
    freed_count += memory != nullptr ? 1 : 0;
    std::free(memory);
}

void* or_throw(void* memory) {
    if (memory == nullptr) {
        throw std::bad_alloc{};
    }
    return memory;
}

}  // namespace

// Every form is replaced, as a sanitizer's own would not match the ones here.
void* operator new(std::size_t size) { return or_throw(try_allocate(size)); }
void* operator new[](std::size_t size) { return or_throw(try_allocate(size)); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return try_allocate(size); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept { return try_allocate(size); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return or_throw(try_allocate(size, static_cast<std::size_t>(alignment)));
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete[](void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete[](void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }

namespace sinew::test {

AllocationCounter::AllocationCounter() noexcept : count_at_start_(total_count), bytes_at_start_(total_bytes) {}

std::size_t AllocationCounter::count() const noexcept { return total_count - count_at_start_; }
std::size_t AllocationCounter::bytes() const noexcept { return total_bytes - bytes_at_start_; }

FailingAllocation::FailingAllocation(std::size_t successes, bool stays_failing) noexcept {
    first_failure = total_count + successes;
    last_failure = stays_failing ? SIZE_MAX : first_failure.load();
}

FailingAllocation::~FailingAllocation() { first_failure = SIZE_MAX; }

std::size_t live_blocks() noexcept { return total_count - freed_count; }

}  // namespace sinew::test
