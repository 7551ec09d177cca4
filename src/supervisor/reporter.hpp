// The one report of an incident: names, tree, profile and text.
#pragma once

#include <sys/types.h>

#include <vector>

#include "supervisor/job_context.hpp"
#include "supervisor/job_storage.hpp"

namespace mc::supervisor {

inline milliseconds time_to_report(std::uint32_t job_size) {
    return milliseconds(20'000) + (job_size == mpl::LaunchPosition::kUnknownSize ? 0 : job_size) * milliseconds(20);
}

FileTime time_of_profile(const JobContext& context);

// The work is done by a child process, so that the supervisor outlives a symboliser that crashes or a disk that hangs.
class Reporter final : public PendingReport {
public:
    // There is a rank report for every rank, in order. One with no profile gets the journal's.
    // `profile_time` is what `time_of_profile` gave when the request arrived.
    Reporter(const JobContext& context, const ReportRequest& request, std::vector<RankReport> reports,
             FileTime profile_time);
    Reporter(const Reporter&) = delete;
    Reporter& operator=(const Reporter&) = delete;
    ~Reporter() override;

    // If the child has failed or is out of time, this prints the incident as far as it can without names or files.
    std::optional<std::uint32_t> poll() override;

private:
    census::Incident unnamed_;
    Clock::time_point deadline_;
    pid_t child_ = -1;
};

// For a job whose ranks all ended well but left the merge to their supervisors. Writes its files and prints the
// summary. The journal is removed if the job `is_over` and the files are written. Gives whether it was.
bool deliver_parts(const JobContext& context, std::vector<census::JournalPart> parts, bool is_over, bool has_warned);

// Waits for the launcher to read it. Open MPI's drops what it has not read when a rank exits with a failure.
void print_before_exit(const std::string& text);

void warn_of(const census::Problem& problem);

}  // namespace mc::supervisor
