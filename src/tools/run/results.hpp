// The delivery of a Haskell job's profile, with the reports that its flags ask for.
#pragma once

#include <memory>
#include <string>
#include "tools/cli/delivery.hpp"
#include "tools/run/rts_flags.hpp"

namespace mc::tools {

// As `job_files` and `deliver_profile`.
std::shared_ptr<const census::JobFiles> files_of_job(const std::string& profile_path, const std::string& program_name,
                                                     const RtsFlags& flags);
supervisor::Delivery deliver_results(const census::JobProfile& job, const census::JobFiles& files,
                                     const RtsFlags& flags);

}  // namespace mc::tools
