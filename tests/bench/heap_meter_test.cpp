#include "bench/heap_meter.hpp"

#include <gtest/gtest.h>

#include <new>

namespace sinew::bench {
namespace {

// The functions are called by name, as a compiler may leave out a `new` expression.

TEST(HeapMeter, FollowsWhatIsHeldAndItsPeak) {
    const HeapMeter meter;
    void* const plain = operator new(1000);
    void* const aligned = operator new (200, std::align_val_t{64});
    operator delete(plain);
    void* const optional = operator new(30, std::nothrow);
    EXPECT_EQ(meter.held(), 230U);
    operator delete (aligned, std::align_val_t{64});
    operator delete(optional);
    EXPECT_EQ(meter.held(), 0U);
    EXPECT_EQ(meter.peak(), 1200U);
}

TEST(HeapMeter, IgnoresBlocksFromBeforeIt) {
    void* const earlier = operator new(1000);
    const HeapMeter meter;
    operator delete(earlier);
    EXPECT_EQ(meter.held(), 0U);
    EXPECT_EQ(meter.peak(), 0U);
}

}  // namespace
}  // namespace sinew::bench
