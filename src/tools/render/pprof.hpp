// The gzipped protobuf message that pprof reads, summed over ranks.
#pragma once

#include <string>

#include "tools/render/metric.hpp"

namespace mc::tools {

// It holds every metric, and entry counts. `shown` is the one that pprof starts with.
std::string pprof_report(const census::JobProfile& job, Metric shown);

}  // namespace mc::tools
