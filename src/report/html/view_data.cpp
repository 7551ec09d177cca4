#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "report/html/page_data.hpp"
#include "report/query/names.hpp"
#include "report/query/rows.hpp"

namespace mc::report {
namespace {

using census::BandId;
using census::Breakdown;
using census::Figure;
using census::JobProfile;
using nlohmann::json;

constexpr std::size_t kDrawnBands = 10;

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

json frames_data(const census::Catalogue& catalogue) {
    json frames = json::array();
    for (const census::Frame& frame : catalogue.frames)
        frames.push_back({{"name", frame_name(frame)}, {"module", frame.module}, {"place", place_data(frame.span)}});
    return frames;
}

json table_data(const JobProfile& job, const Table& table) {
    json names = json::array();
    json places = json::array();
    for (const Row& row : table.rows) {
        names.push_back(row.name);
        places.push_back(row.frame ? place_data(row.source) : json());
    }
    return {{"key", name_of(table.key).key},
            {"names", std::move(names)},
            {"places", std::move(places)},
            {"figures", figures_data(job, table.rows, &Row::amount)}};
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
    return {{"own", figures_data(job, has_figures ? figures->own : none, std::identity())},
            {"inherited", figures_data(job, has_figures ? figures->inherited : none, std::identity())},
            {"tables", tables_data(job, metric)}};
}

// The stacks that made the band's objects, as far as the profile can tell.
std::set<census::StackId> makers_of(const JobProfile& job, const census::Band& band) {
    const census::Catalogue& catalogue = job.catalogue;
    std::set<census::StackId> stacks;
    if (band.breakdown == Breakdown::Stack) stacks.insert(band.stacks.begin(), band.stacks.end());
    if (band.breakdown == Breakdown::Module) {
        const std::vector<std::uint64_t> live = sums_by_stack(job, census::kLive);
        for (census::StackId stack = 0; stack < live.size(); ++stack)
            if (live[stack] > 0 && catalogue.top_frame(stack).module == band.name) stacks.insert(stack);
    }
    for (const census::Band& part : catalogue.bands) {
        if (part.stacks.empty() || part.kind != band.kind) continue;
        if (band.breakdown == Breakdown::Retainer && part.breakdown == Breakdown::Holding &&
            std::ranges::equal(band.stacks, std::span(part.stacks).subspan(1)))
            stacks.insert(part.stacks[0]);
    }
    return stacks;
}

// Those with most area come first, and the rest are one.
json chart_data(const JobProfile& job, Breakdown breakdown) {
    const census::Catalogue& catalogue = job.catalogue;
    std::map<BandId, std::vector<std::uint64_t>> series;
    for (std::size_t moment = 0; moment < job.timeline.size(); ++moment)
        for (const auto& [band, bytes] : job.timeline[moment].amounts)
            if (catalogue.bands[band].breakdown == breakdown)
                series.try_emplace(band, job.timeline.size()).first->second[moment] += bytes;

    std::multimap<std::uint64_t, BandId, std::greater<>> by_area;
    for (const auto& [band, bytes] : series)
        by_area.emplace(std::accumulate(bytes.begin(), bytes.end(), std::uint64_t{0}), band);
    json bands = json::array();
    std::vector<std::uint64_t> rest;
    for (const auto& [area, id] : by_area) {
        const census::Band& band = catalogue.bands[id];
        if (bands.size() == kDrawnBands || band.kind == census::BandKind::Other) {
            rest.resize(job.timeline.size());
            std::transform(rest.begin(), rest.end(), series[id].begin(), rest.begin(), std::plus());
        } else {
            bands.push_back({{"name", band_name(catalogue, band)},
                             {"isVague", band.kind != census::BandKind::Plain},
                             {"bytes", series[id]},
                             {"stacks", makers_of(job, band)}});
        }
    }
    if (!rest.empty())
        bands.push_back({{"name", "OTHER"}, {"isVague", true}, {"bytes", rest}, {"stacks", json::array()}});
    return {{"key", name_of(breakdown).key}, {"bands", std::move(bands)}};
}

json timeline_data(const JobProfile& job) {
    json data{{"times", json::array()}, {"charts", json::array()}, {"marks", json::array()}};
    for (const census::Census& census : job.timeline) data["times"].push_back(census.time_nanoseconds);
    for (const census::Mark& mark : job.marks)
        data["marks"].push_back({{"label", mark.label}, {"time", mark.time_nanoseconds}});
    for (const census::BreakdownName& name : census::kBreakdownNames)
        if (census::is_charted(name.breakdown) && has_breakdown(job, name.breakdown))
            data["charts"].push_back(chart_data(job, name.breakdown));
    return data;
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
    json data{{"rankCount", job.rank_count()},
              {"frames", frames_data(job.catalogue)},
              {"timeline", timeline_data(job)},
              {"holders", holders_data(job)},
              {"ownOnly", json::array()}};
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
