// GHC's -pj report, summed over ranks, with the heap and the ranks added under keys of their own.
#pragma once

#include <string>

#include "census/profile/job_profile.hpp"

namespace mc::report {

std::string json_report(const census::JobProfile& job);

}  // namespace mc::report
