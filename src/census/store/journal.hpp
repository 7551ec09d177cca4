// Each rank's latest profile, kept under PROFILE.parts/JOB/ until the job's profile is written. `load_profile`
// recovers from it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "census/profile/job_profile.hpp"
#include "census/result.hpp"

namespace mc::census {

struct JournalPart {
    Invocation invocation;
    std::uint32_t job_size = 1;
    std::string profile;    // An encoded `RankProfile`, which a guard passes on unread.
    bool is_whole = false;  // The rank measured nothing after this.
};

class Journal {
public:
    Journal(const std::string& profile_path, const std::string& job_id);

    const std::string& folder() const { return folder_; }
    [[nodiscard]] std::optional<Problem> make_folder() const;

    // Replaces the rank's part, with no moment in which it is torn.
    [[nodiscard]] std::optional<Problem> write(Rank rank, const JournalPart& part) const;
    std::optional<JournalPart> read(Rank rank) const;

    // Each removes the folders too, if that leaves them empty.
    void remove(Rank rank) const;
    void remove_all() const;
    void remove_if_empty() const;

    // Removes what jobs that ended before this one began have left under the same profile's name.
    void remove_predecessors(std::uint64_t start_unix_seconds) const;

private:
    std::string folder_;
};

// Nothing unless a part has a sound profile. A rank that has none counts as having measured nothing.
std::optional<JobProfile> merge_parts(std::vector<JournalPart> parts);

// What a job that was killed has left of the profile at `path`, which may also name PROFILE.parts or a job's folder in
// it. Nothing if there is no journal, or the file is newer.
std::optional<JobProfile> recover_profile(const std::string& path);

}  // namespace mc::census
