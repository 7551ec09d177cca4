// The job that this process is part of, as far as can be known and done without MPI.
#pragma once

#include <string>

#include "mpl/launcher.hpp"

namespace mc::mpl {

// Both are fit for a file's name.
struct JobName {
    std::string job;   // The same on every rank, and unlike that of any job that runs at the same time.
    std::string host;  // Tells apart those of the launcher's hosts that are one machine. May be empty.
};

// `size` is the job's, which MPI may have found to be other than the launcher said. A job of one rank is named after
// the calling process. One whose launcher gives no id has a name of its own on each host.
JobName job_name(const Launch& launch, int size);

// Has the launcher kill every rank and exit with `status`, as MPI_Abort does. Drain standard error first.
// If this returns, the launcher is one that ends the job when a rank exits badly, or there is none.
void ask_launcher_to_end_job(int status);

}  // namespace mc::mpl
