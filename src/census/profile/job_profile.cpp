#include "census/profile/job_profile.hpp"

#include <set>

#include "census/profile/stack_breakdowns.hpp"

namespace mc::census {

const MetricFigures* JobProfile::figures_of(std::string_view metric) const {
    for (const MetricFigures& figures : metrics)
        if (figures.metric.name == metric) return &figures;
    return nullptr;
}

JobProfile assemble(Invocation invocation, Keys keys, const Measures& measures, Roster roster, const Limits& limits) {
    JobProfile job;
    job.invocation = std::move(invocation);
    job.metrics = metric_figures(measures, keys);
    job.band_peak_bytes = band_figures(measures, keys);
    job.timeline = summed_timeline(measures, keys, limits, kLive);
    std::set<std::string> charted_metrics;
    for (const Band& band : keys.catalogue.bands)
        if (!band.metric.empty() && is_charted(band)) charted_metrics.insert(band.metric);
    for (const std::string& metric : charted_metrics)
        job.metric_timelines.push_back({metric, summed_timeline(measures, keys, limits, metric)});
    job.retention = holder_figures(measures, keys);
    job.marks = std::move(keys.marks);
    job.catalogue = std::move(keys.catalogue);
    job.roster = std::move(roster);
    return job;
}

JobProfile merge_ranks(Invocation invocation, std::span<const RankProfile> ranks, const Limits& limits) {
    std::vector<RankProfile> skipping;
    if (!invocation.skipped_functions.empty()) {
        skipping.assign(ranks.begin(), ranks.end());
        for (RankProfile& rank : skipping) add_stack_bands(rank, invocation.skipped_functions);
        ranks = skipping;
    }
    Keys keys;
    Roster roster;
    for (const RankProfile& rank : ranks) {
        keys = merge(std::move(keys), keys_of(rank, limits), limits);
        roster = merge(std::move(roster), roster_of(rank, ranks.size(), limits), ranks.size(), limits);
    }
    Measures measures = measures_of(ranks.front(), keys, limits);
    for (const RankProfile& rank : ranks.subspan(1))
        measures = merge(std::move(measures), measures_of(rank, keys, limits));
    return assemble(std::move(invocation), std::move(keys), measures, std::move(roster), limits);
}

}  // namespace mc::census
