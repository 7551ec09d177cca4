// Tables for spreadsheets and scripts. docs/reports.md lists the columns, which may be added to but never changed.
#pragma once

#include <span>
#include <string>

#include "report/query/rows.hpp"

namespace mc::report {

// Quoted if need be, and such that a spreadsheet keeps it as text.
std::string text_cell(std::string text);

// The cells under sum, min, mean, max and max_rank.
std::string figure_cells(const census::Figure& figure, std::size_t rank_count);

std::string table_csv(const Table& table);
std::string ranks_csv(const census::JobProfile& job, std::span<const census::Metric> further = {});

}  // namespace mc::report
