// Stacks in the folded form that flame graph tools read: `outer;inner AMOUNT`, one a line, summed over ranks.
#pragma once

#include <string>

#include "report/query/metric.hpp"

namespace mc::report {

// Time is in ticks, which those tools call samples.
std::string folded_report(const census::JobProfile& job, const census::Metric& metric);

}  // namespace mc::report
