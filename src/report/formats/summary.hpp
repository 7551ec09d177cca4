// The one screen that answers: what holds the most memory, on which rank, and what retains it.
#pragma once

#include <string>

#include "census/profile/job_profile.hpp"

namespace mc::report {

std::string summary(const census::JobProfile& job);

}  // namespace mc::report
