#include "report/formats/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "report/formats/ghc_costs.hpp"
#include "report/query/names.hpp"
#include "report/query/rows.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using Json = nlohmann::ordered_json;

Json json_cost_centres(const census::Catalogue& catalogue) {
    Json centres = Json::array();
    for (census::FrameId id = 0; id < catalogue.frames.size(); ++id) {
        const census::Frame& frame = catalogue.frames[id];
        centres.push_back({{"id", report_number(id)},
                           {"label", frame.label},
                           {"module", frame.module},
                           {"src_loc", frame.span},
                           {"is_caf", frame.kind == census::FrameKind::Caf}});
    }
    return centres;
}

// An argument need not be UTF-8.
std::string json_text(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json json_counters(const census::Counters& counters) {
    Json values = Json::object();
    for (const auto& [name, value] : counters.all()) values[name] = value;
    return values;
}

Json json_metrics(const census::JobProfile& job) {
    Json metrics = Json::array();
    for (const census::Metric& metric : metrics_of(job)) {
        metrics.push_back({{"name", metric.name},
                           {"unit", unit_name(metric.unit)},
                           {"at_peak", metric.aggregation == census::Aggregation::Peak},
                           {"sum", metric_total(job, metric.name).sum}});
    }
    return metrics;
}

Json json_traffic(const census::RankTotals& rank) {
    Json peers = Json::array();
    for (const auto& [peer, bytes, messages] : rank.sent_to)
        peers.push_back({{"rank", number_of(peer)}, {"bytes", bytes}, {"messages", messages}});
    return peers;
}

Json json_ranks(const census::JobProfile& job) {
    const auto or_null = [](const std::optional<std::uint32_t>& number) { return number ? Json(*number) : Json(); };
    Json ranks = Json::array();
    for (const census::RankTotals& rank : job.roster.totals) {
        ranks.push_back({{"rank", number_of(rank.rank)},
                         {"host", rank.host},
                         {"core", or_null(rank.core)},
                         {"numa_node", or_null(rank.numa_node)},
                         {"is_bound", rank.is_bound},
                         {"exit_status", rank.exit_status},
                         {"elapsed_ns", rank.end_nanoseconds},
                         {"cpu_ns", rank.cpu_nanoseconds},
                         {"ticks", rank.metrics[census::kTime] / job.invocation.tick_length()},
                         {"alloc", rank.metrics[census::kAllocated]},
                         {"peak", rank.peak_bytes},
                         {"peak_ns", rank.peak_nanoseconds},
                         {"retainer_peak", rank.retainer_peak_bytes},
                         {"high_water", rank.counters[census::counter::kHighWaterBytes]},
                         {"max_resident", rank.max_resident_bytes},
                         {"metrics", json_counters(rank.metrics)},
                         {"counters", json_counters(rank.counters)},
                         {"sent_to", json_traffic(rank)}});
    }
    return ranks;
}

Json json_marks(const census::JobProfile& job) {
    Json marks = Json::array();
    for (const census::Mark& mark : job.marks) {
        marks.push_back({{"label", mark.label},
                         {"time_ns", mark.time_nanoseconds},
                         {"sum", mark.live_bytes.sum},
                         {"max", mark.live_bytes.max},
                         {"max_rank", number_of(mark.live_bytes.max_rank)},
                         {"starts_phase", mark.starts_phase}});
    }
    return marks;
}

Json json_rows(const census::JobProfile& job, census::Breakdown key, std::string_view metric) {
    Json rows = Json::array();
    for (const Row& row : rows_of(job, key, metric)) {
        rows.push_back({{"name", row.name},
                        {"sum", row.amount.sum},
                        {"min", row.amount.min(job.rank_count())},
                        {"mean", mean(row.amount, job.rank_count())},
                        {"max", row.amount.max},
                        {"max_rank", number_of(row.amount.max_rank)},
                        {"module", row.module},
                        {"source", row.source}});
        if (!row.via.empty()) rows.back()["via"] = row.via;
    }
    return rows;
}

// The stacks are in the tree, and live bytes have no regions.
Json json_heap(const census::JobProfile& job) {
    Json heap = Json::object();
    for (const census::BreakdownName& name : census::kBreakdownNames)
        if (name.breakdown != census::Breakdown::Stack && name.breakdown != census::Breakdown::Region)
            heap[std::string(name.key)] = json_rows(job, name.breakdown, census::kLive);
    return heap;
}

Json json_by_metric(const census::JobProfile& job, census::Breakdown key) {
    Json tables = Json::object();
    for (const census::Metric& metric : metrics_of(job))
        if (metric.name != census::kLive && has_breakdown(job, key, metric.name))
            tables[metric.name] = json_rows(job, key, metric.name);
    return tables;
}

// Written row by row, because the library's writer recurses and a tree of stacks may be very deep.
std::string json_tree(const census::JobProfile& job, const std::vector<Costs>& costs) {
    const std::vector<std::uint64_t> live = sums_by_stack(job, census::kLive);
    std::vector<std::pair<std::string, std::vector<std::uint64_t>>> further;
    for (const census::Metric& metric : further_metrics(job))
        further.emplace_back(json_text(metric.name), sums_by_stack(job, metric.name));
    std::string text;
    std::uint32_t open_nodes = 0;
    for (const auto& [stack, depth] : census::preorder(job.catalogue.stacks)) {
        if (open_nodes > depth) {
            for (; open_nodes > depth; --open_nodes) text += "]}";
            text += ",";
        }
        text += fmt::format("\n{{\"id\":{},\"entries\":{},\"alloc\":{},\"ticks\":{},\"peak\":{},",
                            report_number(job.catalogue.stacks[stack].frame), costs[stack].entries,
                            costs[stack].allocated_bytes, costs[stack].ticks, live[stack]);
        std::vector<std::string> members;
        members.reserve(further.size());
        for (const auto& [name, sums] : further) members.push_back(fmt::format("{}:{}", name, sums[stack]));
        if (!members.empty()) text += "\"metrics\":{" + joined(members, ",") + "},";
        text += "\"children\":[";
        ++open_nodes;
    }
    for (; open_nodes > 0; --open_nodes) text += "]}";
    return text;
}

}  // namespace

