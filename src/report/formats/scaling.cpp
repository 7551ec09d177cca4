#include "report/formats/scaling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "census/text/columns.hpp"
#include "report/formats/csv.hpp"
#include "report/query/scaling_trend.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

std::vector<std::string> scaling_cells(const Comparison& comparison, const Comparison::Row& row) {
    std::vector<std::string> cells;
    for (std::size_t job = 0; job < comparison.jobs.size(); ++job)
        cells.push_back(amount_text(comparison.metric, comparison.amount(row, job)));
    cells.push_back(trend_text(comparison, row));
    cells.push_back(comparison.label(row));
    return cells;
}

// To two digits, which is already more than a projection knows.
std::uint64_t roughly(double number) {
    const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(number)) - 1));
    return static_cast<std::uint64_t>(std::round(number / unit) * unit);
}

}  // namespace

std::string trend_text(const Comparison& comparison, const Comparison::Row& row) {
    const ScalingTrend trend = scaling_trend(comparison, row);
    switch (trend.kind) {
    case ScalingTrend::Kind::Unknown: return "-";
    case ScalingTrend::Kind::WithinError: return "within error";
    case ScalingTrend::Kind::Steady: return "steady";
    case ScalingTrend::Kind::Changing: break;
    }
    const double exponent = trend.exponent.value_or(0);
    return fmt::format("{} as ranks^{:.1f}", exponent > 0 ? "grows" : "falls", exponent);
}

std::string projection_text(const Comparison& comparison) {
    const std::optional<Projection> projection = project_memory(comparison);
    if (!projection) return "";
    const Comparison::Job& largest = comparison.jobs.back();
    const std::string cause = "Of what grows, most is then " + comparison.label(*projection->cause) + ".";
    const std::string hosts = fmt::format("with {} to a host of {}", counted(largest.ranks_per_host, "rank"),
                                          size_text(largest.host_memory_bytes));
    if (projection->fills_host) {
        return fmt::format("If these trends hold, a rank runs out of memory at about {}, {}: the highest needs {}. {}",
                           counted(roughly(projection->ranks), "rank"), hosts, size_text(projection->bytes), cause);
    }
    const std::string room =
        largest.host_memory_bytes == 0
            ? "The profiles do not say how much memory a host has."
            : fmt::format("Memory lasts past {}, {}.", counted(roughly(kMostProjectedRanks), "rank"), hosts);
    return fmt::format("If these trends hold, the highest of {} needs {}. {} {}",
                       counted(static_cast<std::uint64_t>(projection->ranks), "rank"), size_text(projection->bytes),
                       cause, room);
}

std::string scaling_text(const Comparison& comparison) {
    std::vector<std::string> paths;
    std::vector<std::string> heads;
    for (const Comparison::Job& job : comparison.jobs) {
        paths.push_back(job.path);
        heads.push_back(counted(job.rank_count, "rank"));
    }
    heads.emplace_back("trend");
    census::Columns table(std::string(paths.size(), '>') + "<<", "  ");
    table.add(heads);
    table.add(scaling_cells(comparison, comparison.total));
    if (comparison.own) table.add(scaling_cells(comparison, *comparison.own));
    table.add({});
    const std::vector<const Comparison::Row*> rows = largest_at_scale(comparison, kScalingRows);
    for (const Comparison::Row* row : rows) table.add(scaling_cells(comparison, *row));

    std::string text = fmt::format("{}\n{}\n\n{}", joined(paths, ", "), comparison.heading(), table.text("  "));
    if (rows.size() < comparison.rows.size())
        text +=
            fmt::format("  and {} smaller: see --format csv\n", grouped_digits(comparison.rows.size() - rows.size()));
    const std::string projection = projection_text(comparison);
    return projection.empty() ? text : text + "\n" + projection + "\n";
}

std::string scaling_csv(const Comparison& comparison) {
    std::string text = "name,sum,min,mean,max,max_rank,profile,ranks,exponent,module,source\n";
    for (const Comparison::Row& row : comparison.rows) {
        const std::optional<double> exponent = scaling_trend(comparison, row).exponent;
        for (std::size_t index = 0; index < comparison.jobs.size(); ++index) {
            const Comparison::Job& job = comparison.jobs[index];
            text += fmt::format("{},{},{},{},{},{},{}\n", text_cell(row.name),
                                figure_cells(row.figures[index], job.rank_count), text_cell(job.path), job.rank_count,
                                exponent ? fmt::format("{:.2f}", *exponent) : "", text_cell(row.module),
                                text_cell(row.line));
        }
    }
    return text;
}

}  // namespace mc::report
