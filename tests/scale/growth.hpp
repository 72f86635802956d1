#pragma once

#include "tests/support/allocation_counter.hpp"
#include "tests/support/models.hpp"

#include <pthread.h>

#include <functional>

namespace sinew::test {

/// A power of two, so that any sum of lengths is exact.
inline constexpr float bone_length = 1.0F / 1024.0F;

inline float length_of(std::size_t bones) { return static_cast<float>(bones) * bone_length; }

/// Bones named by their depth, each above its parent.
inline ModelBuilder chain_of(std::size_t count, bool is_reversed = false) {
    ModelBuilder model;
    model.bones.resize(count);
    const auto index_at = [=](std::size_t depth) { return BoneIndex{is_reversed ? count - 1 - depth : depth}; };
    for (std::size_t depth = 0; depth < count; ++depth) {
        Bone& bone = model.bones[index_at(depth)];
        bone.name = std::to_string(depth);
        bone.parent = depth > 0 ? index_at(depth - 1) : BoneIndex{};
        bone.rest.translation.y = depth > 0 ? bone_length : 0.0F;
    }
    return model;
}

/// Runs the work with a stack that has fewer than 5 bytes for each of 60,000 levels.
inline void on_small_stack(std::function<void()> work) {
    pthread_attr_t attributes;
    ASSERT_EQ(pthread_attr_init(&attributes), 0);
    ASSERT_EQ(pthread_attr_setstacksize(&attributes, std::size_t{256} << 10U), 0);
    const auto run = [](void* given) -> void* {
        try {
            (*static_cast<std::function<void()>*>(given))();
        } catch (const std::exception& error) {
            ADD_FAILURE() << error.what();
        }
        return nullptr;
    };
    pthread_t thread{};
    ASSERT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

/// Runs the work at `size` and at a sixteenth of it, and compares all the bytes that each asks for. Quadratic time
/// would take minutes at these sizes.
inline void expect_linear(const std::function<void(std::size_t)>& work, std::size_t size = 60'000) {
    on_small_stack([&] {
        const auto bytes_at = [&work](std::size_t count) {
            const AllocationCounter counter;
            work(count);
            return counter.bytes();
        };
        // At a power of two apart, lists that double as they grow are equally full.
        const std::size_t small = bytes_at(size / 16);
        EXPECT_LT(bytes_at(size), 20 * small);
    });
}

}  // namespace sinew::test
