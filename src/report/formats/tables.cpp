#include "report/formats/tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/formats/columns.hpp"
#include "report/query/names.hpp"
#include "report/query/rows.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

std::string rows_left_out(std::size_t row_count, std::size_t row_limit, std::string_view key) {
    return row_count <= row_limit
               ? ""
               : fmt::format("  and {} more: see --by {}\n", grouped_digits(row_count - row_limit), key);
}

std::string core_text(const census::RankTotals& rank) {
    if (!rank.core) return "-";
    return fmt::format("{}{}", rank.is_bound ? "" : "~", *rank.core);
}

}  // namespace

std::string breakdown_table(const census::JobProfile& job, census::Breakdown breakdown, std::size_t row_limit,
                            Metric metric) {
    const std::string_view key = name_of(breakdown).key;
    const std::vector<Row> rows = rows_of(job, breakdown);
    const bool is_by_retainer = breakdown == census::Breakdown::Retainer;
    const std::uint64_t total =
        over_ranks(job, is_by_retainer ? &census::RankTotals::retainer_peak_bytes : &census::RankTotals::peak_bytes)
            .sum;
    const std::size_t ranks = job.rank_count();

    Columns table(">>>>>><", "  ");
    table.add({"share", "sum", "min", "mean", "max", "on rank", std::string(key)});
    for (const Row& row : std::span(rows).first(std::min(rows.size(), row_limit))) {
        const std::string line = row.frame ? frame_line(job.catalogue.frames[*row.frame]) : "";
        table.add({fmt::format("{:.1f}%", percent(row.bytes.sum, total)), amount_text(metric, row.bytes.sum),
                   amount_text(metric, row.bytes.min(ranks)), amount_text(metric, row.bytes.sum / ranks),
                   amount_text(metric, row.bytes.max), fmt::to_string(number_of(row.bytes.max_rank)),
                   line.empty() ? row.name : fmt::format("{} ({})", row.name, line)});
    }
    return heading_of(metric, breakdown) + "\n" + table.text("  ") + rows_left_out(rows.size(), row_limit, key);
}

std::string ranks_table(const census::JobProfile& job, std::size_t row_limit) {
    std::vector<const census::RankTotals*> ranks;
    for (const census::RankTotals& rank : job.roster.totals) ranks.push_back(&rank);
    if (ranks.size() > row_limit) {
        std::stable_sort(ranks.begin(), ranks.end(),
                         [](const auto* a, const auto* b) { return a->peak_bytes > b->peak_bytes; });
        ranks.resize(row_limit);
    }

    Columns table(">>>>>>>>><", "  ");
    table.add({"rank", "peak", "at", "resident", "allocated", "elapsed", "status", "core", "node", "host"});
    for (const census::RankTotals* rank : ranks) {
        table.add({fmt::to_string(number_of(rank->rank)), size_text(rank->peak_bytes),
                   duration_text(rank->peak_nanoseconds), size_text(rank->max_resident_bytes),
                   size_text(rank->allocated_bytes), duration_text(rank->end_nanoseconds),
                   fmt::to_string(rank->exit_status), core_text(*rank),
                   rank->numa_node ? fmt::to_string(*rank->numa_node) : "-", rank->host});
    }
    return "Ranks\n" + table.text("  ") + rows_left_out(job.rank_count(), row_limit, "rank");
}

}  // namespace mc::report
