// What every part of a supervisor knows of its place in the job.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "census/store/journal.hpp"
#include "mpl/job.hpp"
#include "supervisor/messages.hpp"
#include "supervisor/supervisor.hpp"

namespace mc::supervisor {

// The supervisor replaces it when it learns better. See Note [Which commands are one job] in job_context.cpp.
struct JobContext {
    SupervisorOptions options;
    mpl::JobName name;
    Rank rank{};
    std::uint32_t job_size = 1;  // See `is_size_known`.
    bool is_rank_from_mpi = false;
    bool shares_profile = false;  // With rank 0, whatever path this rank was given.
    bool is_path_settled = true;
    std::string coordinator_name{};  // Of the socket of this host's coordinator.
    census::Journal journal{options.profile_path, name.job};
    Clock::time_point start = Clock::now();

    bool is_size_known() const { return job_size != mpl::LaunchPosition::kUnknownSize; }

    // Ranks start together, so one that has left no trace by then is not expected.
    Clock::time_point start_deadline() const { return start + milliseconds(2000); }
    bool awaits_path(Clock::time_point now) const { return !is_path_settled && now < start_deadline(); }

    // Takes the absolute path of rank 0's profile for its own.
    void settle_path(const std::string& path);
};

// Where the launcher says that this process is.
JobContext launched_context(const SupervisorOptions& options);
// Where MPI says that it is.
JobContext world_context(const SupervisorOptions& options, WorldPosition position);
// As a job of its own.
JobContext lone_context(const SupervisorOptions& options);

}  // namespace mc::supervisor
