// The .census file. docs/file-format.md specifies it.
#pragma once

#include <string>
#include <string_view>

#include "census/profile/job_profile.hpp"
#include "census/result.hpp"

namespace mc::census {

std::string encode_profile(const JobProfile& profile);

// Every id in a profile that comes back is in range.
Result<JobProfile> decode_profile(std::string_view bytes);

// From the journal, if a job that was killed has left one that is newer than the file.
Result<JobProfile> load_profile(const std::string& path);

}  // namespace mc::census
