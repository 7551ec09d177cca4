// What is done with the merged profile: by rank 0 or, after an incident, by its reporter.
#pragma once

#include <memory>
#include <string>

#include "census/incident/guard.hpp"
#include "census/store/job_files.hpp"
#include "tools/run/rts_flags.hpp"

namespace mc::tools {

// Call it as the process starts, before any fork.
std::shared_ptr<const census::JobFiles> files_of_job(const std::string& profile_path, const std::string& program_name,
                                                     const RtsFlags& flags);

// Writes the profile and the reports that were asked for, and gives the summary. A report that cannot be written gets a
// warning in it, and costs neither the other files nor the job its status.
census::Delivery deliver_results(const census::JobProfile& job, const census::JobFiles& files, const RtsFlags& flags);

// For a program that did not start. Silent unless there is an older profile, which might be taken for this run's.
void say_nothing_was_recorded(const census::JobFiles& files);

}  // namespace mc::tools
