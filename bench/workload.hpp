#pragma once

#include "bench/agreement.hpp"
#include "bench/job.hpp"

#include <cstddef>
#include <string>
#include <vector>

namespace sinew::bench {

struct Peer {
    std::string name{};
    MakeJob make{};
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
};

/// Thrown in place of making a job whose files are not at hand. It doesn't fail the program.
struct Skipped {
    std::string reason{};
};

[[nodiscard]] std::vector<Workload> all_workloads();

}  // namespace sinew::bench
