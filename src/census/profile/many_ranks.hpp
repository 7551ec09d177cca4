// The merge of thousands of ranks within one process.
#pragma once

#include <vector>

#include "census/profile/job_profile.hpp"

namespace mc::census {

// Gives what `merge_ranks` does. That lays out each rank by all the job's keys, as a reduction must, which
// takes ranks times keys. This spends on a rank only what its own keys need.
JobProfile merge_many_ranks(Invocation invocation, std::vector<RankProfile> ranks, const Limits& limits = {});

}  // namespace mc::census
