#include "report/formats/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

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
                         {"ticks", rank.ticks},
                         {"alloc", rank.allocated_bytes},
                         {"peak", rank.peak_bytes},
                         {"peak_ns", rank.peak_nanoseconds},
                         {"retainer_peak", rank.retainer_peak_bytes},
                         {"high_water", rank.high_water_bytes},
                         {"max_resident", rank.max_resident_bytes}});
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
                         {"max_rank", number_of(mark.live_bytes.max_rank)}});
    }
    return marks;
}

Json json_heap(const census::JobProfile& job) {
    Json heap = Json::object();
    for (const BreakdownName& name : kBreakdownNames) {
        if (name.breakdown == census::Breakdown::Stack) continue;  // It is in the tree.
        Json& rows = heap[std::string(name.key)] = Json::array();
        for (const Row& row : rows_of(job, name.breakdown)) {
            rows.push_back({{"name", row.name},
                            {"sum", row.bytes.sum},
                            {"min", row.bytes.min(job.rank_count())},
                            {"mean", mean(row.bytes, job.rank_count())},
                            {"max", row.bytes.max},
                            {"max_rank", number_of(row.bytes.max_rank)},
                            {"module", row.module},
                            {"source", row.source}});
        }
    }
    return heap;
}

// Written row by row, because the library's writer recurses and a tree of stacks may be very deep. It holds only
// numbers.
std::string json_tree(const census::JobProfile& job) {
    std::string text;
    std::uint32_t open_nodes = 0;
    for (const auto& [stack, depth] : census::preorder(job.catalogue.stacks)) {
        if (open_nodes > depth) {
            for (; open_nodes > depth; --open_nodes) text += "]}";
            text += ",";
        }
        const census::StackFigures& figures = job.stacks[stack];
        text += fmt::format("\n{{\"id\":{},\"entries\":{},\"alloc\":{},\"ticks\":{},\"peak\":{},\"children\":[",
                            report_number(job.catalogue.stacks[stack].frame), figures.entries.sum,
                            figures.allocated_bytes.sum, figures.ticks.sum, figures.peak_bytes.sum);
        ++open_nodes;
    }
    for (; open_nodes > 0; --open_nodes) text += "]}";
    return text;
}

}  // namespace

std::string json_report(const census::JobProfile& job) {
    const census::Invocation& invocation = job.invocation;
    const census::StackFigures& root = job.stacks[census::kRootStack];
    std::vector<std::string> arguments = invocation.arguments;
    arguments.insert(arguments.begin(), invocation.program);
    const std::uint64_t elapsed_seconds = over_ranks(job, &census::RankTotals::end_nanoseconds).max / 1'000'000'000;

    const Json members{{"program", invocation.program},
                       {"arguments", arguments},
                       {"rts_arguments", invocation.runtime_flags},
                       {"end_time", date_text(invocation.start_unix_seconds + elapsed_seconds)},
                       {"initial_capabilities", job.rank_count()},
                       {"total_time", seconds(root.inherited_ticks.sum * invocation.tick_nanoseconds)},
                       {"total_ticks", root.inherited_ticks.sum},
                       {"tick_interval", invocation.tick_nanoseconds / 1000},
                       {"total_alloc", root.inherited_allocated_bytes.sum},
                       {"cost_centres", json_cost_centres(job.catalogue)},
                       {"ranks", json_ranks(job)},
                       {"marks", json_marks(job)},
                       {"heap", json_heap(job)}};
    std::string text = "{\n";
    for (const auto& member : members.items()) {
        // An argument need not be UTF-8.
        text += fmt::format("\"{}\": {},\n", member.key(),
                            member.value().dump(-1, ' ', false, Json::error_handler_t::replace));
    }
    return text + "\"profile\":" + json_tree(job) + "\n}\n";
}

}  // namespace mc::report
