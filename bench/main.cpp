#include "bench/workload.hpp"

#include <sinew/runtime/simd.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <iterator>
#include <string>
#include <utility>

namespace sinew::bench {
namespace {

/// One implementation of a workload. Its job is made when it first runs, and kept for repetitions.
class Entry {
public:
    Entry(MakeJob make, const Workload& workload)
        : make_(std::move(make)), lap_(workload.lap), items_(workload.items) {}

    void run(benchmark::State& state) {
        if (!job_ && fault_.empty()) {
            prepare();
        }
        if (!job_) {
            state.SkipWithError(fault_.c_str());
            return;
        }
        while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(lap_))) {
            for (std::size_t iteration = 0; iteration < lap_; ++iteration) {
                job_->run();
                benchmark::ClobberMemory();
            }
        }
        report_counters(state);
    }

    [[nodiscard]] bool failed() const { return failed_; }

private:
    void prepare() {
        try {
            job_ = make_();
        } catch (const Skipped& skipped) {
            fault_ = "skipped: " + skipped.reason;
        } catch (const std::exception& error) {
            fault_ = error.what();
            failed_ = true;
        }
    }

    void report_counters(benchmark::State& state) const {
        using benchmark::Counter;
        for (const auto& [name, value] : job_->counters()) {
            state.counters[name] = static_cast<double>(value);
        }
        if (items_ > 0) {
            state.counters["per_item"] = {static_cast<double>(items_),
                                          Counter::kIsIterationInvariantRate | Counter::kInvert};
        }
    }

    MakeJob make_;
    std::size_t lap_;
    std::size_t items_;
    JobPtr job_;
    std::string fault_;
    bool failed_ = false;
};

/// Makes the peer's job only once another of its kind has agreed with Sinew's.
MakeJob after_agreement(const Workload& workload, const Peer& peer) {
    return [&workload, &peer] {
        check_agreement(*workload.sinew(), *peer.make(), workload.agreement);
        return peer.make();
    };
}

void register_entry(const std::string& name, Entry& entry, Measure measure) {
    auto* const registered =
        benchmark::RegisterBenchmark(name.c_str(), [&entry](benchmark::State& state) { entry.run(state); });
    registered->Unit(benchmark::kMicrosecond);
    if (measure == Measure::real_time) {
        registered->UseRealTime();
    } else if (measure == Measure::counters) {
        registered->Iterations(1);
    }
}

/// Returns whether every benchmark that was asked for either ran or was skipped.
bool run_benchmarks() {
    std::vector<Workload> workloads = all_workloads();
    std::ranges::move(growth_workloads(), std::back_inserter(workloads));
    std::ranges::move(scale_workloads(), std::back_inserter(workloads));
    std::deque<Entry> entries;
    for (const Workload& workload : workloads) {
        const auto add = [&](const std::string& implementation, MakeJob make) {
            register_entry(workload.name + "/" + implementation, entries.emplace_back(std::move(make), workload),
                           workload.measure);
        };
        add(workload.label, workload.sinew);
        for (const Peer& peer : workload.peers) {
            add(peer.name, after_agreement(workload, peer));
        }
    }

    benchmark::AddCustomContext("sinew_simd_target", std::string{simd_target()});
    const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return matched > 0 && std::ranges::none_of(entries, &Entry::failed);
}

}  // namespace
}  // namespace sinew::bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    return sinew::bench::run_benchmarks() ? 0 : 1;
}
