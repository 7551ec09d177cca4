// The job that this process is part of, as far as can be known and done without MPI.
#pragma once

#include <string>

namespace mc::mpl {

// Both are fit for a file's name.
struct JobName {
    std::string job;   // The same on every rank, and unlike that of any job that runs at the same time.
    std::string host;  // Tells apart those of the launcher's hosts that are one machine. May be empty.
};

// Ask before forking: a job with no launcher is named after this process.
JobName job_name();

// Has the launcher kill every rank and exit with `status`, as MPI_Abort does. Drain standard error first.
// If this returns, the launcher is one that ends the job when a rank exits badly, or there is none.
void ask_launcher_to_end_job(int status);

}  // namespace mc::mpl
