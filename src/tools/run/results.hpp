// What is done with the merged profile: by rank 0 or, after an incident, by its reporter.
#pragma once

#include "census/incident/guard.hpp"
#include "tools/run/run_options.hpp"

namespace mc::tools {

// Writes the profile and the reports that were asked for, and gives the summary. A report that cannot be written gets a
// warning in it, and costs neither the other files nor the job its status.
census::Delivery deliver_results(const census::JobProfile& job, const RunOptions& options);

}  // namespace mc::tools
