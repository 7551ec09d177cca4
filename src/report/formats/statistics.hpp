// What +RTS -s prints.
#pragma once

#include <string>

#include "census/profile/job_profile.hpp"

namespace mc::report {

std::string runtime_statistics(const census::JobProfile& job);

}  // namespace mc::report
