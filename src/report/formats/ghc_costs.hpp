// The three columns of GHC's reports.
#pragma once

#include <cstdint>
#include <vector>
#include "census/profile/job_profile.hpp"

namespace mc::report {

struct Costs {
    std::uint64_t entries = 0;  // For a profile that has none, its allocations: GHC has no other column of counts.
    std::uint64_t ticks = 0;
    std::uint64_t allocated_bytes = 0;

    void add(const Costs& other) {
        entries += other.entries;
        ticks += other.ticks;
        allocated_bytes += other.allocated_bytes;
    }
};

// Each stack's own, summed over ranks.
std::vector<Costs> costs_by_stack(const census::JobProfile& job);

}  // namespace mc::report
