// The check that stands between a file and the code that indexes its tables.
#pragma once

#include "census/profile/job_profile.hpp"

namespace mc::census {

// Whether every id is in range, stacks form a tree, parallel tables have one length, and times and ranks rise.
bool is_consistent(const JobProfile& job);
bool is_consistent_rank(const RawProfile& rank);

}  // namespace mc::census
