// The findings that come from the shape of a Haskell heap at its peak.
#pragma once

#include <vector>

#include "report/findings/findings.hpp"

namespace mc::report {

// No two are about the same bytes.
std::vector<Finding> culprits(const census::JobProfile& job);

}  // namespace mc::report
