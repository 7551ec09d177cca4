// What the processes of the failure path say to each other. `messages.hpp` has the bodies that are records.
#pragma once

#include <array>
#include <cstdint>

namespace mc::supervisor {

enum class Topic : std::uint64_t {
    // From a signal handler to the guard, over a connection of its own.
    Crashed,     // A `CrashNote`.
    Unwound,     // Then the stack's addresses. The thread is held until the guard hangs up.
    Terminated,  // The signal's number, as an `int`.

    // From the watcher to the guard.
    Hello,           // Nothing.
    Program,         // A process id, as an `int`.
    Joined,          // Nothing.
    Position,        // A `WorldPosition`.
    Profiled,        // A `RawProfile`, for the journal.
    Blocked,         // How the rank has just been found blocked, in words; empty if it no longer is.
    Sampled,         // A `Sighting`: the first half of the answer to `Question`.
    Answered,        // The second: a `RawProfile`, or nothing.
    Finished,        // A `RawProfile`.
    Concluded,       // Why the profile was not written, or nothing.
    Failed,          // `LastWords`.
    FailedAfterRun,  // `LastWords`, after `Finished`. The other ranks get their grace.

    // From the guard to the watcher.
    StackRequested,  // Nothing.

    // From the watcher to its guard, and from there to the machine's vote counter; then back.
    Vote,     // Whether the rank can take part in the reduce: `kYes` or `kNo`.
    Outcome,  // Whether the job makes it, likewise.

    // From a guard to its host's clerk.
    Registered,        // An `Enrolment`. It is a guard's first message.
    RequestSubmitted,  // An `Alarm`.
    Reported,          // A `Testimony`.
    Stalled,           // A `Stall`.

    // From the clerk to the guards.
    Refused,          // Nothing. Another guard has enrolled as that rank.
    ProfilePath,      // The absolute path of rank 0's profile.
    ReportRequested,  // An `Alarm`.
    Ended,            // The job's exit status, in decimal: the report is out.
};

struct CrashNote {
    int signal = 0;
    int code = 0;    // si_code
    int sender = 0;  // If another process sent the signal.
    bool is_stack_overflow = false;
    std::uintptr_t address = 0;  // That faulted.
    std::array<char, 4096> abort_message{};
};

}  // namespace mc::supervisor
