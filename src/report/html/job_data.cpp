#include <algorithm>
#include <map>
#include <utility>

#include "census/profile/excerpts.hpp"
#include "census/profile/mpi_span.hpp"
#include "census/profile/stack_breakdowns.hpp"
#include "report/findings/findings.hpp"
#include "report/findings/sites.hpp"
#include "report/html/page_data.hpp"
#include "report/query/metric.hpp"
#include "report/query/names.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using nlohmann::json;

constexpr std::size_t kMatrixSide = 64;

bool outlines_resident(const census::JobProfile& job) {
    return leads_with_resident(job) && !job.timeline_of(census::kResident).empty();
}

json ranks_data(const census::JobProfile& job) {
    const bool is_resident = leads_with_resident(job);
    const auto outline =
        outlines_resident(job) ? &census::RankTotals::resident_outline_bytes : &census::RankTotals::outline_bytes;
    json ranks = json::array();
    for (const census::RankTotals& rank : job.roster.totals) {
        json totals = json::object();
        for (const auto& [name, total] : rank.metrics.all()) totals[name] = total;
        ranks.push_back(
            {{"number", number_of(rank.rank)},
             {"host", rank.host},
             {"status", rank.exit_status},
             {"end", rank.end_nanoseconds},
             {"computing", rank.counters[census::kComputeTime]},
             {"mpiSpan", mpi_span_of(rank)},
             {"peak", is_resident ? rank.metrics[census::kResident] : rank.peak_bytes},
             {"totals", std::move(totals)},
             {"peakTime", is_resident ? rank.counters[census::counter::kResidentPeakTime] : rank.peak_nanoseconds},
             {"resident", rank.max_resident_bytes},
             {"outline", rank.*outline}});
    }
    return ranks;
}

// In a large job a cell is that of two groups of ranks.
json traffic_data(const census::JobProfile& job) {
    const std::size_t group_size = (job.rank_count() + kMatrixSide - 1) / kMatrixSide;
    std::map<std::pair<std::size_t, std::size_t>, census::Traffic> sums;
    for (const census::RankTotals& rank : job.roster.totals) {
        for (const census::Traffic& traffic : rank.sent_to) {
            if (std::max(number_of(rank.rank), number_of(traffic.peer)) >= job.rank_count()) continue;
            census::Traffic& sum = sums[{number_of(rank.rank) / group_size, number_of(traffic.peer) / group_size}];
            sum.bytes += traffic.bytes;
            sum.messages += traffic.messages;
        }
    }
    json cells = json::array();
    for (const auto& [groups, sum] : sums)
        cells.push_back(
            {{"from", groups.first}, {"to", groups.second}, {"bytes", sum.bytes}, {"messages", sum.messages}});
    return {{"groupSize", group_size}, {"cells", std::move(cells)}};
}

json metrics_data(const census::JobProfile& job) {
    json metrics = json::array();
    for (const census::Metric& metric : page_metrics(job)) {
        metrics.push_back({{"name", metric.name},
                           {"title", metric.title},
                           {"unit", unit_name(metric.unit)},
                           {"isPeak", metric.aggregation == census::Aggregation::Peak}});
    }
    return metrics;
}

json findings_data(const census::JobProfile& job) {
    json found = json::array();
    for (const Finding& finding : findings(job)) {
        found.push_back({{"headline", finding.headline},
                         {"details", finding.details},
                         {"cure", finding.cure},
                         {"place", place_data(finding.span)},
                         {"metric", finding.metric},
                         {"amount", finding.amount.max},
                         {"rank", number_of(finding.amount.max_rank)},
                         {"holder", finding.holder ? json(*finding.holder) : json()}});
    }
    return found;
}

json sources_data(const census::JobProfile& job) {
    json sources = json::array();
    for (const census::SourceFile& source : job.sources) {
        json lines = json::array();
        for (std::string_view line : census::lines_of(source.text)) {
            if (line.ends_with('\r')) line.remove_suffix(1);
            lines.push_back(line == census::kOmittedLine ? json() : json(line));
        }
        sources.push_back({{"file", source.path}, {"lines", std::move(lines)}});
    }
    return sources;
}

}  // namespace

// A flame graph needs inherited figures.
std::vector<census::Metric> page_metrics(const census::JobProfile& job) {
    std::vector<census::Metric> metrics = metrics_of(job);
    std::erase_if(metrics, [](const census::Metric& metric) { return !metric.is_inherited; });
    if (leads_with_resident(job))
        std::stable_partition(metrics.begin(), metrics.end(),
                              [](const census::Metric& metric) { return metric.name == census::kResident; });
    if (metrics.empty()) metrics.push_back(census::metric_named(census::kLive));
    return metrics;
}

std::string_view key_name(const census::JobProfile& job, census::Breakdown key) {
    const bool is_native = job.invocation.runtime == census::Runtime::Native;
    return is_native && key == census::Breakdown::CostCentre ? "frame" : name_of(key).key;
}

json place_data(const std::string& span) {
    const SourceLines lines = source_lines(span);
    return lines.file.empty() ? json() : json{{"file", lines.file}, {"line", lines.first}, {"lastLine", lines.last}};
}

json job_data(const census::JobProfile& job) {
    const census::Invocation& invocation = job.invocation;
    return {{"program", invocation.program},
            {"arguments", invocation.arguments},
            {"flags", invocation.runtime_flags},
            {"date", invocation.start_unix_seconds > 0 ? date_text(invocation.start_unix_seconds) : ""},
            {"metrics", metrics_data(job)},
            {"isResident", leads_with_resident(job)},
            {"isNative", invocation.runtime == census::Runtime::Native},
            {"outlineMetric", outlines_resident(job) ? census::kResident : census::kLive},
            {"ranks", ranks_data(job)},
            {"hasEveryRankWhole", job.has_every_rank_whole()},
            {"traffic", traffic_data(job)},
            {"findings", findings_data(job)},
            {"allClear", all_clear(job)},
            {"incident", job.incident ? incident_data(*job.incident) : json()},
            {"partialRanks", job.is_partial() ? ranks_text(job.partial_ranks) : ""},
            {"sources", sources_data(job)}};
}

}  // namespace mc::report
