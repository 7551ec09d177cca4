#include "report/query/rows.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <map>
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

// The merge keeps the bands of live bytes only.
BandFigures merged_bands(const JobProfile& job, Breakdown key) {
    BandFigures figures;
    for (census::BandId band = 0; band < job.catalogue.bands.size(); ++band)
        if (job.catalogue.bands[band].breakdown == key && job.band_peak_bytes[band].sum > 0)
            figures.emplace_back(job.catalogue.bands[band], job.band_peak_bytes[band]);
    return figures;
}

// The maximum of a sum is not the sum of the maxima, so this starts again from each rank's values.
BandFigures bands_from_ranks(const JobProfile& job, Breakdown key, std::string_view metric) {
    const census::Catalogue& catalogue = job.catalogue;
    std::map<Band, Figure> figures;
    for (const census::RankProfile& rank : job.roster.wholes) {
        const std::vector<std::uint64_t> by_stack = census::placed_values(
            rank.values_of(metric), locate_stacks(rank.catalogue, catalogue), catalogue.stacks.size());
        for (const auto& [band, value] : divide_stacks(catalogue, by_stack, key)) {
            Figure& figure = figures[band];
            figure = merge(figure, Figure::of(rank.totals.rank, value));
        }
    }
    return {figures.begin(), figures.end()};
}

BandFigures bands_of(const JobProfile& job, Breakdown key, std::string_view metric) {
    BandFigures figures = metric == census::kLive ? merged_bands(job, key) : BandFigures();
    const bool can_divide = follows_from_stacks(key) && job.has_every_rank_whole();
    return figures.empty() && can_divide ? bands_from_ranks(job, key, metric) : figures;
}

// A line may be in several functions, as a template's is. Its row is named after the one that has most of it.
void name_lines(std::vector<Row>& rows, const JobProfile& job, std::string_view metric) {
    const std::vector<census::FrameId> frames = user_frames(job.catalogue);
    const std::vector<std::uint64_t> sums = sums_by_stack(job, metric);
    std::vector<std::uint64_t> by_frame(job.catalogue.frames.size(), 0);
    for (census::StackId stack = 0; stack < sums.size(); ++stack) by_frame[frames[stack]] += sums[stack];

    std::map<std::string, census::FrameId> largest;
    for (census::FrameId frame = 0; frame < by_frame.size(); ++frame) {
        census::FrameId& best = largest.try_emplace(frame_line(job.catalogue.frames[frame]), frame).first->second;
        if (by_frame[frame] > by_frame[best]) best = frame;
    }
    for (Row& row : rows) {
        const auto found = row.frame ? largest.end() : largest.find(row.name);
        if (found == largest.end()) continue;
        const census::Frame& frame = job.catalogue.frames[found->second];
        row = {frame_name(frame), frame.module, found->first, row.amount, found->second};
    }
}

std::optional<Problem> lack_of_key(const JobProfile& job, Breakdown key, std::string_view metric) {
    const census::BreakdownName& name = name_of(key);
    if (metric == census::kLive) {
        if (has_breakdown(job, key)) return std::nullopt;
        std::vector<std::string> keys;
        for (const census::BreakdownName& other : census::kBreakdownNames)
            if (has_breakdown(job, other.breakdown)) keys.emplace_back(other.key);
        return Problem{fmt::format("the profile has no figures by {}{}; it has them by {}", name.key,
                                   name.rts_flag.empty() ? "" : fmt::format(" (+RTS {})", name.rts_flag),
                                   joined(keys, ", "))};
    }
    if (key == Breakdown::Stack) return std::nullopt;
    if (!follows_from_stacks(key))
        return Problem{
            fmt::format("only live bytes are known by {}; use stack, cost-centre, function, line or module", name.key)};
    if (!job.has_every_rank_whole())
        return Problem{fmt::format("a job of {} keeps --metric {} by stack only, and not by {}",
                                   counted(job.rank_count(), "rank"), metric, name.key)};
    return std::nullopt;
}

}  // namespace

census::Result<Table> query(const JobProfile& job, Breakdown key, std::string_view metric) {
    census::Result<census::Metric> found = find_metric(job, metric);
    if (!found) return found.problem();
    if (std::optional<Problem> lack = lack_of_key(job, key, metric)) return *lack;
    const Figure total = metric_total(job, metric);
    const Figure whole = key == Breakdown::Retainer ? over_ranks(job, &census::RankTotals::retainer_peak_bytes) : total;
    return Table{key, *found, job.rank_count(), total, whole.sum, rows_of(job, key, metric)};
}

std::vector<Row> rows_of(const JobProfile& job, Breakdown key, std::string_view metric) {
    const census::Catalogue& catalogue = job.catalogue;
    const census::MetricFigures* const figures = job.figures_of(metric);
    if (figures == nullptr) return {};
    std::vector<Row> rows;
    if (key == Breakdown::Stack) {
        for (census::StackId stack = 0; stack < figures->own.size(); ++stack)
            if (const Figure& amount = figures->own[stack]; amount.sum > 0)
                rows.push_back(
                    row_about(catalogue, catalogue.stacks[stack].frame, stack_name(catalogue, stack), amount));
    } else {
        for (const auto& [band, amount] : bands_of(job, key, metric)) rows.push_back(band_row(catalogue, band, amount));
    }
    if (key == Breakdown::Line) name_lines(rows, job, metric);
    std::ranges::stable_sort(rows, std::greater<>(), [](const Row& row) { return row.amount.sum; });
    return rows;
}

bool has_breakdown(const JobProfile& job, Breakdown key) {
    const census::Catalogue& catalogue = job.catalogue;
    // These have figures exactly when the tops of stacks have.
    const bool is_like_tops =
        key == Breakdown::Stack || key == Breakdown::Function || (key == Breakdown::Line && job.has_every_rank_whole());
    const Breakdown banded = is_like_tops ? Breakdown::CostCentre : key;
    for (census::BandId band = 0; band < catalogue.bands.size(); ++band)
        if (catalogue.bands[band].breakdown == banded && job.band_peak_bytes[band].sum > 0 &&
            band_name(catalogue, catalogue.bands[band]) != census::kUnmeasured)
            return true;
    return false;
}

Breakdown default_key(const JobProfile& job, std::string_view metric, Breakdown usual) {
    if (!lack_of_key(job, usual, metric)) return usual;
    for (const census::BreakdownName& name : census::kBreakdownNames)
        if (!lack_of_key(job, name.breakdown, metric)) return name.breakdown;
    return usual;
}

std::string heading_of(const census::Metric& metric, Breakdown key) {
    return fmt::format("{} by {}{}", metric.title, name_of(key).key,
                       metric.aggregation == census::Aggregation::Peak ? ", at each rank's own peak" : "");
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
