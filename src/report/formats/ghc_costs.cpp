#include "report/formats/ghc_costs.hpp"

#include "report/query/metric.hpp"

namespace mc::report {

std::vector<Costs> costs_by_stack(const census::JobProfile& job) {
    const bool has_entries = job.figures_of(census::kEntries) != nullptr;
    const std::vector<std::uint64_t> entries =
        sums_by_stack(job, has_entries ? census::kEntries : census::kAllocations);
    const std::vector<std::uint64_t> times = sums_by_stack(job, census::kTime);
    const std::vector<std::uint64_t> bytes = sums_by_stack(job, census::kAllocated);
    std::vector<Costs> costs;
    costs.reserve(entries.size());
    for (census::StackId stack = 0; stack < entries.size(); ++stack)
        costs.push_back({entries[stack], times[stack] / job.invocation.tick_length(), bytes[stack]});
    return costs;
}

}  // namespace mc::report
