// The gzipped protobuf message that pprof reads, summed over ranks.
#pragma once

#include <string>

#include "report/query/metric.hpp"

namespace mc::report {

// It holds every metric. `shown` is the one that pprof starts with.
std::string pprof_report(const census::JobProfile& job, const census::Metric& shown);

}  // namespace mc::report
