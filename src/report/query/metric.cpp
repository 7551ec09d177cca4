#include "report/query/metric.hpp"

#include <algorithm>
#include "report/query/units.hpp"

namespace mc::report {

using census::JobProfile;
using census::Metric;

census::Figure metric_total(const JobProfile& job, std::string_view metric) {
    return over_ranks(job, [&](const census::RankTotals& rank) { return rank.metrics[metric]; });
}

census::Figure counter_total(const JobProfile& job, std::string_view counter) {
    return over_ranks(job, [&](const census::RankTotals& rank) { return rank.counters[counter]; });
}

bool has_metric(const JobProfile& job, std::string_view metric) {
    return job.figures_of(metric) != nullptr && metric_total(job, metric).sum > 0;
}

std::vector<Metric> metrics_of(const JobProfile& job) {
    std::vector<Metric> metrics;
    for (const census::MetricFigures& figures : job.metrics)
        if (has_metric(job, figures.metric.name)) metrics.push_back(figures.metric);
    std::ranges::stable_sort(metrics, {}, [](const Metric& metric) {
        return std::ranges::find(census::kMetrics, metric.name, &census::MetricDefinition::name);
    });
    return metrics;
}

std::vector<Metric> further_metrics(const JobProfile& job) {
    std::vector<Metric> metrics = metrics_of(job);
    for (const std::string_view name : {census::kLive, census::kAllocated, census::kTime, census::kEntries})
        std::erase_if(metrics, [&](const Metric& metric) { return metric.name == name; });
    // Scripts pick one of pprof's types by its position, and this one is the fifth.
    std::stable_partition(metrics.begin(), metrics.end(),
                          [](const Metric& metric) { return metric.name == census::kAllocations; });
    return metrics;
}

census::Result<Metric> find_metric(const JobProfile& job, std::string_view name) {
    if (has_metric(job, name)) return job.figures_of(name)->metric;
    const census::MetricDefinition* const definition = census::find_definition(name);
    std::vector<std::string> names;
    for (const Metric& metric : metrics_of(job)) names.push_back(metric.name);
    return census::Problem{"the profile has no " +
                           (definition != nullptr ? std::string(definition->lack) : "metric " + std::string(name)) +
                           (names.empty() ? "" : "; its metrics are " + joined(names, ", "))};
}

std::string default_metric(std::span<const JobProfile> jobs) {
    const auto has_census = [](const JobProfile& job) { return has_metric(job, census::kLive); };
    return std::string(std::ranges::any_of(jobs, has_census) ? census::kLive : census::kAllocated);
}

std::string leading_metric(std::span<const JobProfile> jobs) {
    const auto has_resident = [](const JobProfile& job) {
        return job.invocation.runtime == census::Runtime::Native && has_metric(job, census::kResident);
    };
    return std::ranges::all_of(jobs, has_resident) ? std::string(census::kResident) : default_metric(jobs);
}

std::vector<std::uint64_t> sums_by_stack(const JobProfile& job, std::string_view metric) {
    std::vector<std::uint64_t> sums(job.catalogue.stacks.size(), 0);
    if (const census::MetricFigures* const figures = job.figures_of(metric))
        std::ranges::transform(figures->own, sums.begin(), &census::Figure::sum);
    return sums;
}

std::string_view unit_name(census::Unit unit) {
    switch (unit) {
    case census::Unit::Bytes: return "bytes";
    case census::Unit::Nanoseconds: return "nanoseconds";
    case census::Unit::Count: break;
    }
    return "count";
}

std::string amount_text(const Metric& metric, std::uint64_t amount) {
    switch (metric.unit) {
    case census::Unit::Bytes: return size_text(amount);
    case census::Unit::Nanoseconds: return duration_text(amount);
    case census::Unit::Count: break;
    }
    return grouped_digits(amount);
}

}  // namespace mc::report
