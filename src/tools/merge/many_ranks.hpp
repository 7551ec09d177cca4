// The merge of thousands of ranks within one process.
#pragma once

#include <vector>

#include "census/profile/job_profile.hpp"

namespace mc::tools {

// Gives what `census::merge_ranks` does. That lays out each rank by all the job's keys, as a reduction must, which
// takes ranks times keys. This spends on a rank only what its own keys need.
census::JobProfile merge_many_ranks(census::Invocation invocation, std::vector<census::RankProfile> ranks,
                                    const census::Limits& limits = {});

}  // namespace mc::tools
