// The report as one web page, which fetches nothing.
#pragma once

#include <string>

#include "census/profile/job_profile.hpp"
#include "report/query/comparison.hpp"

namespace mc::report {

std::string html_report(const census::JobProfile& job);

// What `changes_text` and `scaling_text` say, with plots.
std::string changes_html(const Comparison& comparison);
std::string scaling_html(const Comparison& comparison);

}  // namespace mc::report
