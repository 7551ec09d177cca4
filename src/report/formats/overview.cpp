#include "report/formats/overview.hpp"

#include "census/backtrace/incident_text.hpp"
#include "report/findings/ghc_heap.hpp"
#include "report/findings/sites.hpp"
#include "report/formats/hosts.hpp"
#include "report/formats/summary.hpp"
#include "report/formats/tables.hpp"

namespace mc::report {

constexpr std::size_t kOverviewRows = 10;
constexpr std::size_t kOverviewRanks = 16;

std::string overview(const census::JobProfile& job) {
    using census::Breakdown;
    std::string tables;
    const auto add = [&](Breakdown key, std::string_view metric) {
        if (census::Result<Table> table = query(job, key, metric)) tables += table_text(*table, kOverviewRows) + "\n";
    };
    const auto add_by_default_key = [&](std::string_view metric) {
        add(default_key(job, metric, Breakdown::CostCentre), metric);
    };
    if (leads_with_resident(job)) {
        for (const Breakdown key : {Breakdown::Line, Breakdown::Region, Breakdown::Phase}) add(key, census::kResident);
        has_ghc_census(job) ? add_by_default_key(census::kLive) : add(Breakdown::Retainer, census::kLive);
        for (const std::string_view metric : {census::kTime, census::kMpiTime}) add(Breakdown::Line, metric);
    } else {
        for (const Breakdown key : {Breakdown::CostCentre, Breakdown::Retainer, Breakdown::Type})
            add(key, census::kLive);
    }
    if (tables.empty()) add_by_default_key(census::kLive);
    // With no census, the costs are all there is to compare the ranks by.
    if (!has_metric(job, census::kLive) && !leads_with_resident(job))
        for (const std::string_view metric : {census::kTime, census::kAllocated}) add_by_default_key(metric);
    return (job.incident ? census::incident_text(*job.incident) + "\n" : "") + summary(job) + "\n" + tables +
           hosts_table(job) + ranks_table(job, kOverviewRanks);
}

}  // namespace mc::report
