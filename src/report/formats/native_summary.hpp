// The lines that the summary has only for a native program.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "census/profile/job_profile.hpp"

namespace mc::report {

struct SummaryLine {
    std::string_view label;
    std::string text;
};

std::vector<SummaryLine> native_summary(const census::JobProfile& job);

}  // namespace mc::report
