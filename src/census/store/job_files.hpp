// Where one job's profile and reports go, so that they replace only those of a job that had ended when it began.
// No clock plays a part: each process notes what the names hold when it starts, and looks again when it writes.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/job_profile.hpp"
#include "census/result.hpp"
#include "census/store/census_file.hpp"

namespace mc::census {

// What came of writing a file.
struct WrittenFile {
    std::string path;      // Empty if there was no cause to write it.
    std::string remark{};  // Why that is not the path that was asked for. A line for the user, if there is one.
    bool is_beside = false;
    bool is_rewrite = false;  // Of a profile that this job had written before.
};

class JobFiles {
public:
    // Make it as the process starts, before any fork. `job_id` is the same on every rank, and fit for a file's name.
    JobFiles(std::string profile_path, std::string job_id, std::uint32_t job_size,
             const std::vector<std::string>& report_paths = {});

    // The same job's, with the profile at another path.
    JobFiles moved_to(std::string profile_path) const;

    Result<WrittenFile> write_profile(const JobProfile& job) const;

    // `path` is one of `report_paths`. A report follows a profile that went beside its name.
    Result<WrittenFile> write_report(const std::string& path, std::string_view bytes, const WrittenFile& profile) const;

    // The file that any process of this job has written; empty if there is none.
    std::string written_profile() const;

    // Whether the job has written a profile that takes the place of what killed jobs have left.
    bool supersedes_journals() const;

    // The line that says so, if there is a profile that a run which records nothing is to leave.
    std::optional<std::string> profile_to_spare() const;

private:
    std::optional<JobStamp> own_stamp(const std::string& name) const;
    std::string name_beside(const std::string& name, std::uint32_t number) const;
    std::uint32_t number_beside() const;
    std::string reason_to_keep(uid_t user) const;

    std::string profile_path_;  // As the user gave it.
    std::string folder_;        // Of the file that it leads to; empty, or with a final slash.
    std::string name_;
    JobStamp stamp_;
    std::uint64_t earlier_profile_ = 0;
    bool was_writer_running_ = false;
    std::uint32_t first_number_ = 1;  // Names beside the profile below this are of earlier jobs with the same id.
    std::map<std::string, std::string> earlier_reports_;
};

}  // namespace mc::census
