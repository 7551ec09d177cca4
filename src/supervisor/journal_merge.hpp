// The end of a job whose ranks did not merge their profiles themselves: the last supervisor to leave does it.
#pragma once

#include "supervisor/job_context.hpp"

namespace mc::supervisor {

// For a rank that has exited, and whose last profile is in the journal. If every other rank that has a part there has
// exited too, this writes the job's profile and prints its summary, with a warning if ranks are missing.
void merge_if_last(const JobContext& context, bool has_warned);

}  // namespace mc::supervisor
