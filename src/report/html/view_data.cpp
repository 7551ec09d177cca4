#include <algorithm>

#include "census/profile/regions.hpp"
#include "report/html/page_data.hpp"
#include "report/query/names.hpp"
#include "report/query/rows.hpp"

namespace mc::report {
namespace {

using census::Breakdown;
using census::Figure;
using census::JobProfile;
using nlohmann::json;

// A `Figures`, with an item for each of `items`.
json figures_data(const JobProfile& job, const auto& items, auto figure_of) {
    const auto column = [&](auto value_of) {
        std::vector<std::uint64_t> values;
        values.reserve(items.size());
        for (const auto& item : items) values.push_back(value_of(std::invoke(figure_of, item)));
        return values;
    };
    json data{{"sum", column([&](const Figure& figure) { return figure.sum; })}};
    if (job.rank_count() == 1) return data;
    data["min"] = column([&](const Figure& figure) { return figure.min(job.rank_count()); });
    data["max"] = column([&](const Figure& figure) { return figure.max; });
    data["rank"] = column([](const Figure& figure) { return figure.max > 0 ? number_of(figure.max_rank) : 0; });
    return data;
}

json frames_data(const JobProfile& job) {
    json frames = json::array();
    for (const census::Frame& frame : job.catalogue.frames) {
        const bool is_region = frame.kind == census::FrameKind::Region;
        frames.push_back({{"name", frame_name(frame)},
                          {"module", is_region ? frame.label : frame.module},
                          {"place", place_data(frame.span)}});
    }
    if (job.invocation.runtime == census::Runtime::Native) frames[0].update({{"name", "all"}, {"module", ""}});
    return frames;
}

json table_data(const JobProfile& job, const Table& table) {
    const bool is_by_birth = table.key == Breakdown::Unfreed || table.key == Breakdown::Lost;
    json data{{"key", key_name(job, table.key)},
              {"whole", table.whole},
              {"shares", shares_text(table)},
              {"figures", figures_data(job, table.rows, &Row::amount)}};
    for (const char* const column : {"names", "places", "frames", "stacks", "vias", "live"})
        data[column] = json::array();
    for (const Row& row : table.rows) {
        data["names"].push_back(row.name);
        data["places"].push_back(row.frame ? place_data(row.source) : json());
        data["frames"].push_back(row.frame ? json(*row.frame) : json());
        if (is_by_birth || table.key == Breakdown::Retainer) data["stacks"].push_back(makers_of(job, row.band));
        if (table.key == Breakdown::Line) data["vias"].push_back(row.via);
        if (table.has_live_beside) data["live"].push_back(row.live.sum);
    }
    return data;
}

// The page makes the table by stack itself.
json tables_data(const JobProfile& job, const census::Metric& metric) {
    json tables = json::array();
    for (const census::BreakdownName& name : census::kBreakdownNames) {
        if (name.breakdown == Breakdown::Stack) continue;
        if (census::Result<Table> table = query(job, name.breakdown, metric.name))
            tables.push_back(table_data(job, *table));
    }
    return tables;
}

// One rank may lack a metric that its job has.
json metric_data(const JobProfile& job, const census::Metric& metric) {
    const census::MetricFigures* const figures = job.figures_of(metric.name);
    const bool has_figures = figures != nullptr && figures->metric.is_inherited;
    const std::vector<Figure> none(has_figures ? 0 : job.catalogue.stacks.size());
    json data{{"own", figures_data(job, has_figures ? figures->own : none, std::identity())},
              {"inherited", figures_data(job, has_figures ? figures->inherited : none, std::identity())},
              {"tables", tables_data(job, metric)},
              {"usualKey", key_name(job, default_key(job, metric.name, usual_key(job)))}};
    if (has_figures && job.invocation.runtime == census::Runtime::Native)
        for (const census::Blame& blame : blames_of(job, metric.name)) data["blamed"].push_back(blame.frame);
    return data;
}

// Few stacks are outside the heap, so only those are listed.
json regions_data(const JobProfile& job) {
    json regions = json::object();
    if (!has_metric(job, census::kResident)) return regions;
    const std::vector<std::string_view> by_stack = census::region::by_stack(job.catalogue);
    for (census::StackId stack = 0; stack < by_stack.size(); ++stack)
        if (by_stack[stack] != census::region::kHeap) regions[std::to_string(stack)] = by_stack[stack];
    return regions;
}

json holders_data(const JobProfile& job) {
    json holders = json::array();
    for (const census::Holder<Figure>& holder : job.retention) {
        const census::Step& step = holder.step;
        holders.push_back({{"parent", holder.parent},
                           {"name", step_name(step)},
                           {"maker", frame_name(step.maker)},
                           {"place", place_data(step.span.empty() ? step.maker.span : step.span)},
                           {"own", holder.own_bytes.sum},
                           {"retained", holder.retained_bytes.sum},
                           {"most", holder.retained_bytes.max},
                           {"rank", number_of(holder.retained_bytes.max_rank)},
                           {"objects", holder.objects.sum},
                           {"chain", holder.longest_chain.max}});
    }
    return holders;
}

}  // namespace

json view_data(const JobProfile& job, const std::vector<census::Metric>& metrics) {
    json data{{"rankCount", job.rank_count()},  {"frames", frames_data(job)},   {"regions", regions_data(job)},
              {"timeline", timeline_data(job)}, {"holders", holders_data(job)}, {"ownOnly", json::array()}};
    for (const census::Stack& stack : job.catalogue.stacks) {
        data["parents"].push_back(stack.parent);
        data["tops"].push_back(stack.frame);
    }
    for (const census::Metric& metric : metrics) data["metrics"][metric.name] = metric_data(job, metric);
    for (const census::MetricFigures& figures : job.metrics) {
        const census::Metric& metric = figures.metric;
        if (metric.is_inherited) continue;
        data["ownOnly"].push_back(
            {{"title", metric.title}, {"unit", unit_name(metric.unit)}, {"sums", sums_by_stack(job, metric.name)}});
    }
    return data;
}

}  // namespace mc::report
