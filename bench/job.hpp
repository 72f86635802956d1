#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

// No header of Sinew or glm belongs here: saba's adapter is compiled against another glm.

namespace sinew::bench {

/// A result in a form that any implementation can give. Lengths are metres, in Sinew's space.
struct Answer {
    using Point = std::array<float, 3>;

    std::vector<Point> points{};
    std::vector<std::size_t> counts{};
};

/// Figures other than time, by name.
using Counters = std::map<std::string, std::size_t>;

/// One implementation of a workload. Its constructor does the untimed work, and throws if it can't.
class Job {
public:
    virtual ~Job() = default;

    /// One unit of work: all that is timed.
    virtual void run() = 0;

    /// The result of the last `run`.
    [[nodiscard]] virtual Answer answer() const = 0;

    [[nodiscard]] virtual Counters counters() const { return {}; }
};

using JobPtr = std::unique_ptr<Job>;
using MakeJob = std::function<JobPtr()>;

/// A job that calls `work`, and whose answer and counters are known beforehand.
template <class Work>
[[nodiscard]] JobPtr job_of(Work work, Counters counters = {}, Answer answer = {}) {
    class WorkJob final : public Job {
    public:
        WorkJob(Work&& work, Counters&& counters, Answer&& answer)
            : work_(std::move(work)), counters_(std::move(counters)), answer_(std::move(answer)) {}

        void run() override { work_(); }
        [[nodiscard]] Answer answer() const override { return answer_; }
        [[nodiscard]] Counters counters() const override { return counters_; }

    private:
        Work work_;
        Counters counters_;
        Answer answer_;
    };
    return std::make_unique<WorkJob>(std::move(work), std::move(counters), std::move(answer));
}

/// A job with nothing to time.
[[nodiscard]] inline JobPtr finding(Counters counters, Answer answer = {}) {
    return job_of([] {}, std::move(counters), std::move(answer));
}

}  // namespace sinew::bench
