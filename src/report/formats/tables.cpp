#include "report/formats/tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "census/text/columns.hpp"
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

std::string table_text(const Table& table, std::size_t row_limit) {
    const std::string_view key = name_of(table.key).key;
    const auto text = [&](std::uint64_t amount) { return amount_text(table.metric, amount); };
    census::Columns columns(">>>>>><", "  ");
    columns.add({"share", "sum", "min", "mean", "max", "on rank", std::string(key)});
    for (const Row& row : std::span(table.rows).first(std::min(table.rows.size(), row_limit))) {
        const census::Figure& amount = row.amount;
        const std::string line = row.frame ? census::line_text(row.source) : "";
        columns.add({fmt::format("{:.1f}%", percent(amount.sum, table.whole)), text(amount.sum),
                     text(amount.min(table.rank_count)), text(amount.sum / table.rank_count), text(amount.max),
                     fmt::to_string(number_of(amount.max_rank)),
                     line.empty() ? row.name : fmt::format("{} ({})", row.name, line)});
    }
    return heading_of(table.metric, table.key) + "\n" + columns.text("  ") +
           rows_left_out(table.rows.size(), row_limit, key);
}

std::string ranks_table(const census::JobProfile& job, std::size_t row_limit, std::span<const census::Metric> further) {
    std::vector<const census::RankTotals*> ranks;
    for (const census::RankTotals& rank : job.roster.totals) ranks.push_back(&rank);
    if (ranks.size() > row_limit) {
        std::stable_sort(ranks.begin(), ranks.end(),
                         [](const auto* a, const auto* b) { return a->peak_bytes > b->peak_bytes; });
        ranks.resize(row_limit);
    }

    std::vector<std::string> cells{"rank", "peak", "at", "resident", "allocated"};
    for (const census::Metric& metric : further) cells.push_back(metric.name);
    cells.insert(cells.end(), {"elapsed", "status", "core", "node", "host"});
    census::Columns table(std::string(cells.size() - 1, '>') + "<", "  ");
    table.add(cells);
    for (const census::RankTotals* rank : ranks) {
        cells = {fmt::to_string(number_of(rank->rank)), size_text(rank->peak_bytes),
                 duration_text(rank->peak_nanoseconds), size_text(rank->max_resident_bytes),
                 size_text(rank->metrics[census::kAllocated])};
        for (const census::Metric& metric : further) cells.push_back(amount_text(metric, rank->metrics[metric.name]));
        cells.insert(cells.end(),
                     {duration_text(rank->end_nanoseconds), fmt::to_string(rank->exit_status), core_text(*rank),
                      rank->numa_node ? fmt::to_string(*rank->numa_node) : "-", rank->host});
        table.add(cells);
    }
    return "Ranks\n" + table.text("  ") + rows_left_out(job.rank_count(), row_limit, "rank");
}

}  // namespace mc::report
