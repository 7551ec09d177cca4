#include "report/findings/culprits.hpp"

#include <algorithm>
#include <array>

#include "report/findings/kept_data.hpp"
#include "report/findings/threads.hpp"
#include "report/findings/thunk_chains.hpp"
#include "report/findings/variables.hpp"

namespace mc::report {
namespace {

// Where several fit the same bytes, the earlier says more.
constexpr std::array<HeapRule*, 13> kHeapRules{
    endless_threads, thunk_chain,    sliced_arrays,    backlog,    blocked_thread, remote_reference, large_caf,
    list_used_twice, held_by_thunks, growing_variable, idle_array, deep_recursion, thunk_tree};

}  // namespace

std::vector<Finding> culprits(const census::JobProfile& job) {
    if (job.invocation.runtime == census::Runtime::Native) return {};
    const HeapEvidence heap(job);
    std::vector<Finding> found;
    for (HeapRule* const rule : kHeapRules) {
        for (census::HolderId id = 1; id < heap.size(); ++id) {
            const auto overlaps = [&](const Finding& earlier) {
                const census::HolderId other = earlier.holder.value_or(census::kWholeHeap);
                return heap.is_within(id, other) || heap.is_within(other, id);
            };
            if (std::ranges::any_of(found, overlaps)) continue;
            std::optional<Finding> finding = rule(heap, id);
            if (!finding || !heap.has_share(finding->amount, kNotableBytes, kNotablePercent)) continue;
            finding->holder = id;
            found.push_back(std::move(*finding));
        }
    }
    return found;
}

}  // namespace mc::report
