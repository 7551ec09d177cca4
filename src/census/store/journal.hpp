// Each rank's latest profile, kept under PROFILE.parts/JOB/ until the job's profile is written. `load_profile`
// recovers from it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/job_profile.hpp"
#include "census/result.hpp"

namespace mc::census {

struct JournalPart {
    Invocation invocation;
    std::uint32_t job_size = 1;
    std::string profile;    // An encoded `RawProfile`, which the supervisor passes on unread.
    bool is_whole = false;  // The rank measured nothing after this.
};

// It removes only what `kind_of_name` in job_folder.hpp knows, and follows no symbolic link, but that PROFILE.parts may
// be one of the user's own. Other jobs' journals are then left alone. Copies share one lock.
class Journal {
public:
    // Make it as the job starts: it notes what other jobs have left by then.
    Journal(const std::string& profile_path, const std::string& job_id);

    const std::string& folder() const { return folder_; }
    [[nodiscard]] std::optional<Problem> make_folder() const;

    // Replaces the rank's part, with no moment in which it is torn. From the first time on, other jobs can tell that
    // this process is running.
    [[nodiscard]] std::optional<Problem> write(Rank rank, const JournalPart& part) const;
    std::optional<JournalPart> read(Rank rank) const;
    std::set<Rank> ranks() const;  // That have a part.

    // Notices are the other files in the folder. Only names that `kind_of_name` knows are written.
    bool write_notice(const std::string& name, std::string_view bytes) const;
    // False if there is one of that name. Of several callers one succeeds.
    bool create_notice(const std::string& name, std::string_view bytes) const;
    std::optional<std::string> read_notice(const std::string& name) const;
    std::vector<std::string> notice_names() const;
    void remove_notice(const std::string& name) const;

    // Each removes the folders too, if that leaves them empty.
    void remove(Rank rank) const;
    void remove_all() const;
    void remove_if_empty() const;
    // For a process that is about to be killed. NFS keeps a folder while a file that was removed from it is open.
    void unlock() const;

    // Removes what jobs that ended before this one began have left under the same profile's name.
    void remove_predecessors() const;

private:
    struct State;

    std::string folder_;
    std::shared_ptr<State> state_;
};

// Nothing unless a part has a sound profile. A rank that has none counts as having measured nothing.
std::optional<JobProfile> merge_parts(std::vector<JournalPart> parts);

// What a job that was killed has left of the profile at `path`, which may also name PROFILE.parts or a job's folder in
// it. Nothing if there is no journal, or the file is newer or is of a job that ran at the same time.
std::optional<JobProfile> recover_profile(const std::string& path);

}  // namespace mc::census
