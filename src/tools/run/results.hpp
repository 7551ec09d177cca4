// What rank 0 does with the merged profile.
#pragma once

#include "census/profile/job_profile.hpp"
#include "tools/run/run_options.hpp"

namespace mc::tools {

// Writes the profile and the reports that were asked for, and prints the summary. A file that cannot be written gets a
// warning, and costs neither the other files nor the job its status.
void deliver_results(const census::JobProfile& job, const RunOptions& options);

}  // namespace mc::tools
