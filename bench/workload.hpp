#pragma once

#include "bench/agreement.hpp"
#include "bench/job.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace sinew::bench {

struct Peer {
    std::string name{};
    MakeJob make{};
};

enum class Measure : std::uint8_t {
    cpu_time,
    real_time,  ///< For work on several threads.
    counters,   ///< It runs once, and its time means nothing.
};

/// One piece of work, which becomes the benchmarks NAME/sinew and NAME/PEER.
struct Workload {
    std::string name{};
    MakeJob sinew{};
    std::vector<Peer> peers{};
    Agreement agreement{};
    /// Iterations are timed in multiples of this, so that work which varies is timed whole.
    std::size_t lap = 1;
    std::string label = "sinew";  ///< Ends the name of Sinew's benchmark, where it has several to compare.
    Measure measure = Measure::cpu_time;
    std::size_t items = 0;  ///< In one iteration. If any, the counter `per_item` is the seconds that one takes.
};

/// Thrown in place of making a job whose files are not at hand. It doesn't fail the program.
struct Skipped {
    std::string reason{};
};

[[nodiscard]] std::vector<Workload> all_workloads();

/// Generated work at 1, 10 and 100 times its usual size.
[[nodiscard]] std::vector<Workload> growth_workloads();

/// Whole tasks on generated models at 1 and 10 times their usual size, with the peak of their memory.
[[nodiscard]] std::vector<Workload> scale_workloads();

}  // namespace sinew::bench
