// The blocks of a native program that no pointer led to at its last scan.
#pragma once

#include <optional>

#include "report/findings/findings.hpp"
#include "report/findings/sites.hpp"

namespace mc::report {

// What MPI and other libraries lose on their own does not count. The line that lost most is named.
std::optional<Finding> lost_finding(const Sites& sites);

}  // namespace mc::report
