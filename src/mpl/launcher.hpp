// What the job's launcher says about this process. It is known before MPI_Init, and without calling MPI.
#pragma once

#include <limits>
#include <span>
#include <string>

#include "mpl/ancestry.hpp"

namespace mc::mpl {

struct LaunchPosition {
    // Above every real size, so that a rank neither believes itself alone nor believes that it has heard from all.
    static constexpr int kUnknownSize = std::numeric_limits<int>::max();

    int rank = 0;
    int size = 1;
    bool launched = false;  // If not, this process is the whole job and has no need of MPI.
};

struct Launch {
    LaunchPosition position;
    std::string job_id;         // The same on every rank. Empty if the launcher gives none.
    std::string spawn_id;       // Tells apart the jobs that MPI_Comm_spawn has started. Empty for any other job.
    bool may_share_id = false;  // With other spawned jobs.
    pid_t parent = 0;           // The launcher's process on this host or, with no launcher, our parent. 0 if unknown.
    bool is_hydra = false;      // `parent` is a proxy of MPICH's launcher.
    bool is_task = false;       // The launcher started this very process, not a script that may run other commands too.
    bool is_one_host = false;   // The launcher says that every rank is on this host.
};

// `lineage` is a process and then its ancestors. See Note [Nested launchers].
Launch launch_of(std::span<const ProcessInfo> lineage);

// Of this process, as found at the first call. Ask before forking.
const Launch& this_launch();

// Sends a line of the PMI-1 protocol, and gives the first of the reply. Empty if none comes in a few seconds.
std::string ask_pmi_server(int socket, const std::string& request);

// What `set_launch_position` was given or, until then, what the launcher says. Both may be called from any thread.
LaunchPosition launch_position();
void set_launch_position(int rank, int size);

}  // namespace mc::mpl
