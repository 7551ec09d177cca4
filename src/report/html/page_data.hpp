// A profile as the page's script reads it. page/data.js and page/comparison.js give the types.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "census/profile/job_profile.hpp"
#include "report/query/comparison.hpp"

namespace mc::report {

// Those that the page can switch between, in every view. There is at least one, and the page opens with the first.
std::vector<census::Metric> page_metrics(const census::JobProfile& job);

nlohmann::json job_data(const census::JobProfile& job);
nlohmann::json view_data(const census::JobProfile& job, const std::vector<census::Metric>& metrics);

nlohmann::json changes_data(const Comparison& comparison);
nlohmann::json scaling_data(const Comparison& comparison);

// Parts of those.
nlohmann::json incident_data(const census::Incident& incident);
nlohmann::json timeline_data(const census::JobProfile& job);

// As after --by, except that only Haskell has cost centres.
std::string_view key_name(const census::JobProfile& job, census::Breakdown key);

// The stacks that made a band's objects, if the band or the profile's holdings name them.
std::vector<census::StackId> makers_of(const census::JobProfile& job, const census::Band& band);

// A `Place`, or null for a span that has none.
nlohmann::json place_data(const std::string& span);

}  // namespace mc::report
