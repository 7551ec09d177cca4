#include "report/findings/findings.hpp"

#include <algorithm>

#include "report/findings/ghc_heap.hpp"
#include "report/findings/sites.hpp"
#include "report/query/metric.hpp"
#include "report/query/names.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

std::string none_of_these(std::vector<std::string> sought) {
    const std::string last = std::move(sought.back());
    sought.pop_back();
    return "Nothing large enough to report was found in a check for " +
           (sought.empty() ? "" : joined(sought, ", ") + " and ") + last + ".";
}

std::string native_all_clear(const census::JobProfile& job) {
    std::vector<std::string> sought{"steady growth"};
    if (!job.retention.empty()) sought.emplace_back("lost blocks");
    if (leads_with_resident(job)) sought.insert(sought.end(), {"fragmentation", "large stacks"});
    if (leads_with_resident(job) && has_metric(job, census::kMpiTime))
        sought.insert(sought.end(), {"unfreed MPI objects", "backlogs of messages"});
    if (job.rank_count() > 1) sought.emplace_back("uneven memory");
    if (job.rank_count() > 1 && has_metric(job, census::kMpiTime)) sought.emplace_back("a straggler");
    return none_of_these(std::move(sought)) +
           (job.retention.empty() ? " Lost blocks were not looked for: that takes `exec --retainers`." : "");
}

std::string ghc_all_clear(const census::JobProfile& job) {
    if (!has_ghc_census(job)) return "GHC took no heap samples, so the program's heap was not checked.";
    const bool has_closure_types = std::ranges::any_of(job.catalogue.bands, [](const census::Band& band) {
        return band.breakdown == census::Breakdown::ClosureType && plain_name(band.name) == "thunks";
    });
    std::vector<std::string> sought{"steady growth"};
    if (has_closure_types) sought.emplace_back("a heap full of thunks");
    if (job.rank_count() > 1) sought.emplace_back("uneven memory");
    return none_of_these(std::move(sought)) + " GHC's samples do not show what holds the data.";
}

}  // namespace

std::string all_clear(const census::JobProfile& job) {
    if (is_of_ghc(job)) return ghc_all_clear(job);
    const bool has_census =
        std::ranges::any_of(job.roster.totals, [](const census::RankTotals& rank) { return rank.peak_bytes > 0; });
    if (!has_census && !leads_with_resident(job))
        return "This profile has no census of the heap, so its memory was not checked.";
    if (job.invocation.runtime == census::Runtime::Native) return native_all_clear(job);
    if (job.retention.empty())
        return "This profile does not show what holds its heap, so most kinds of leak were not looked for.";

    std::vector<std::string> sought{"chains of thunks", "lists that are used twice", "slices of large buffers",
                                    "deep recursion",   "threads that never end",    "growing queues and variables"};
    if (job.rank_count() > 1) sought.emplace_back("uneven memory");
    if (job.rank_count() > 1 && has_metric(job, census::kMpiTime)) sought.emplace_back("a straggler");
    return none_of_these(std::move(sought)) + " Whether the program needs the rest of its heap was not checked.";
}

}  // namespace mc::report
