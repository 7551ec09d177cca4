#include "report/query/rows.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include "census/profile/regions.hpp"
#include "census/profile/stack_breakdowns.hpp"
#include "report/query/names.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::Band;
using census::Breakdown;
using census::Figure;
using census::JobProfile;
using census::Problem;

using BandFigures = std::vector<std::pair<Band, Figure>>;

Row row_about(const census::Catalogue& catalogue, census::FrameId frame, std::string name, const Figure& amount) {
    return {std::move(name), catalogue.frames[frame].module, catalogue.frames[frame].span, amount, frame};
}

Row band_row(const census::Catalogue& catalogue, const Band& band, const Figure& amount) {
    std::string name = band_name(catalogue, band);
    if (is_of_frame(band)) return row_about(catalogue, band.frame, std::move(name), amount);
    if (census::is_measured_line(band)) {
        const census::Frame& function = catalogue.frames[band.frame];
        return {frame_name(function), function.module, std::move(name), amount, band.frame};
    }
    if (band.stacks.size() == 1)
        return row_about(catalogue, catalogue.stacks[band.stacks[0]].frame, std::move(name), amount);

    std::vector<std::string> modules;
    std::vector<std::string> spans;
    for (const census::StackId member : band.stacks) {
        modules.push_back(catalogue.top_frame(member).module);
        spans.push_back(catalogue.top_frame(member).span);
    }
    return {std::move(name), joined(modules, " "), joined(spans, " "), amount, std::nullopt};
}

BandFigures merged_bands(const JobProfile& job, Breakdown key, std::string_view metric) {
    BandFigures figures;
    for (census::BandId id = 0; id < job.catalogue.bands.size(); ++id)
        if (const Band& band = job.catalogue.bands[id];
            band.breakdown == key && metric_of(band) == metric && job.band_peak_bytes[id].sum > 0)
            figures.emplace_back(band, job.band_peak_bytes[id]);
    // A native program has no MAIN, and the summary has the peaks that such a row would repeat.
    const bool is_peak = metric == census::kLive || metric == census::kResident;
    if (key == Breakdown::Function && is_peak && job.invocation.runtime == census::Runtime::Native)
        std::erase_if(figures, [](const auto& part) {
            return is_of_frame(part.first) && part.first.frame == census::kRootFrame;
        });
    return figures;
}

// For a profile that lacks the bands. The maximum of a sum is not the sum of the maxima, so this starts again from each
// rank's values.
BandFigures bands_from_ranks(const JobProfile& job, Breakdown key, std::string_view metric) {
    const census::Catalogue& catalogue = job.catalogue;
    // Such a profile has no frames for whole functions, so each of a function's lines keeps its own row.
    census::Catalogue distinct{catalogue.frames, catalogue.stacks, {}};
    for (census::FrameId frame = 0; frame < distinct.frames.size(); ++frame) distinct.frames[frame].offset = frame;
    const census::StackDivider divider(distinct, key, metric, job.invocation.skipped_functions);
    std::map<Band, Figure> figures;
    for (const census::RankProfile& rank : job.roster.wholes) {
        const std::vector<std::uint64_t> by_stack = census::placed_values(
            rank.values_of(metric), locate_stacks(rank.catalogue, catalogue), catalogue.stacks.size());
        for (const auto& [band, value] : divider.divide(by_stack)) {
            Figure& figure = figures[band];
            figure = merge(figure, Figure::of(rank.totals.rank, value));
        }
    }
    return {figures.begin(), figures.end()};
}

bool can_divide(const JobProfile& job, Breakdown key, std::string_view metric) {
    return follows_from_stacks(key, metric) && job.has_every_rank_whole();
}

BandFigures bands_of(const JobProfile& job, Breakdown key, std::string_view metric) {
    const census::MetricFigures* const by_stack = job.figures_of(metric);
    if (by_stack == nullptr) return {};
    BandFigures figures;
    if (key == Breakdown::Stack) {
        for (census::StackId stack = 0; stack < by_stack->own.size(); ++stack)
            if (by_stack->own[stack].sum > 0) figures.emplace_back(Band{.stacks = {stack}}, by_stack->own[stack]);
        return figures;
    }
    figures = merged_bands(job, key, metric);
    return figures.empty() && can_divide(job, key, metric) ? bands_from_ranks(job, key, metric) : figures;
}

// What the stacks that are blamed on one line have.
struct LineParts {
    std::map<census::FrameId, std::uint64_t> by_frame;
    std::map<std::string, std::uint64_t> by_via;
};

