// A process's samples of CPU time, for its profile.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "native/monitor/rank_readings.hpp"

namespace mc::native {

class CpuHistory {
public:
    CpuHistory(const SharedMemory& shared, ModuleFiles& modules, StackCatalogue& stacks, census::Symboliser& symbols)
        : shared_(&shared), modules_(&modules), stacks_(stacks), symbols_(symbols) {}

    // The process has executed another program, which has these. Call it before the catalogue hears of that.
    void continue_with(const SharedMemory& shared, ModuleFiles& modules);

    // The totals must have the process's CPU time. A metric of which there is no sample is left out.
    void add_to(RankReadings& readings);

private:
    struct Times {
        ByStack work;
        ByStack openmp;
        std::uint64_t sampled_ns = 0;
        bool has_unsampled_threads = false;
    };

    struct ShownStack {
        census::StackId stack;
        bool is_openmp_wait;
    };

    Times times();
    ShownStack stack_of(std::uint32_t node);
    Place place_to_show(const SampleNode& leaf);

    const SharedMemory* shared_;
    ModuleFiles* modules_;
    StackCatalogue& stacks_;
    census::Symboliser& symbols_;
    std::vector<std::optional<ShownStack>> stacks_of_nodes_;
    Times earlier_;  // Of the programs that the process executed before.
};

}  // namespace mc::native
