#pragma once

#include <sinew/core/parallel_for.hpp>

#include <algorithm>
#include <atomic>
#include <barrier>
#include <cstddef>
#include <thread>

namespace sinew::bench {

/// A host's parallel-for at its smallest: the calling thread and one that lives as long as this.
class TwoThreads {
public:
    TwoThreads()
        : helper_([this] {
              while (meet_for_work()) {
                  work();
              }
          }) {}

    ~TwoThreads() {
        job_ = nullptr;
        meeting_.arrive_and_wait();
        helper_.join();
    }

    void parallel_for(std::size_t count, const RangeJob& job) {
        count_ = count;
        job_ = &job;
        next_ = 0;
        meeting_.arrive_and_wait();
        work();
    }

private:
    bool meet_for_work() {
        meeting_.arrive_and_wait();
        return job_ != nullptr;
    }

    /// Takes ranges until none is left, and waits for the other thread's last.
    void work() {
        constexpr std::size_t range = 128;
        for (std::size_t first = next_.fetch_add(range); first < count_; first = next_.fetch_add(range)) {
            (*job_)(first, std::min(first + range, count_));
        }
        meeting_.arrive_and_wait();
    }

    std::barrier<> meeting_{2};
    const RangeJob* job_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_{0};
    std::thread helper_;  // Last, as it starts to use the others.
};

}  // namespace sinew::bench
