// How the machine's owner is told that the main thread has failed.
#pragma once

#include <string>

#include "rts/machine/backtrace_frame.hpp"

namespace mc::rts {

class Machine;

struct ProgramFailure {
    std::string message;  // Without the program's name or a final newline. It may have several lines.
    Backtrace backtrace;  // As it was at the raise.
    std::string threads;  // For a deadlock, the thread dump from just before it was broken.
};

// Where a machine has none, the runtime prints the failure.
class FailureHandler {
public:
    FailureHandler() = default;
    FailureHandler(const FailureHandler&) = delete;
    FailureHandler& operator=(const FailureHandler&) = delete;
    virtual ~FailureHandler() = default;

    // The main thread has failed. Its handlers have run, its output is flushed and Machine::exit_status is set. This is
    // a safe point, so `collect` may be called. If it returns, the run ends.
    virtual void on_failure(Machine& machine, const ProgramFailure& failure) = 0;
};

}  // namespace mc::rts
