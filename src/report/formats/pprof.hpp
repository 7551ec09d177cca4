// The gzipped protobuf message that pprof reads, summed over ranks.
#pragma once

#include <string>

#include "report/query/metric.hpp"

namespace mc::report {

// It holds every metric, and entry counts. `shown` is the one that pprof starts with.
std::string pprof_report(const census::JobProfile& job, Metric shown);

}  // namespace mc::report
