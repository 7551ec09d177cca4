// Tables for a terminal.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "census/profile/job_profile.hpp"
#include "report/query/rows.hpp"

namespace mc::report {

inline constexpr std::size_t kAllRows = SIZE_MAX;

std::string table_text(const Table& table, std::size_t row_limit = kAllRows);

// Past the limit, those that peak highest.
std::string ranks_table(const census::JobProfile& job, std::size_t row_limit = kAllRows,
                        std::span<const census::Metric> further = {});

}  // namespace mc::report
