// What a runtime reports about its rank when a job dies, hangs or is asked where it is.
#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "census/profile/incident.hpp"
#include "census/profile/rank_profile.hpp"
#include "census/profile/waits.hpp"

namespace mc::supervisor {

using Deadline = std::chrono::steady_clock::time_point;

struct RankStacks {
    std::vector<census::Backtrace>
        threads;                      // A native frame may be left as module and offset: the reporter finds its name.
    std::string thread_dump;          // May be empty.
    census::Backtrace interpreted{};  // If a thread has crashed inside an interpreter, what that was running.
    std::optional<census::RankWaits> waits{};  // If the runtime knows.
};

// The latest request for memory that was refused.
struct FailedAllocation {
    std::uint64_t bytes = 0;
    census::Backtrace stack;
    std::uint64_t age_nanoseconds = 0;

    bool operator==(const FailedAllocation&) const = default;
};

// The ranks have merged their profiles, but their programs run on. See Note [After MPI_Finalize].
struct MergeRecord {
    std::uint32_t id = 0;   // The same on every rank. 0 unless they all keep one journal until they exit.
    std::string unwritten;  // Why the profile is not in its file, if it is not.
    std::string summary;    // On rank 0.
};

// A line of a backtrace that is no call.
inline census::Call remark(std::string text) { return {{census::FrameKind::Runtime, "", std::move(text), ""}}; }

// A rank that can do nothing until something outside it happens. Waiting for a timer does not count.
struct BlockedState {
    std::string what;            // As in "MPI_Recv". May be empty.
    std::uint64_t instance = 0;  // Must differ once the rank has done anything, even if it is now blocked alike.

    bool operator==(const BlockedState&) const = default;
};

// All are called on the watchdog's thread, one at a time, while the program runs and also while a thread of it that has
// crashed is held in its signal handler. An answer that comes after its deadline is done without.
class RankInspector {
public:
    virtual ~RankInspector() = default;

    // Nothing if it cannot be had in time; the one that was journalled last is then used.
    virtual std::optional<census::RawProfile> profile_so_far(Deadline deadline) = 0;

    virtual RankStacks stacks(Deadline deadline) = 0;

    // The same for `mpicensus status`, which must go unnoticed: no signal may cut a system call short.
    virtual RankStacks quiet_stacks(Deadline /*deadline*/) { return {}; }

    // The one whose memory is the rank's. Asked often.
    virtual pid_t process() const { return getpid(); }

    // Asked ten times a second, so it must be quick and must not disturb the program.
    virtual std::optional<BlockedState> blocked_state() = 0;
};

}  // namespace mc::supervisor
