// A job's retention as text: a tree for each root.
#pragma once

#include <string>

#include "census/profile/job_profile.hpp"
#include "census/result.hpp"

namespace mc::tools {

enum class Detail { Largest, All };

// The job must have retention.
std::string largest_paths(const census::JobProfile& job, Detail detail);

// Those that lead to the holders with this name, and to those that a function of this name made.
census::Result<std::string> paths_to(const census::JobProfile& job, const std::string& name, Detail detail);

}  // namespace mc::tools
