// The process that the launcher starts and waits for. It outlives its rank, so the launcher sees no death until the
// job's report is out.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "census/profile/job_profile.hpp"
#include "census/result.hpp"

namespace mc::census {

// What came of writing a job's files.
struct Delivery {
    std::string text;                  // For standard error: the summary.
    std::optional<Problem> unwritten;  // Why the profile is not in its file.
};

class JobFiles;

struct GuardOptions {
    Invocation invocation;
    std::string profile_path;
    std::optional<std::chrono::nanoseconds> hang_timeout;
    std::chrono::nanoseconds grace = std::chrono::seconds(3);  // See Watch::fail_after_run.

    // Writes the profile and whatever else was asked for, and prints nothing. It runs in one process of the job.
    std::function<Delivery(JobProfile&)> deliver{};
    std::shared_ptr<const JobFiles> files{};  // Those that `deliver` writes.
};

// Forks, and returns only in the child, which is the rank: it makes a `Watch`, or executes a program that does. The
// parent exits with the rank's status or, after an incident, ends the job. Call it before MPI_Init and any thread.
void fork_guard(const GuardOptions& options);

}  // namespace mc::census