const auto& largest_of(const auto& amounts) {
    return *std::ranges::max_element(amounts, {}, [](const auto& entry) { return entry.second; });
}

// A line may be in several functions, as a template's is. Its row is named after the one that has most of it.
void name_lines(std::vector<Row>& rows, const JobProfile& job, std::string_view metric) {
    const census::Catalogue& catalogue = job.catalogue;
    const std::vector<census::Blame> blames = blames_of(job, metric);
    const std::vector<std::uint64_t> sums = sums_by_stack(job, metric);
    std::map<std::pair<std::string, census::FrameId>, LineParts> lines;  // As bands tell them apart.
    for (census::StackId stack = 0; stack < sums.size(); ++stack) {
        if (sums[stack] == 0) continue;
        const census::FrameId frame = blames[stack].frame;
        const std::string line = frame_line(catalogue.frames[frame]);
        LineParts& parts = lines[{line, line.empty() ? frame : census::kRootFrame}];
        parts.by_frame[frame] += sums[stack];
        parts.by_via[via_name(catalogue, blames[stack])] += sums[stack];
    }
    for (Row& row : rows) {
        const auto found = lines.find({row.frame ? "" : row.name, row.frame.value_or(census::kRootFrame)});
        if (found == lines.end()) continue;
        if (const auto& [via, amount] = largest_of(found->second.by_via); amount > row.amount.sum / 2) row.via = via;
        if (row.frame) continue;
        const census::FrameId frame = largest_of(found->second.by_frame).first;
        row.source = std::exchange(row.name, frame_name(catalogue.frames[frame]));
        row.module = catalogue.frames[frame].module;
        row.frame = frame;
    }
}

// Code, MPI's start and ourselves take much the same memory whatever the program does.
bool is_fixed_cost(const Row& row, const JobProfile& job) {
    if (row.via == census::region::kFiles)
        return row.name.find(".so") != std::string::npos || row.name == job.invocation.program;
    const bool is_region = row.frame && job.catalogue.frames[*row.frame].kind == census::FrameKind::Region;
    if (is_region) return row.name == census::region::kFiles || row.name == census::region::kOurs;
    return starts_or_ends_mpi(row.via);
}

// At another moment than the peak, or perhaps so.
bool is_measured_apart(Breakdown key) {
    return key == Breakdown::Retainer || key == Breakdown::Root || key == Breakdown::Unfreed || key == Breakdown::Lost;
}

std::optional<Problem> lack_of_key(const JobProfile& job, Breakdown key, std::string_view metric) {
    if (has_breakdown(job, key, metric)) return std::nullopt;
    const census::BreakdownName& name = name_of(key);
    if (key == Breakdown::Region) return Problem{"only resident bytes are known by region; use --metric resident"};
    if (key == Breakdown::Phase) {
        std::vector<std::string> metrics;
        for (const census::Metric& other : metrics_of(job))
            if (has_breakdown(job, key, other.name)) metrics.push_back(other.name);
        if (!metrics.empty()) return Problem{"the metrics that are known by phase are " + joined(metrics, ", ")};
        return Problem{
            "the profile has no phases: under `exec`, a program starts one by calling mpicensus_phase, from "
            "mpicensus.h, or MPI_Pcontrol with a new level"};
    }
    if (metric == census::kLive) {
        std::vector<std::string> keys;
        for (const census::BreakdownName& other : census::kBreakdownNames)
            if (has_breakdown(job, other.breakdown)) keys.emplace_back(other.key);
        return Problem{fmt::format("the profile has no figures by {}{}; it has them by {}", name.key,
                                   name.rts_flag.empty() ? "" : fmt::format(" (+RTS {})", name.rts_flag),
                                   joined(keys, ", "))};
    }
    if (!follows_from_stacks(key, metric))
        return Problem{
            fmt::format("only live bytes are known by {}; use stack, cost-centre, function, line or module", name.key)};
    return Problem{fmt::format("an earlier release wrote this profile of {}, and kept --metric {} by stack only",
                               counted(job.rank_count(), "rank"), metric)};
}

}  // namespace

census::Result<Table> query(const JobProfile& job, Breakdown key, std::string_view metric) {
    census::Result<census::Metric> found = find_metric(job, metric);
    if (!found) return found.problem();
    if (std::optional<Problem> lack = lack_of_key(job, key, metric)) return *lack;
    const Figure total = metric_total(job, metric);
    const bool has_live_beside = metric == census::kResident && has_breakdown(job, key);
    Table table{key, *found, job.rank_count(), total, total.sum, rows_of(job, key, metric), has_live_beside};
    if (is_measured_apart(key)) {
        table.whole = 0;
        for (const Row& row : table.rows) table.whole += row.amount.sum;
    }
    return table;
}

