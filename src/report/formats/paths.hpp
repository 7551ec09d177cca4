// A job's retention as text: a tree for each root.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "census/profile/job_profile.hpp"

namespace mc::report {

enum class Detail { Largest, All };

// The job must have retention.
std::string largest_paths(const census::JobProfile& job, Detail detail);

// Those that lead to the holders with this name, and to those that a function of this name made.
// Nothing if the profile has no such name.
std::optional<std::string> paths_to(const census::JobProfile& job, const std::string& name, Detail detail);

// The names that `paths_to` finds paths for.
std::vector<std::string> holder_names(const census::JobProfile& job);

}  // namespace mc::report
