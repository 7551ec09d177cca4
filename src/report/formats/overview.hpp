// What `report` prints by default: the incident, the summary and the largest rows of a few tables.
#pragma once

#include <string>
#include "census/profile/job_profile.hpp"

namespace mc::report {

std::string overview(const census::JobProfile& job);

}  // namespace mc::report
