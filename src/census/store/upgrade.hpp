// Reading a job or a rank of either format version. Version 1 has fixed fields in place of metrics and counters,
// and names neither its runtime nor its frames' owners. No other code knows of it.
#pragma once

#include <string_view>
#include "census/profile/job_profile.hpp"

namespace mc::census {

// Both throw `protobuf::Malformed` if the message is malformed. What they give has yet to be checked for consistency.
JobProfile decode_job(std::string_view message);
RawProfile decode_rank(std::string_view message, const Invocation& invocation);

// Call it once the job has its whole ranks. Version 1 has the totals of some metrics only in those.
void complete_totals(JobProfile& job);

Invocation upgraded(Invocation invocation);

}  // namespace mc::census
