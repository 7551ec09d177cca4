// Tables for a terminal.
#pragma once

#include <cstddef>
#include <string>

#include "census/profile/job_profile.hpp"
#include "report/query/metric.hpp"

namespace mc::report {

inline constexpr std::size_t kAllRows = SIZE_MAX;

// The job must have been weighed by the metric.
std::string breakdown_table(const census::JobProfile& job, census::Breakdown breakdown,
                            std::size_t row_limit = kAllRows, Metric metric = Metric::Live);

// Past the limit, those that peak highest.
std::string ranks_table(const census::JobProfile& job, std::size_t row_limit = kAllRows);

}  // namespace mc::report
