// The profiles that a command is given.
#pragma once

#include <string>
#include <vector>

#include "census/profile/job_profile.hpp"
#include "census/result.hpp"

namespace mc::tools {

// Warns of those that are partial.
census::Result<std::vector<census::JobProfile>> load_profiles(const std::vector<std::string>& paths);

}  // namespace mc::tools
