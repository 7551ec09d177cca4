// The merge of a job's profiles, with each rank holding only its own.
#pragma once

#include <optional>

#include "census/profile/job_profile.hpp"
#include "census/reduce/collectives.hpp"

namespace mc::census {

// Collective. Rank 0 gets what `merge_ranks` would give, and the others get nothing.
std::optional<JobProfile> reduce(Collectives& job, Invocation invocation, RankProfile mine, const Limits& limits = {});

}  // namespace mc::census
