#include "report/formats/tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "census/profile/mpi_span.hpp"
#include "census/profile/stack_breakdowns.hpp"
#include "census/text/columns.hpp"
#include "report/query/names.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

std::string rows_left_out(std::size_t row_count, std::size_t row_limit, std::string_view key) {
    return row_count <= row_limit
               ? ""
               : fmt::format("  and {} more: see --by {}\n", grouped_digits(row_count - row_limit), key);
}

// A whole rank has 0 of these only if they were not measured.
std::string size_or_dash(std::uint64_t bytes) { return bytes > 0 ? size_text(bytes) : "-"; }

std::string core_text(const census::RankTotals& rank) {
    if (!rank.core) return "-";
    return fmt::format("{}{}", rank.is_bound ? "" : "~", *rank.core);
}

}  // namespace

std::string table_text(const Table& table, std::size_t row_limit) {
    const std::string_view key = name_of(table.key).key;
    const auto text = [&](std::uint64_t amount) { return amount_text(table.metric, amount); };
    const auto rows = std::span(table.rows).first(std::min(table.rows.size(), row_limit));
    std::vector<std::string> cells{"share", "sum", "min", "mean", "max", "on rank"};
    if (table.has_live_beside) cells.emplace_back("max live");
    census::Columns columns(std::string(cells.size(), '>') + "<", "  ");
    cells.emplace_back(key);
    columns.add(cells);
    for (const Row& row : rows) {
        const census::Figure& amount = row.amount;
        cells = {fmt::format("{:.1f}%", percent(amount.sum, table.whole)),
                 text(amount.sum),
                 text(amount.min(table.rank_count)),
                 text(amount.sum / table.rank_count),
                 text(amount.max),
                 fmt::to_string(number_of(amount.max_rank))};
        if (table.has_live_beside) cells.push_back(row.live.max > 0 ? text(row.live.max) : "-");
        cells.push_back(row_label(table.key, row.name, row.frame ? census::line_text(row.source) : "") +
                        via_text(row.via));
        columns.add(cells);
    }
    return heading_of(table.metric, table.key) + "\n" + columns.text("  ") +
           rows_left_out(table.rows.size(), row_limit, key) + "  " + shares_text(table) + "\n";
}

std::string ranks_table(const census::JobProfile& job, std::size_t row_limit, std::span<const census::Metric> further) {
    std::vector<const census::RankTotals*> ranks;
    for (const census::RankTotals& rank : job.roster.totals) ranks.push_back(&rank);
    if (ranks.size() > row_limit) {
        std::ranges::stable_sort(ranks, std::greater<>(), [&](const census::RankTotals* rank) {
            const bool by_resident = job.invocation.runtime == census::Runtime::Native;
            return std::pair(by_resident ? rank->metrics[census::kResident] : 0, rank->peak_bytes);
        });
        ranks.resize(row_limit);
    }

    std::vector<std::string> cells{"rank", "peak", "at", "resident", "allocated"};
    const bool has_mpi = has_metric(job, census::kMpiTime);
    const bool is_native = job.invocation.runtime == census::Runtime::Native;
    const bool has_compute = counter_total(job, census::kComputeTime).sum > 0 && (has_mpi || is_native);
    std::vector<census::Metric> others(further.begin(), further.end());
    std::erase_if(others, [&](const census::Metric& metric) {
        return metric.name == census::kResident || metric.name == census::kMpiTime ||
               (is_native && metric.name == census::kTime);
    });
    for (const census::Metric& metric : others) cells.push_back(metric.name);
    if (has_compute) cells.emplace_back("compute");
    if (has_mpi) cells.insert(cells.end(), {"in MPI", "share"});
    cells.insert(cells.end(), {"elapsed", "status", "core", "node", "host"});
    census::Columns table(std::string(cells.size() - 1, '>') + "<", "  ");
    table.add(cells);
    for (const census::RankTotals* rank : ranks) {
        cells = {fmt::to_string(number_of(rank->rank)), size_or_dash(rank->peak_bytes),
                 rank->peak_bytes > 0 ? duration_text(rank->peak_nanoseconds) : "-",
                 size_or_dash(rank->max_resident_bytes), size_or_dash(rank->metrics[census::kAllocated])};
        for (const census::Metric& metric : others) cells.push_back(amount_text(metric, rank->metrics[metric.name]));
        if (has_compute) cells.push_back(duration_text(rank->counters[census::kComputeTime]));
        if (const std::uint64_t in_mpi = rank->metrics[census::kMpiTime]; has_mpi)
            cells.insert(cells.end(),
                         {duration_text(in_mpi), fmt::format("{:.0f}%", percent(in_mpi, mpi_span_of(*rank)))});
        cells.insert(cells.end(),
                     {duration_text(rank->end_nanoseconds), fmt::to_string(rank->exit_status), core_text(*rank),
                      rank->numa_node ? fmt::to_string(*rank->numa_node) : "-", rank->host});
        table.add(cells);
    }
    return "Ranks\n" + table.text("  ") + rows_left_out(job.rank_count(), row_limit, "rank");
}

}  // namespace mc::report
