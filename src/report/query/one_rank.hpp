// One rank of a job, as a job of its own, to which every query applies.
#pragma once

#include "census/profile/job_profile.hpp"
#include "census/result.hpp"

namespace mc::report {

// Fails if the job has no such rank, or kept only its totals.
census::Result<census::JobProfile> one_rank_of(const census::JobProfile& job, census::Rank rank);

}  // namespace mc::report
