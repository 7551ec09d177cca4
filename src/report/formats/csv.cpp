#include "report/formats/csv.hpp"

#include <fmt/format.h>

#include "report/query/rows.hpp"

namespace mc::report {
namespace {

// A spreadsheet takes a cell that starts with one of these for a formula, quoted or not. Haskell has functions named
// `==` and `+`, and an apostrophe before the name keeps it text.
constexpr std::string_view kFormulaStarts = "=+-@\t\r";

std::string optional_cell(const std::optional<std::uint32_t>& number) { return number ? fmt::to_string(*number) : ""; }

}  // namespace

std::string text_cell(std::string text) {
    if (!text.empty() && kFormulaStarts.find(text[0]) != std::string_view::npos) text.insert(0, "'");
    // Some spreadsheets split at semicolons and tabs too.
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char character : text) quoted.append(character == '"' ? 2 : 1, character);
    return quoted + "\"";
}

std::string figure_cells(const census::Figure& figure, std::size_t rank_count) {
    return fmt::format("{},{},{:.0f},{},{}", figure.sum, figure.min(rank_count), mean(figure, rank_count), figure.max,
                       figure.max > 0 ? number_of(figure.max_rank) : 0);
}

std::string breakdown_csv(const census::JobProfile& job, census::Breakdown breakdown) {
    const std::size_t ranks = job.rank_count();
    std::string text = "name,sum,min,mean,max,max_rank,stddev,module,source\n";
    for (const Row& row : rows_of(job, breakdown)) {
        text += fmt::format("{},{},{:.0f},{},{}\n", text_cell(row.name), figure_cells(row.bytes, ranks),
                            standard_deviation(row.bytes, ranks), text_cell(row.module), text_cell(row.source));
    }
    return text;
}

std::string ranks_csv(const census::JobProfile& job) {
    std::string text =
        "name,sum,min,mean,max,max_rank,host,core,numa_node,exit_status,elapsed_ns,cpu_ns,allocated,max_resident\n";
    for (const census::RankTotals& rank : job.roster.totals) {
        text += fmt::format("{0},{1},{1},{1},{1},{0},", number_of(rank.rank), rank.peak_bytes);
        text += fmt::format("{},{},{},{},{},{},{},{}\n", text_cell(rank.host), optional_cell(rank.core),
                            optional_cell(rank.numa_node), rank.exit_status, rank.end_nanoseconds, rank.cpu_nanoseconds,
                            rank.allocated_bytes, rank.max_resident_bytes);
    }
    return text;
}

}  // namespace mc::report
