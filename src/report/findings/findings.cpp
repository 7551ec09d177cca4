#include "report/findings/findings.hpp"

#include <algorithm>

#include "report/findings/culprits.hpp"
#include "report/findings/exhaustion.hpp"
#include "report/findings/ghc_heap.hpp"
#include "report/findings/leaks.hpp"
#include "report/findings/lost_blocks.hpp"
#include "report/findings/mpi_memory.hpp"
#include "report/findings/resident.hpp"
#include "report/findings/straggler.hpp"
#include "report/findings/trends.hpp"
#include "report/query/holders.hpp"
#include "report/query/metric.hpp"

namespace mc::report {
namespace {

// Of several findings of one kind about one line, only the first is worth reading.
void drop_repeats(std::vector<Finding>& found) {
    std::vector<Finding> distinct;
    for (Finding& finding : found) {
        const auto is_same = [&](const Finding& other) {
            return other.kind == finding.kind && line_text(other.span) == line_text(finding.span);
        };
        if (std::ranges::none_of(distinct, is_same)) distinct.push_back(std::move(finding));
    }
    found = std::move(distinct);
}

void append(std::vector<Finding>& found, std::optional<Finding> finding) {
    if (finding) found.push_back(std::move(*finding));
}

void sort_by_amount(std::vector<Finding>& found) {
    std::ranges::stable_sort(found, std::greater<>(), [](const Finding& finding) { return finding.amount.max; });
}

// The causes come first, since they say more than where they show, but they never crowd that out.
struct Candidates {
    std::vector<Finding> causes;
    std::vector<Finding> imbalances;
};

Candidates of_live_heap(const census::JobProfile& job) {
    Candidates found{culprits(job), {}};
    if (job.invocation.runtime == census::Runtime::Native)
        append(found.causes, lost_finding(Sites(job, census::kLive)));
    if (found.causes.empty()) append(found.causes, growth_finding(job));
    sort_by_amount(found.causes);
    drop_repeats(found.causes);
    append(found.imbalances, imbalance_finding(job));
    if (has_metric(job, census::kMpiTime)) append(found.imbalances, straggler_finding(Sites(job, census::kMpiTime)));
    return found;
}

// Of two findings about one line, the earlier says more.
void append_if_new(std::vector<Finding>& found, const std::vector<Finding>& earlier, std::optional<Finding> finding) {
    const auto is_same_line = [&](const Finding& other) {
        return !finding->span.empty() && line_text(other.span) == line_text(finding->span);
    };
    if (finding && std::ranges::none_of(earlier, is_same_line)) found.push_back(std::move(*finding));
}

// What ended the job comes first, then MPI's objects, and then the rest by their bytes.
Candidates of_resident_memory(const census::JobProfile& job) {
    const Sites sites(job, census::kResident);
    const Sites callers(job, census::kMpiTime);
    Candidates found;
    append(found.causes, refusal_finding(sites));
    const std::vector<Finding> objects = object_findings(callers);
    found.causes.insert(found.causes.end(), objects.begin(), objects.end());

    std::vector<Finding> held;
    append(held, lost_finding(sites));
    append_if_new(held, held, leak_finding(sites));
    append(held, flood_finding(sites));
    append(held, fragmentation_finding(sites));
    append(held, stacks_finding(sites));
    append_if_new(held, held, full_host_finding(sites));
    sort_by_amount(held);
    drop_repeats(held);
    for (Finding& finding : held) append_if_new(found.causes, objects, std::move(finding));

    append_if_new(found.imbalances, found.causes, resident_imbalance_finding(sites));
    append(found.imbalances, straggler_finding(callers));
    return found;
}

}  // namespace

std::vector<Finding> findings(const census::JobProfile& job) {
    auto [found, imbalances] = leads_with_resident(job) ? of_resident_memory(job) : of_live_heap(job);
    add_ghc_findings(job, found, imbalances);
    found.resize(std::min(found.size(), kMaxFindings - imbalances.size()));
    found.insert(found.end(), imbalances.begin(), imbalances.end());
    for (Finding& finding : found) finding.quote = census::quoted_line(job.sources, finding.span);
    return found;
}

}  // namespace mc::report
