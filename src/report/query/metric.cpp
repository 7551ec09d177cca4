#include "report/query/metric.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "census/profile/recorder.hpp"
#include "report/query/names.hpp"
#include "report/query/rows.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::Breakdown;
using census::JobProfile;
using census::Problem;

bool has_amounts(const JobProfile& job, Metric metric) { return over_ranks(job, description_of(metric).total).sum > 0; }

Problem lack_of(const JobProfile& job, Breakdown breakdown) {
    std::vector<std::string> keys;
    for (const BreakdownName& name : kBreakdownNames)
        if (has_breakdown(job, name.breakdown)) keys.emplace_back(name.key);
    const BreakdownName& name = name_of(breakdown);
    return {fmt::format("the profile has no figures by {}{}; it has them by {}", name.key,
                        name.rts_flag.empty() ? "" : fmt::format(" (+RTS {})", name.rts_flag), joined(keys, ", "))};
}

census::Figure scaled(census::Figure figure, std::uint64_t factor) {
    const __uint128_t squares =
        (static_cast<__uint128_t>(figure.sum_of_squares.high) << 64 | figure.sum_of_squares.low) * factor * factor;
    figure.sum *= factor;
    figure.least_positive *= factor;
    figure.max *= factor;
    figure.sum_of_squares = {static_cast<std::uint64_t>(squares), static_cast<std::uint64_t>(squares >> 64)};
    return figure;
}

// The job has each stack's figures already.
JobProfile weighed_stacks(JobProfile job, Metric metric, std::uint64_t unit) {
    const MetricDescription& description = description_of(metric);
    for (census::StackFigures& stack : job.stacks) stack.peak_bytes = scaled(stack.*description.individual, unit);
    for (census::RankTotals& rank : job.roster.totals) rank.peak_bytes = rank.*description.total * unit;
    return job;
}

// The maximum of a sum is not the sum of the maxima, so the other breakdowns start again from the ranks.
census::RankProfile weighed_rank(const census::RankProfile& rank, Metric metric, std::uint64_t unit) {
    const census::Catalogue& catalogue = rank.catalogue;
    census::Recorder recorder;
    for (const census::Frame& frame : std::span(catalogue.frames).subspan(1)) recorder.add_frame(frame);
    for (const census::Stack& stack : std::span(catalogue.stacks).subspan(1)) recorder.add_stack(stack);
    const std::vector<std::uint64_t> amounts = amounts_by_stack(rank, metric);
    std::vector<census::Reading> readings;
    for (census::StackId stack = 0; stack < amounts.size(); ++stack)
        readings.push_back({{.stacks = {stack}}, amounts[stack] * unit});
    recorder.add_census(0, std::move(readings));
    return std::move(recorder).finish(rank.totals, rank.costs);
}

bool follows_from_stacks(Breakdown breakdown) {
    return breakdown == Breakdown::Stack || breakdown == Breakdown::CostCentre || breakdown == Breakdown::Function ||
           breakdown == Breakdown::Module;
}

}  // namespace

Metric default_metric(std::span<const JobProfile> jobs) {
    const auto has_census = [](const JobProfile& job) { return has_amounts(job, Metric::Live); };
    return std::any_of(jobs.begin(), jobs.end(), has_census) ? Metric::Live : Metric::Allocation;
}

bool has_breakdown(const JobProfile& job, Breakdown breakdown) {
    const census::Catalogue& catalogue = job.catalogue;
    // Stacks have no bands at the peak, but their tops do.
    const Breakdown banded =
        breakdown == Breakdown::Stack || breakdown == Breakdown::Function ? Breakdown::CostCentre : breakdown;
    for (census::BandId band = 0; band < catalogue.bands.size(); ++band)
        if (catalogue.bands[band].breakdown == banded && job.band_peak_bytes[band].sum > 0 &&
            band_name(catalogue, catalogue.bands[band]) != kUnmeasured)
            return true;
    return false;
}

Breakdown default_breakdown(const JobProfile& job, Breakdown usual) {
    if (has_breakdown(job, usual)) return usual;
    for (const BreakdownName& name : kBreakdownNames)
        if (has_breakdown(job, name.breakdown)) return name.breakdown;
    return usual;
}

std::vector<std::uint64_t> amounts_by_stack(const census::RankProfile& rank, Metric metric) {
    if (metric == Metric::Live) return rank.peak_bytes_by_stack();
    return rank.by_stack(metric == Metric::Time ? &census::Costs::ticks : &census::Costs::allocated_bytes);
}

census::Result<JobProfile> weighed(JobProfile job, Metric metric, Breakdown breakdown) {
    if (metric == Metric::Live) {
        if (!has_amounts(job, metric))
            return Problem{
                "the profile has no census: its job ran with --no-census, or it was merged from .prof files"};
        if (!has_breakdown(job, breakdown)) return lack_of(job, breakdown);
        return job;
    }
    if (!has_amounts(job, Metric::Allocation) && !has_amounts(job, Metric::Time))
        return Problem{"the profile has no figures of time or allocation"};
    const std::string key(name_of(breakdown).key);
    if (!follows_from_stacks(breakdown))
        return Problem{"only live bytes are known by " + key + "; use stack, cost-centre, function or module"};
    const std::uint64_t unit = metric == Metric::Time ? job.invocation.tick_nanoseconds : 1;
    if (breakdown == Breakdown::Stack) return weighed_stacks(std::move(job), metric, unit);
    if (job.roster.wholes.size() != job.rank_count())
        return Problem{fmt::format("a job of {} keeps --metric {} by stack only, and not by {}",
                                   counted(job.rank_count(), "rank"), description_of(metric).key, key)};
    for (census::RankProfile& rank : job.roster.wholes) rank = weighed_rank(rank, metric, unit);
    return census::merge_ranks(job.invocation, job.roster.wholes);
}

std::string amount_text(Metric metric, std::uint64_t amount) {
    return metric == Metric::Time ? duration_text(amount) : size_text(amount);
}

std::string heading_of(Metric metric, Breakdown breakdown) {
    return fmt::format("{} by {}{}", description_of(metric).title, name_of(breakdown).key,
                       metric == Metric::Live ? ", at each rank's own peak" : "");
}

}  // namespace mc::report
