// The end of a job whose ranks did not merge their profiles themselves: the last supervisor to leave does it.
#pragma once

#include "supervisor/job_context.hpp"

namespace mc::supervisor {

// As a rule the ranks exit together.
inline constexpr milliseconds kTimeForOthersToExit(1000);

// For a rank that has exited, and whose last profile is in the journal. If every other rank that has a part there has
// exited too, this writes the job's profile and prints its summary, with a warning if ranks are missing. Gives
// whether it did.
bool merge_if_last(const JobContext& context, bool has_warned);

// For any other rank, if its status is not 0: most launchers end the job as soon as they see that.
void wait_for_merge(const JobContext& context);

}  // namespace mc::supervisor
