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
class JobFiles;
}

namespace mc::supervisor {

// What came of writing a job's files.
struct Delivery {
    std::string text;                          // For standard error: the summary.
    std::optional<census::Problem> unwritten;  // Why the profile is not in its file.
};

struct SupervisorOptions {
    census::Invocation invocation;
    std::string profile_path;
    std::optional<std::chrono::nanoseconds> hang_timeout;
    std::chrono::nanoseconds grace = std::chrono::seconds(3);  // See Watchdog::fail_after_run.

    bool is_profile_path_chosen = false;  // By the user. See Note [Which commands are one job].

    // The supervisor's child only monitors the rank, and names its command with `Watchdog::set_program`. Otherwise it
    // is the rank, and starts with SIGUSR1 ignored, so that it survives an inquiry.
    bool has_monitor = false;

    // Writes the profile and whatever else was asked for, and prints nothing. It runs in one process.
    std::function<Delivery(census::JobProfile&, const census::JobFiles&)> write_results{};
    std::shared_ptr<const census::JobFiles> files{};  // Those that `deliver` writes.

    // Rank 0's path is the job's, and a supervisor replaces its own with it.
    Delivery deliver(census::JobProfile& job) const { return write_results(job, *files); }
};

// Forks, and returns only in the child, which is the rank: it makes a `Watchdog`, or executes a program that does. The
// parent exits with the rank's status or, after an incident, ends the job. Call it before MPI_Init and any thread.
// It changes the profile's path in a spawned job that would otherwise share its parent's.
void fork_supervisor(SupervisorOptions& options);

}  // namespace mc::supervisor
