// The finding of a rank for which the others wait.
#pragma once

#include <optional>

#include "report/findings/findings.hpp"
#include "report/findings/sites.hpp"

namespace mc::report {

// Note [Stragglers]
// Waits alone prove nothing: ranks that share cores wait for each other however even their work is. So a rank is late
// only if it spent much longer than the others outside MPI, either computing or blocked, and they also waited longer
// than it did, by enough to account for that. A rank that merely has more threads fails the second test.
std::optional<Finding> straggler_finding(const Sites& sites);

}  // namespace mc::report
