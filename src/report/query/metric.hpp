// Which metrics a profile has, and their amounts.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include "census/profile/job_profile.hpp"
#include "census/result.hpp"

namespace mc::report {

// One of the ranks' totals, over all of them.
template <class Total>
census::Figure over_ranks(const census::JobProfile& job, Total total) {
    census::Figure figure;
    for (const census::RankTotals& rank : job.roster.totals)
        figure = merge(figure, census::Figure::of(rank.rank, std::invoke(total, rank)));
    return figure;
}

census::Figure metric_total(const census::JobProfile& job, std::string_view metric);
census::Figure counter_total(const census::JobProfile& job, std::string_view counter);

// A profile has a metric if some rank has measured more than 0 of it.
bool has_metric(const census::JobProfile& job, std::string_view metric);

// In the order of `census::kMetrics`, and then any that it has no row for.
std::vector<census::Metric> metrics_of(const census::JobProfile& job);

// Those of them that GHC's formats have no place for. The other formats add these after their fixed columns.
std::vector<census::Metric> further_metrics(const census::JobProfile& job);

// The problem says how to get the metric.
census::Result<census::Metric> find_metric(const census::JobProfile& job, std::string_view name);

// Live bytes, unless no profile has a census.
std::string default_metric(std::span<const census::JobProfile> jobs);

// What people are shown first: resident bytes if every profile is native and has them, and otherwise the default.
std::string leading_metric(std::span<const census::JobProfile> jobs);

// Each stack's own amount, summed over ranks. All 0 if the profile lacks the metric.
std::vector<std::uint64_t> sums_by_stack(const census::JobProfile& job, std::string_view metric);

std::string_view unit_name(census::Unit unit);  // As pprof spells it.
std::string amount_text(const census::Metric& metric, std::uint64_t amount);

}  // namespace mc::report
