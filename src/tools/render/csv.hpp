// Tables for spreadsheets and scripts. docs/reports.md lists the columns, which may be added to but never changed.
#pragma once

#include <string>

#include "census/profile/job_profile.hpp"

namespace mc::tools {

std::string breakdown_csv(const census::JobProfile& job, census::Breakdown breakdown);
std::string ranks_csv(const census::JobProfile& job);

}  // namespace mc::tools
