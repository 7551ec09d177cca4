// The .census file. docs/file-format.md specifies it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "census/profile/job_profile.hpp"
#include "census/result.hpp"
#include "census/store/process_identity.hpp"

namespace mc::census {

// Which job wrote a profile.
struct JobStamp {
    std::string job_id;
    std::uint64_t nonce = 0;  // For a job of one rank, whose id a job in another container may have too.
    ProcessIdentity writer{};
    bool is_interim = false;  // The job went on to measure more.
    bool is_empty = false;    // It has no measurements.
};

std::string encode_profile(const JobProfile& profile, const std::optional<JobStamp>& stamp = std::nullopt);

// What the first bytes of a file say.
struct ProfileHead {
    bool is_profile = false;
    std::optional<JobStamp> stamp{};
    std::uint64_t fingerprint = 0;  // Differs between any two runs. 0 for a file that is absent or empty.
};

// Nothing if there is a file that cannot be read. A symbolic link is followed.
std::optional<ProfileHead> read_profile_head(const std::string& path);

// Every id in a profile that comes back is in range.
Result<JobProfile> decode_profile(std::string_view bytes);

// From the journal, if a job that was killed has left one that is newer than the file.
Result<JobProfile> load_profile(const std::string& path);

}  // namespace mc::census