std::vector<Row> rows_of(const JobProfile& job, Breakdown key, std::string_view metric) {
    std::map<Band, Figure> live;
    if (metric == census::kResident)
        for (auto& [band, amount] : bands_of(job, key, census::kLive)) live.emplace(std::move(band), amount);

    std::vector<Row> rows;
    for (auto& [band, amount] : bands_of(job, key, metric)) {
        rows.push_back(band_row(job.catalogue, band, amount));
        rows.back().band = band;
        band.metric.clear();
        if (const auto found = live.find(band); found != live.end()) rows.back().live = found->second;
    }
    if (key == Breakdown::Line) name_lines(rows, job, metric);
    std::ranges::stable_sort(rows, std::greater<>(), [](const Row& row) { return row.amount.sum; });
    if (key == Breakdown::Line && metric == census::kResident)
        std::stable_partition(rows.begin(), rows.end(), [&](const Row& row) { return !is_fixed_cost(row, job); });
    return rows;
}

std::vector<census::Blame> blames_of(const JobProfile& job, std::string_view metric) {
    return blame_stacks(job.catalogue, metric, job.invocation.skipped_functions);
}

bool has_breakdown(const JobProfile& job, Breakdown key, std::string_view metric) {
    if (metric != census::kLive && (key == Breakdown::Stack || can_divide(job, key, metric)))
        return has_metric(job, metric);
    // These have figures exactly when the tops of stacks have.
    const bool is_like_tops =
        key == Breakdown::Stack || key == Breakdown::Function || (key == Breakdown::Line && job.has_every_rank_whole());
    return std::ranges::any_of(
        merged_bands(job, is_like_tops ? Breakdown::CostCentre : key, metric),
        [&](const auto& part) { return band_name(job.catalogue, part.first) != census::kUnmeasured; });
}

Breakdown usual_key(const JobProfile& job) {
    return job.invocation.runtime == census::Runtime::Native ? Breakdown::Line : Breakdown::CostCentre;
}

Breakdown default_key(const JobProfile& job, std::string_view metric, Breakdown usual) {
    if (has_breakdown(job, usual, metric)) return usual;
    for (const census::BreakdownName& name : census::kBreakdownNames)
        if (has_breakdown(job, name.breakdown, metric)) return name.breakdown;
    return usual;
}

std::string heading_of(const census::Metric& metric, Breakdown key) {
    const bool is_at_end = key == Breakdown::Unfreed || key == Breakdown::Lost;
    const char* const moment = key == Breakdown::Phase ? ", the most during each"
                               : is_at_end             ? ", at each rank's end"
                                                       : ", at each rank's own peak";
    return fmt::format("{} by {}{}", metric.title, name_of(key).key,
                       metric.aggregation == census::Aggregation::Peak ? moment : "");
}

std::string shares_text(const Table& table) {
    const bool is_peak = table.metric.aggregation == census::Aggregation::Peak;
    const char* const whole = table.key == Breakdown::Lost      ? "all that was lost"
                              : table.key == Breakdown::Unfreed ? "all that was not freed"
                              : is_measured_apart(table.key)    ? "the heap when its retainers were found"
                              : !is_peak                        ? "the total"
                              : table.rank_count > 1            ? "the sum of the ranks' peaks"
                                                                : "the peak";
    const bool overlaps = table.key == Breakdown::Function || (table.key == Breakdown::Phase && is_peak);
    return fmt::format("shares are of {}, {}{}", amount_text(table.metric, table.whole), whole,
                       overlaps ? "; rows overlap" : "");
}

double mean(const census::Figure& figure, std::size_t rank_count) {
    return static_cast<double>(figure.sum) / static_cast<double>(rank_count);
}

// The difference is taken in integers: in floating point, equal large values would cancel to noise and not to 0.
double standard_deviation(const census::Figure& figure, std::size_t rank_count) {
    const __uint128_t squares = static_cast<__uint128_t>(figure.sum_of_squares.high) << 64 | figure.sum_of_squares.low;
    const __uint128_t squared_sum = static_cast<__uint128_t>(figure.sum) * figure.sum;
    const auto ranks = static_cast<double>(rank_count);
    const auto whole_part = squares - squared_sum / rank_count;
    const double spread = static_cast<double>(whole_part) - static_cast<double>(squared_sum % rank_count) / ranks;
    return std::sqrt(std::max(spread, 0.0) / ranks);
}

}  // namespace mc::report
