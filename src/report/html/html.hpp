// The report as one web page, which fetches nothing.
#pragma once

#include <string>

#include "census/profile/job_profile.hpp"

namespace mc::report {

std::string html_report(const census::JobProfile& job);

}  // namespace mc::report
