#include "bench/heap_meter.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace sinew::bench {
namespace {

/// Null also while a meter does its own bookkeeping.
thread_local HeapMeter* listening = nullptr;

void* metered(void* block, std::size_t size) {
    if (block == nullptr) {
        throw std::bad_alloc{};
    }
    if (listening != nullptr) {
        listening->add(block, size);
    }
    return block;
}

void release(void* block) noexcept {
    if (listening != nullptr) {
        listening->remove(block);
    }
    std::free(block);
}

}  // namespace

HeapMeter::HeapMeter() { listening = this; }

HeapMeter::~HeapMeter() { listening = nullptr; }

void HeapMeter::add(void* block, std::size_t size) {
    listening = nullptr;
    sizes_.emplace(block, size);
    held_ += size;
    peak_ = std::max(peak_, held_);
    listening = this;
}

void HeapMeter::remove(void* block) noexcept {
    listening = nullptr;
    if (const auto entry = sizes_.extract(block)) {
        held_ -= entry.mapped();
    }
    listening = this;
}

}  // namespace sinew::bench

// The standard library's forms for arrays call these.

void* operator new(std::size_t size) {
    return sinew::bench::metered(std::malloc(std::max(size, std::size_t{1})), size);
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto step = static_cast<std::size_t>(alignment);
    return sinew::bench::metered(std::aligned_alloc(step, (std::max(size, step) + step - 1) / step * step), size);
}

// A sanitizer's own would not match the `delete` here.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    try {
        return operator new(size);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void operator delete(void* block) noexcept { sinew::bench::release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { sinew::bench::release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { sinew::bench::release(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    sinew::bench::release(block);
}