std::string json_report(const census::JobProfile& job) {
    const census::Invocation& invocation = job.invocation;
    const std::vector<Costs> costs = costs_by_stack(job);
    Costs total;
    for (const Costs& own : costs) total.add(own);
    std::vector<std::string> arguments = invocation.arguments;
    arguments.insert(arguments.begin(), invocation.program);
    const std::uint64_t elapsed_seconds = over_ranks(job, &census::RankTotals::end_nanoseconds).max / 1'000'000'000;

    const Json members{{"program", invocation.program},
                       {"arguments", arguments},
                       {"rts_arguments", invocation.runtime_flags},
                       {"end_time", date_text(invocation.start_unix_seconds + elapsed_seconds)},
                       {"initial_capabilities", job.rank_count()},
                       {"total_time", seconds(total.ticks * invocation.tick_nanoseconds)},
                       {"total_ticks", total.ticks},
                       {"tick_interval", invocation.tick_nanoseconds / 1000},
                       {"total_alloc", total.allocated_bytes},
                       {"cost_centres", json_cost_centres(job.catalogue)},
                       {"metrics", json_metrics(job)},
                       {"ranks", json_ranks(job)},
                       {"marks", json_marks(job)},
                       {"heap", json_heap(job)},
                       {"regions", json_rows(job, census::Breakdown::Region, census::kResident)},
                       {"lines", json_by_metric(job, census::Breakdown::Line)},
                       {"phases", json_by_metric(job, census::Breakdown::Phase)}};
    std::string text = "{\n";
    for (const auto& member : members.items())
        text += fmt::format("\"{}\": {},\n", member.key(), json_text(member.value()));
    return text + "\"profile\":" + json_tree(job, costs) + "\n}\n";
}

}  // namespace mc::report
