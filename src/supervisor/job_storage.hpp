// All that the state machines do with the job's files.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "supervisor/file_mailbox.hpp"

namespace mc::supervisor {

using FileTime = std::filesystem::file_time_type;

// The job's report, while it is being written and printed.
class PendingReport {
public:
    virtual ~PendingReport() = default;

    // The job's exit status, once the report is out or has been given up.
    virtual std::optional<std::uint32_t> poll() = 0;
};

class JobStorage {
public:
    virtual ~JobStorage() = default;

    // In the journal's present folder, which moves when the job's profile path is settled.
    virtual FileMailbox mailbox() const = 0;

    // See profile_path.hpp.
    virtual std::optional<std::string> find_profile_of_rank_0() const = 0;

    // When the profile was last written.
    virtual FileTime time_of_profile() const = 0;

    // See `Reporter`.
    virtual std::unique_ptr<PendingReport> start_report(const ReportRequest& request, std::vector<RankReport> reports,
                                                        FileTime profile_time) = 0;
};

}  // namespace mc::supervisor
