// A profile as the page's script reads it. page/data.js gives the types.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "census/profile/job_profile.hpp"

namespace mc::report {

nlohmann::json job_data(const census::JobProfile& job);
nlohmann::json view_data(const census::JobProfile& job);

// A `Place`, or null for a span that has none.
nlohmann::json place_data(const std::string& span);

}  // namespace mc::report
