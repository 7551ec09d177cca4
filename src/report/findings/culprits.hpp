// The findings that come from the shape of the heap at its peak.
#pragma once

#include <vector>

#include "report/findings/findings.hpp"

namespace mc::report {

// No two are about the same bytes. `growing` is the function whose data grew steadily, or null.
std::vector<Finding> culprits(const census::JobProfile& job, const census::Frame* growing);

}  // namespace mc::report
