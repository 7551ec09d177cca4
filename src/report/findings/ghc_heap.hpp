// What GHC's own heap samples show. They have one breakdown, and no holders.
#pragma once

#include <vector>

#include "report/findings/findings.hpp"

namespace mc::report {

// Whether GHC built the program.
bool is_of_ghc(const census::JobProfile& job);

// Whether its live bytes are those that GHC measured.
bool has_ghc_census(const census::JobProfile& job);

// For such a profile, puts these findings in place of the others that are about the live heap.
void add_ghc_findings(const census::JobProfile& job, std::vector<Finding>& causes, std::vector<Finding>& imbalances);

}  // namespace mc::report
